"""The server's handle, with a stand-in for the worker."""

import os

import pytest

from tests.sound import wait_until
from voice.events import Matched, Microphone, Table
from voice.worker import client as handle
from voice.worker.messages import Listen, Loaded, MatchTyped, ModelChanged


def fragile_worker(orders, reports, model):
    reports.send(Loaded(None))
    while True:
        order = orders.recv()
        if isinstance(order, Listen):
            reports.send((order.channel, Microphone("listening")))
        elif isinstance(order, MatchTyped) and order.text == "poison":
            os._exit(1)
        elif isinstance(order, MatchTyped):
            reports.send(ModelChanged(order.text == "slow"))


@pytest.fixture
def ears(monkeypatch):
    monkeypatch.setattr(handle, "_serve", fragile_worker)
    monkeypatch.setattr(handle, "RESTART_SECONDS", (0, 0.1))
    events = []
    ears = handle.WorkerClient(lambda _, event: events.append(event))
    ears.events = events
    ears.start()
    ears.set_table("room", Table("en"))
    ears.listen("room", handle.DeviceSource())
    wait_until(lambda: Microphone("listening") in events)
    yield ears
    ears.close()


def test_a_worker_is_started_again_however_often_it_dies_and_its_poison_is_dropped(ears):
    for phrase in ("first", "second"):
        ears.match("room", phrase, "poison")
        wait_until(lambda phrase=phrase: Matched(phrase, ()) in ears.events)
        wait_until(lambda: ears.ready and ears.events[-1] == Microphone("listening"))
        assert ears.problem is None


def test_the_table_is_told_while_a_smaller_model_listens(ears):
    for text, state in (("slow", "hurried"), ("quick", "listening")):
        ears.match("room", text, text)
        assert wait_until(lambda state=state: ears.events[-1] == Microphone(state))
