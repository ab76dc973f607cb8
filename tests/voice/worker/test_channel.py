"""One room's share of the worker, with no process and no Whisper."""

import threading
import time
from unittest.mock import Mock

import pytest

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.hub import ModelError
from models.whisper.transcript import SAMPLE_RATE, Transcript, Word
from tests.sound import pcm, speech, wait_until
from voice.events import Commanded, Matched, Microphone
from voice.pipeline import networks
from voice.pipeline.assembly import Models
from voice.sound.sources import RemoteSource
from voice.table import CardText, Table
from voice.worker import table_work
from voice.worker.channel import Channel

TABLE = Table("en", ("Lena",), (CardText("Bird"),), commands=PLUGIN.commands("en"))


class Room:
    def __init__(self):
        self.events, self.seconds_heard = [], []
        self.models = Models()
        self.models.transcriber = self
        self.matchers = self.models.matchers
        self.channel = Channel("room", self.models, self.events.append)
        self.channel.text.set_table(TABLE)
        wait_until(lambda: self.channel.text.is_current)

    def transcribe(self, samples, lang, **_):
        self.seconds_heard.append(len(samples) / SAMPLE_RATE)
        return Transcript((Word("Bravo!", (1,), 0, 1, -0.1),))

    def score(self, samples, lang, probes, **_):
        return [-20.0] * len(probes)

    def heard(self, kind):
        self.channel.work()
        return [event for event in self.events if isinstance(event, kind)]

    def pushes_to_talk(self, sound):
        self.channel.listen(RemoteSource(SAMPLE_RATE))
        for start in range(0, len(sound), 320):
            self.channel.feed(pcm(sound[start : start + 320]))
        self.channel.listen(None)


@pytest.fixture
def room():
    return Room()


def test_clips_that_are_stopped_at_once_are_each_heard_whole(room):
    sound = speech("Bravo, bravo!", "en")[:SAMPLE_RATE]
    for _ in range(5):
        room.pushes_to_talk(sound)
    wait_until(lambda: len(room.heard(Commanded)) == 5)
    assert min(room.seconds_heard) > 0.95
    assert room.heard(Microphone)[-1].state == "off"


def test_a_stopped_phone_leaves_no_thread_behind(room):
    before = set(threading.enumerate())
    for _ in range(20):
        room.channel.listen(RemoteSource(48_000))
    room.channel.listen(None)
    assert wait_until(lambda: set(threading.enumerate()) <= before)


def test_a_typed_phrase_waits_a_little_for_meanings_and_then_keywords_answer(room, monkeypatch):
    monkeypatch.setattr(table_work, "TYPED_WAIT_SECONDS", 3600)
    room.channel.text.match("first", "A sparrow flew past.")
    assert not room.heard(Matched)
    monkeypatch.setattr(table_work, "TYPED_WAIT_SECONDS", 0)
    (answer,) = wait_until(lambda: room.heard(Matched))
    assert [match.card for match in answer.matches] == ["Bird"]


def test_a_typed_phrase_does_not_wait_for_an_embedder_that_failed(room, monkeypatch):
    monkeypatch.setattr(table_work, "TYPED_WAIT_SECONDS", 3600)
    monkeypatch.setattr(networks, "load_embedder", Mock(side_effect=ModelError("no connection")))
    with pytest.raises(ModelError):
        room.models.load_embedder()
    room.channel.text.match("first", "A sparrow flew past.")
    assert wait_until(lambda: room.heard(Matched))


def test_rooms_with_one_deck_share_one_matcher_however_many_other_decks_there_are(room):
    first, shared = room.matchers.of(TABLE), set()
    for number in range(200):
        if number % 20 == 0:
            room.matchers.of(Table("en", (), (CardText(f"Thing {number}"),)))
        shared.add(room.matchers.of(Table("en", (f"Player {number}",), (CardText("Bird"),))))
    assert shared == {first}


def test_a_deck_that_takes_long_to_prepare_delays_no_other_room(room, monkeypatch):
    done, prepare = threading.Event(), room.matchers.of
    monkeypatch.setattr(table_work, "TYPED_WAIT_SECONDS", 0)
    monkeypatch.setattr(room.matchers, "of", lambda table: done.wait() and prepare(table))
    answers = []
    other = Channel("other", room.models, answers.append)
    other.text.set_table(Table("en", (), (CardText("Forest"),)))
    other.text.match("slow", "Into the forest.")
    other.work()
    room.channel.text.match("quick", "A sparrow flew past.")
    room.pushes_to_talk(speech("Bravo, bravo!", "en")[:SAMPLE_RATE])
    wait_until(lambda: room.heard(Matched) and room.heard(Commanded))
    assert not answers
    done.set()
    assert wait_until(lambda: answers)[0].matches[0].card == "Forest"


def test_rooms_that_open_together_are_prepared_a_few_at_a_time(room, monkeypatch):
    done, prepare, begun = threading.Event(), room.matchers.of, []
    monkeypatch.setattr(
        room.matchers, "of", lambda table: begun.append(table) or (done.wait() and prepare(table))
    )
    others = [Channel(str(number), room.models, Mock()) for number in range(30)]
    for other in others:
        other.text.set_table(TABLE)
    wait_until(lambda: len(begun) >= table_work.STEPS_AT_ONCE)
    at_once = len(begun)
    done.set()
    wait_until(lambda: all(other.text.pipeline for other in others))
    assert at_once == table_work.STEPS_AT_ONCE


def test_nothing_is_heard_while_the_table_speaks(room):
    room.channel.ignored_until = time.monotonic() + 3600
    room.pushes_to_talk(speech("Bravo, bravo!", "en")[:SAMPLE_RATE])
    wait_until(lambda: room.heard(Microphone) and not room.channel._unheard)
    assert not room.seconds_heard
