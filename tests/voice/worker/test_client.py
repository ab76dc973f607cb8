"""The worker process, with the real networks and real sources of sound."""

import multiprocessing
import subprocess
import sys
import time

import numpy as np
import pytest
import soxr

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from tests import needs
from tests.sound import pcm, read, silence, spoken, wait_until, write_wav
from voice.events import Commanded, KnownVoices, Level, Matched, Mention, Microphone, Phrase
from voice.table import CardText, Table
from voice.worker.client import DeviceSource, FileSource, RemoteSource, WorkerClient

ENGLISH = Table(
    "en", ("Lena", "Peter"), (CardText("Bird"), CardText("Forest")), commands=PLUGIN.commands("en")
)
RUSSIAN = Table(
    "ru", ("Лена", "Петя"), (CardText("Птица"), CardText("Лес")), commands=PLUGIN.commands("ru")
)


class Party:
    def __init__(self, **options):
        self.events = []
        self.client = WorkerClient(lambda *event: self.events.append(event), **options)

    def __enter__(self):
        self.client.start()
        return self

    def __exit__(self, *_):
        self.client.close()

    def heard(self, channel, kind):
        return [e for name, e in list(self.events) if name == channel and isinstance(e, kind)]

    def awaits(self, channel, kind):
        return wait_until(lambda: self.heard(channel, kind))[0]


@pytest.fixture(scope="module")
def party():
    with Party() as party:
        yield party


def test_narration_typed_while_the_models_load_is_answered(party):
    party.client.set_table("typed", ENGLISH)
    party.client.match("typed", "first", "A sparrow flew past.")
    answer = party.awaits("typed", Matched)
    assert (answer.phrase, [match.card for match in answer.matches]) == ("first", ["Bird"])
    wait_until(lambda: party.client.ready)
    assert party.client.problem is None


def test_a_file_is_played_at_its_own_speed_and_stamped_with_the_time_of_capture(party, tmp_path):
    sound = spoken("ru", 1, "Старик пошёл в тёмный лес.", 0.5)
    began = time.monotonic()
    party.client.set_table("file", RUSSIAN)
    party.client.listen("file", FileSource(write_wav(tmp_path / "tale.wav", sound)))
    phrase = party.awaits("file", Phrase)
    assert "лес" in phrase.text
    assert began + 1 < phrase.start < phrase.end < time.monotonic()
    mention = party.heard("file", Mention)[0]
    assert (mention.phrase, mention.match.card) == (phrase.phrase, "Лес")
    assert {level.speaking for level in party.heard("file", Level)} == {False, True}
    wait_until(lambda: party.heard("file", Microphone)[-1] == Microphone("off", "tale.wav"))


def test_a_browser_is_heard_at_its_own_rate_however_its_bytes_are_split(party):
    sound = pcm(soxr.resample(spoken("en", 0.5, "I have another version!", 1), 16_000, 44_100))
    wait_until(lambda: party.client.ready)
    party.client.set_table("browser", ENGLISH)
    party.client.listen("browser", RemoteSource(44_100))
    for start in range(0, len(sound), 4001):
        party.client.feed("browser", sound[start : start + 4001])
    assert party.awaits("browser", Commanded).command.command == "challenge"
    party.client.stop_listening("browser")
    wait_until(lambda: party.heard("browser", Microphone)[-1].state == "off")


def test_a_voice_that_was_taught_is_recognised_until_the_host_turns_voices_off(party):
    clips = sorted(needs.shared("voices/librispeech-speakers").glob("1998-*"))
    client = party.client

    def says(clip):
        before = len(party.heard("voices", Phrase))
        client.listen("voices", RemoteSource(16_000))
        sound = pcm(np.concatenate([read(clip)[:64_000], silence(0.5)]))
        for start in range(0, len(sound), 3200):
            client.feed("voices", sound[start : start + 3200])
            time.sleep(0.1)
        client.stop_listening("voices")
        return wait_until(lambda: party.heard("voices", Phrase)[before:])

    def teach():
        for phrase in says(clips[0]):
            client.teach_voice("voices", phrase.phrase, "Lena", spoke=True)
        time.sleep(1)
        return party.heard("voices", KnownVoices)

    wait_until(lambda: client.ready)
    client.set_table("voices", ENGLISH)
    client.set_voices("voices", "voices", ENGLISH.players, None)
    # The voice model loads after the others, and may miss the first lesson.
    assert wait_until(teach) == [KnownVoices(frozenset({"Lena"}))]
    assert says(clips[1])[0].speaker == "Lena"
    client.set_voices("voices", None, ENGLISH.players, None)
    wait_until(lambda: party.heard("voices", KnownVoices)[-1].names == frozenset())


def test_a_microphone_is_heard_through_sounddevice_even_after_the_worker_crashes(microphone):
    others = set(multiprocessing.active_children())
    with Party(model="base") as party:
        party.client.set_table("room", ENGLISH)
        party.client.listen("room", DeviceSource())
        party.awaits("room", Level)
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        wait_until(lambda: party.heard("room", Microphone)[-1].state == "restarting")
        wait_until(lambda: party.client.ready)
        wait_until(lambda: party.heard("room", Microphone)[-1].state == "listening")
        microphone.say("A little bird sat on the roof.", "en")
        assert party.awaits("room", Mention).match.card == "Bird"
    assert set(multiprocessing.active_children()) == others


def test_without_its_models_the_worker_says_why_and_still_matches_keywords(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with Party() as party:
        party.client.set_table("room", ENGLISH)
        party.client.match("room", "first", "A sparrow flew past.")
        assert [match.card for match in party.awaits("room", Matched).matches] == ["Bird"]
        problem = wait_until(lambda: party.client.problem)
        assert problem.startswith("cannot download openai/whisper-small")
        assert not party.client.ready


def test_the_server_side_never_imports_torch():
    program = """
import sys
import igroskaz.cli.host, voice.worker.client, voice.sound.devices
import voice.sound.files, voice.commands.reader
client = voice.worker.client.WorkerClient(print)
client.start()
client.close()
sys.exit(bool({"torch", "whisper", "transformers"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
