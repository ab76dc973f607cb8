"""The server's handle, with a stand-in for the worker."""

import pytest

from tests.sound import wait_until
from tests.voice.worker.fragile import fragile_worker
from voice.events import KnownVoices, Matched, Microphone
from voice.table import Table
from voice.worker import client as handle


@pytest.fixture
def client(monkeypatch, tmp_path):
    monkeypatch.setattr(handle, "_serve", fragile_worker)
    monkeypatch.setattr(handle, "RESTART_SECONDS", (0, 0.1))
    events = []
    client = handle.WorkerClient(lambda _, event: events.append(event), model=tmp_path / "flag")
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


@pytest.mark.parametrize(("text", "cause"), [("illegal", "AVX2"), ("unloadable", "libgomp")])
def test_a_worker_that_keeps_dying_is_reported_with_the_real_cause(client, text, cause):
    problems = []
    client._on_event = lambda *_: problems.append(client.problem)
    client.match("room", "phrase", text)
    assert cause in wait_until(lambda: next(filter(None, problems), None))


def test_a_hung_worker_is_noticed_told_to_the_table_and_replaced(client, monkeypatch):
    assert (handle.MISSED_BEATS + 1) * handle.HEARTBEAT_SECONDS < 10
    monkeypatch.setattr(handle, "HEARTBEAT_SECONDS", 0.3)
    hung = client._process
    client.set_voices("room", "room", (), "Sleeper")
    wait_until(lambda: Microphone("restarting") in client.events)
    assert KnownVoices(frozenset()) in client.events
    wait_until(lambda: client.ready and client.events[-1] == Microphone("listening"))
    assert not hung.is_alive()
