"""The server's handle, with a stand-in for the worker."""

import os

import pytest

from tests.sound import wait_until
from voice.events import Matched, Microphone, Table
from voice.worker import client as handle
from voice.worker.messages import Listen, Loaded, MatchTyped, ModelChanged


def fragile_worker(requests, reports, model):
    reports.send(Loaded(None))
    while True:
        request = requests.recv()
        if isinstance(request, Listen):
            reports.send((request.channel, Microphone("listening")))
        elif isinstance(request, MatchTyped) and request.text == "poison":
            os._exit(1)
        elif isinstance(request, MatchTyped):
            reports.send(ModelChanged(request.text == "slow"))


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(handle, "_serve", fragile_worker)
    monkeypatch.setattr(handle, "RESTART_SECONDS", (0, 0.1))
    events = []
    client = handle.WorkerClient(lambda _, event: events.append(event))
    client.events = events
    client.start()
    client.set_table("room", Table("en"))
    client.listen("room", handle.DeviceSource())
    wait_until(lambda: Microphone("listening") in events)
    yield client
    client.close()


def test_a_worker_is_started_again_however_often_it_dies_and_its_poison_is_dropped(client):
    for phrase in ("first", "second"):
        client.match("room", phrase, "poison")
        wait_until(lambda phrase=phrase: Matched(phrase, ()) in client.events)
        wait_until(lambda: client.ready and client.events[-1] == Microphone("listening"))
        assert client.problem is None


def test_the_table_is_told_while_a_smaller_model_listens(client):
    for text, state in (("slow", "hurried"), ("quick", "listening")):
        client.match("room", text, text)
        assert wait_until(lambda state=state: client.events[-1] == Microphone(state))
