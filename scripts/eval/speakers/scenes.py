"""Builds scenes at a table out of real voices: turns of a tale, table talk and one-word shouts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party import sound
from scripts.eval.speakers import corpus, room
from scripts.eval.tsv import read_rows
from voice.timed_words import TimedWord

PLAYERS = 6
INTRODUCTION_SECONDS = 4.5  # About one playful line.
LINES_PER_TURN = 3
LONGEST_GAP_SECONDS = 1.0
OVERLAP_SHARE = 0.15  # Of the remarks and shouts, which then begin before the last speaker ends.
LONGEST_OVERLAP_SECONDS = 0.4
REMARK_WORDS = (3, 9)
SHOUT_SECONDS = (0.4, 0.9)  # From "Bravo!" to «Перебиваю!».
TIMING_ERROR_SECONDS = 0.06
ECHO_SECONDS = 0.4
NOISE_DECIBELS = 20
WOLF_SPEED = 0.85  # Nearly three semitones down, formants included.
LARGEST_CORRECTION_DECIBELS = 12


@dataclass(frozen=True)
class Conditions:
    introduced: int = PLAYERS  # How many of the players say their line in the lobby.
    swapped: bool = False  # Two of them are introduced under each other's names.
    stranger: bool = False  # The sixth person has no seat, and only makes remarks.
    wolf: bool = False  # Each turn has a line in a deeper voice.
    full_stops: float = 0.7  # The share of lines that end in one. Whisper does not mark them all.
    over: bool = False  # Every shout comes in the middle of the storyteller's line.
    same_spectrum: bool = False  # Everyone is equalised alike, which hides their own microphones.


@dataclass(frozen=True)
class Line:
    speaker: str
    kind: str  # "tale", "wolf", "talk", "shout", "over" or "unscored".
    words: Sequence[TimedWord]  # On the clock of the scene.


@dataclass
class Scene:
    lang: str
    players: list[str]
    samples: Samples
    lines: list[Line] = field(default_factory=list)
    turns: list[tuple[float, str]] = field(default_factory=list)  # Since when each has the floor.
    introductions: dict[str, Samples] = field(default_factory=dict)


class SceneBuilder:
    """A person's introduction, tale and table talk are cut from different sound."""

    def __init__(self, people: corpus.People, conditions: Conditions, seed: int) -> None:
        self._dice = dice = np.random.default_rng(seed)
        self._conditions = conditions
        self._names = [str(name) for name in dice.permutation(sorted(people))[:PLAYERS]]
        self._chairs = {name: room.Chair.anywhere(ECHO_SECONDS, dice) for name in self._names}
        self._clips = {
            name: [people[name][index] for index in dice.permutation(len(people[name]))]
            for name in self._names
        }
        spectra = {
            name: room.spectrum(np.concatenate([corpus.samples(clip) for clip in clips]))
            for name, clips in self._clips.items()
        }
        mean, most = np.mean(list(spectra.values()), axis=0), LARGEST_CORRECTION_DECIBELS
        self._corrections = {name: (mean - own).clip(-most, most) for name, own in spectra.items()}
        self._placed: list[tuple[float, Samples]] = []
        self._lines: list[Line] = []
        self._now = 1.0

    def build(self) -> Scene:
        players = self._names[:-1] if self._conditions.stranger else self._names
        turns = []
        for teller in players:
            turns.append((self._now + 0.5, teller))
            self._now += 1.0
            self._turn(teller)
        mixed = room.noise(round((self._now + 3) * SAMPLE_RATE), NOISE_DECIBELS, self._dice)
        for at, heard in self._placed:
            mixed[round(at * SAMPLE_RATE) :][: len(heard)] += heard
        voices = [self._introduction(name) for name in players[: self._conditions.introduced]]
        if self._conditions.swapped:
            voices[:2] = voices[1::-1]
        lang = self._clips[players[0]][0].lang
        return Scene(
            lang, players, mixed, self._lines, turns, dict(zip(players, voices, strict=False))
        )

    def _turn(self, teller: str) -> None:
        listeners = [name for name in self._names if name != teller]
        for number, said in enumerate(self._speech(teller)[::2][:LINES_PER_TURN]):
            self._say(teller, "tale", *said)
            if self._conditions.over:
                name, ended = str(self._dice.choice(listeners)), self._now
                if shout := self._shout(name):
                    self._now -= self._dice.uniform(2, 3)
                    self._say(name, "over", *shout)
                self._now = ended
                continue
            if self._conditions.wolf and number == 1:
                self._say(teller, "wolf", *self._remark(teller))
            for kind in self._dice.permutation(["talk", "shout"]):
                if self._dice.random() < 0.7:
                    name = str(self._dice.choice(listeners))
                    if cut := self._remark(name) if kind == "talk" else self._shout(name):
                        self._say(name, str(kind), *cut)

    def _speech(self, name: str) -> list[tuple[corpus.Clip, list[TimedWord]]]:
        """What is left after the introduction, in two pieces or more."""
        pieces = [(clip, corpus.words(clip)) for clip in self._clips[name][1:]]
        if len(pieces) > 1:
            return pieces
        ((clip, words),) = pieces
        return [(clip, words[: len(words) // 2]), (clip, words[len(words) // 2 :])]

    def _remark(self, name: str) -> tuple[corpus.Clip, list[TimedWord]]:
        choices = self._speech(name)[1::2]
        clip, words = choices[self._dice.integers(len(choices))]
        count = int(self._dice.integers(*REMARK_WORDS))
        first = self._dice.integers(max(1, len(words) - count))
        return clip, words[first : first + count]

    def _shout(self, name: str) -> tuple[corpus.Clip, list[TimedWord]] | None:
        shortest, longest = SHOUT_SECONDS
        choices = [
            (clip, [word])
            for clip, words in self._speech(name)[1::2]
            for word in words
            if shortest <= word.end - word.start <= longest and len(word.text) >= 5
        ]
        return choices[self._dice.integers(len(choices))] if choices else None

    def _say(self, name: str, kind: str, clip: corpus.Clip, words: list[TimedWord]) -> None:
        dice, speed = self._dice, WOLF_SPEED if kind == "wolf" else 1.0
        start, end = words[0].start, words[-1].end
        speech = corpus.samples(clip)[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]
        if not len(speech):  # Whisper wrote these words past the end of the clip.
            return
        if kind in ("talk", "shout") and dice.random() < OVERLAP_SHARE:
            at = self._now - dice.uniform(0, LONGEST_OVERLAP_SECONDS)
        else:
            at = self._now + dice.uniform(0, LONGEST_GAP_SECONDS)
        self._placed.append((at, self._heard(name, room.at_speed(speech, speed))))
        self._now = at + (end - start) / speed
        placed = []
        for word in words:
            shift = at + dice.normal(0, TIMING_ERROR_SECONDS) - start / speed
            placed.append(
                replace(word, start=word.start / speed + shift, end=word.end / speed + shift)
            )
        stop = "." if dice.random() < self._conditions.full_stops else ""
        placed[-1] = replace(placed[-1], text=placed[-1].text.rstrip(".,!?") + stop)
        self._lines.append(Line(name, kind, placed))

    def _introduction(self, name: str) -> Samples:
        speech = corpus.samples(self._clips[name][0])[: round(INTRODUCTION_SECONDS * SAMPLE_RATE)]
        heard = self._heard(name, speech)
        return heard + room.noise(len(heard), NOISE_DECIBELS, self._dice)

    def _heard(self, name: str, speech: Samples) -> Samples:
        if self._conditions.same_spectrum:
            speech = room.equalised(speech, self._corrections[name])
        return self._chairs[name].hear(speech, self._dice)


def meetings(data: Path) -> Iterator[Scene]:
    """AMI's real conversations, with their transcribers' words and times, and no floor.

    A speaker is introduced by the first seconds in which they talk alone, if there are enough.
    Nothing that they say until then is scored.
    """
    for path in sorted((data / "voices" / "ami").glob("*.flac")):
        rows = read_rows(path.with_suffix(".words.tsv"))
        said = sorted((float(r["start"]), float(r["end"]), r["speaker"], r["word"]) for r in rows)
        scene = Scene("en", [], sound.read(path))
        pieces: dict[str, list[Samples]] = {}
        for start, end, name, text in said:
            kind = "talk"
            if name not in scene.introductions:
                kind, own = "unscored", pieces.setdefault(name, [])
                if not any(s < end and start < e and other != name for s, e, other, _ in said):
                    own.append(scene.samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)])
                if sum(map(len, own)) >= 2.5 * SAMPLE_RATE:
                    scene.introductions[name] = np.concatenate(own)
            scene.lines.append(Line(name, kind, [TimedWord(text, start, end, 0.0, 1, 0.0)]))
        scene.players = list(scene.introductions)
        yield scene
