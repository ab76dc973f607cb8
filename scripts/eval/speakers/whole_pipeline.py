"""Plays scenes through the pipeline of a game, with Whisper hearing the mixed sound."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.whisper.transcript import SAMPLE_RATE
from scripts.eval.speakers import corpus, measures
from scripts.eval.speakers.scenes import Conditions, Line, Scene, SceneBuilder
from voice.pipeline.assembly import Models, Pipeline
from voice.pipeline.recording import hear_recording
from voice.sound.frames import Frame
from voice.speakers.guess import Guess
from voice.speakers.tracker import Run, SpeakerTracker
from voice.table import Table
from voice.text.words import folded_words
from voice.timed_words import TimedWord

COST_SECONDS = 40
SAME_WORD_SECONDS = 0.5  # A word heard this near to where it was said is that word.


class WatchedTracker(SpeakerTracker):
    """Keeps each phrase's words and speaker, and its own share of the processor time."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.phrases: list[tuple[Sequence[TimedWord], Guess]] = []
        self.seconds = 0.0

    def hear(self, frame: Frame) -> None:
        self.seconds -= time.process_time()
        super().hear(frame)
        self.seconds += time.process_time()

    def runs(self, words: Sequence[TimedWord]) -> list[Run]:
        self.seconds -= time.process_time()
        runs = super().runs(words)
        self.seconds += time.process_time()
        return runs

    def close(self, phrase: str, words: Sequence[TimedWord]) -> Guess:
        self.seconds -= time.process_time()
        guess = super().close(phrase, words)
        self.seconds += time.process_time()
        self.phrases.append((words, guess))
        return guess


def accuracy(data: Path, group: str, count: int) -> None:
    """Of the words that Whisper wrote. A word belongs to whoever was speaking at that moment."""
    print(measures.HEADER)
    for who in (group, "russian") if group == "english" else (group,):
        counts: Counter[str] = Counter()
        for seed in range(count):
            scene = SceneBuilder(corpus.people(data, who), Conditions(), seed).build()
            judged = [
                ([(_line_of(word, scene), word) for word in words], guess)
                for words, guess in _heard(scene, previews=False).phrases
            ]
            counts += measures.counted(scene, judged)
        print(measures.report(f"{who}, by Whisper", counts), flush=True)


def cost(data: Path, group: str, count: int) -> None:
    scene = SceneBuilder(corpus.people(data, group), Conditions(), 0).build()
    scene.samples = scene.samples[: COST_SECONDS * SAMPLE_RATE]
    _pipeline(scene.lang)
    began = time.process_time()
    own = _heard(scene, previews=True).seconds
    rest = time.process_time() - began - own
    print(f"Processor seconds for a second of talk: {rest / COST_SECONDS:.3f} without speakers,")
    print(f"and {own / COST_SECONDS:.3f} for them, which is {own / rest:.1%} more")
    print(f"Memory with every model loaded: {psutil.Process().memory_info().rss / 1e9:.2f} GB")


@cache
def _models() -> Models:
    models = Models()
    models.load_speech(None, None)
    models.load_embedder()
    models.load_voice_encoder()
    return models


@cache
def _pipeline(lang: str) -> Pipeline:
    cards = PLUGIN.referee.cards(PLUGIN.rules.deck(lang))
    pipeline = Pipeline(_models(), Table(lang, cards=cards, commands=PLUGIN.commands(lang)))
    pipeline.wait_for_matcher()
    return pipeline


def _heard(scene: Scene, *, previews: bool) -> WatchedTracker:
    listener, encode = _pipeline(scene.lang).listener(previews=previews), _models().voice_encoder
    assert encode
    tracker = WatchedTracker(encode, measures.introduced(scene, encode), scene.players)
    for since, name in scene.turns:
        tracker.give_floor(name, since)
    listener.speakers = tracker
    for _ in hear_recording([scene.samples], listener):
        pass
    return tracker


def _line_of(heard: TimedWord, scene: Scene) -> Line:
    """The line with the nearest word, where the same word counts as nearer than another."""

    def distance(said: TimedWord) -> float:
        apart = abs(said.start + said.end - heard.start - heard.end) / 2
        return apart - SAME_WORD_SECONDS * (folded_words(said.text) == folded_words(heard.text))

    return min(scene.lines, key=lambda line: min(map(distance, line.words)))
