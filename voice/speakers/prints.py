"""What one room has learnt of its players' voices. It exists only in memory.

A player's print is the mean of the largest group of their lessons that sound alike. So a wrong
lesson is outvoted, and is never averaged in.
"""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from voice.speakers.samples import Sample, Vector, likeness, pooled

STATED_WEIGHT = 3.0  # A second that somebody vouched for counts as this many of a turn.
TRUSTED_WEIGHT = 6.0  # A print is trusted when the lessons that agree with it weigh this much,
TRUSTED_SHARE = 0.65  # and are this share of all the player's lessons.
SAME_VOICE = 0.3  # The likeness above which two lessons agree.
KEPT_LESSONS = 30  # For each player. The oldest go, so that a print follows a tiring voice.
KEPT_DENIALS = 5
KEPT_STRANGERS = 10
STRANGER_SECONDS = 1.2  # A phrase this long that is less alike than this to every print
STRANGER_LIKENESS = 0.3  # is taken for the voice of somebody who has no seat.
KEPT_PHRASES = 300  # A lesson can be given about any of this many latest phrases.
# Voices are compared around the mean of the prints, which holds the sound of the room and of the
# microphone. That mean is pulled toward zero as if by this many more prints.
CENTRE_PRIOR = 1.0


@dataclass(frozen=True)
class Heard:
    """The voice of one phrase."""

    phrase: str
    sample: Sample
    microphone: str
    floor: str | None = None  # Whose turn it was.


@dataclass(frozen=True)
class Lesson:
    heard: Heard
    weight: float


@dataclass(frozen=True)
class Print:
    sample: Sample
    is_trusted: bool
    denials: Sequence[Sample] = ()  # Speech of which the player said "that wasn't me".


@dataclass(frozen=True)
class Gallery:
    """Everybody's print, for one microphone."""

    prints: dict[str, Print] = field(default_factory=dict)
    centre: Vector | float = 0.0
    strangers: Sequence[Heard] = ()  # Recent phrases in voices that are like nobody's print.

    def trusts(self, name: str) -> bool:
        return name in self.prints and self.prints[name].is_trusted


class VoicePrints:
    """Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._lessons: dict[str, list[Lesson]] = defaultdict(list)
        self._denials: dict[str, list[Heard]] = defaultdict(list)
        self._phrases: OrderedDict[str, Heard] = OrderedDict()
        self._galleries: dict[str, Gallery] = {}

    def remember(self, heard: Heard) -> None:
        """Keep a phrase's voice, in case somebody says whose it was."""
        with self._lock:
            self._phrases[heard.phrase] = heard
            if len(self._phrases) > KEPT_PHRASES:
                self._phrases.popitem(last=False)
            self._galleries.pop(heard.microphone, None)

    def introduce(self, name: str, sample: Sample, microphone: str = "") -> None:
        """Learn from a recording that is known to be this player's."""
        weight = max(STATED_WEIGHT * sample.seconds, TRUSTED_WEIGHT)
        self._add(name, Lesson(Heard("", sample, microphone), weight))

    def presume(self, name: str, heard: Heard) -> None:
        """Learn from a phrase that is probably this player's, because it was their turn."""
        self._add(name, Lesson(heard, heard.sample.seconds))

    def teach(self, phrase: str, name: str) -> None:
        """Somebody says that the phrase was this player's, whatever was presumed before."""
        with self._lock:
            if heard := self._phrases.get(phrase):
                for player in self._lessons:
                    self._drop(phrase, player)
                self._denials[name] = [one for one in self._denials[name] if one is not heard]
                self._add(name, Lesson(heard, STATED_WEIGHT * heard.sample.seconds))

    def unteach(self, phrase: str, name: str) -> None:
        """This player says that the phrase was not theirs."""
        with self._lock:
            if heard := self._phrases.get(phrase):
                self._drop(phrase, name)
                self._denials[name] = [*self._denials[name], heard][-KEPT_DENIALS:]

    def keep_only(self, names: Collection[str]) -> None:
        """Forget the players who have left."""
        with self._lock:
            for name in {*self._lessons, *self._denials} - set(names):
                self._lessons.pop(name, None)
                self._denials.pop(name, None)
                self._galleries.clear()

    def erase(self) -> None:
        with self._lock:
            for learnt in (self._lessons, self._denials, self._phrases, self._galleries):
                learnt.clear()

    def gallery(self, microphone: str) -> Gallery:
        with self._lock:
            if microphone not in self._galleries:
                first = self._gallery(microphone, 0.0)
                self._galleries[microphone] = self._gallery(microphone, first.centre)
            return self._galleries[microphone]

    def _add(self, name: str, lesson: Lesson) -> None:
        with self._lock:
            lessons, microphone = self._lessons[name], lesson.heard.microphone
            lessons.append(lesson)
            alike = [one for one in lessons if one.heard.microphone == microphone]
            if len(alike) > KEPT_LESSONS:
                lessons.remove(alike[0])
            self._galleries.clear()

    def _drop(self, phrase: str, name: str) -> None:
        self._lessons[name] = [one for one in self._lessons[name] if one.heard.phrase != phrase]
        self._galleries.clear()

    def _gallery(self, microphone: str, centre: Vector | float) -> Gallery:
        prints = {}
        for name, lessons in self._lessons.items():
            # Another microphone colours a voice, so its lessons serve only until there are enough.
            own = [lesson for lesson in lessons if lesson.heard.microphone == microphone]
            is_enough = sum(lesson.weight for lesson in own) >= TRUSTED_WEIGHT
            if lessons:
                denials = [heard.sample for heard in self._denials[name]]
                prints[name] = _print(own if is_enough else lessons, denials, centre)
        if not prints:
            return Gallery()
        total = np.sum([each.sample.vector for each in prints.values()], axis=0)
        gallery = Gallery(prints, total / (len(prints) + CENTRE_PRIOR))
        return replace(gallery, strangers=self._strangers(microphone, gallery))

    def _strangers(self, microphone: str, gallery: Gallery) -> list[Heard]:
        heard = [
            one
            for one in self._phrases.values()
            if one.microphone == microphone and one.sample.seconds >= STRANGER_SECONDS
        ]
        if not heard:
            return []
        known = [each.sample for each in gallery.prints.values()]
        nearest = likeness([one.sample for one in heard], known, gallery.centre).max(axis=1)
        unlike = [one for one, most in zip(heard, nearest, strict=True) if most < STRANGER_LIKENESS]
        return unlike[-KEPT_STRANGERS:]


def _print(lessons: list[Lesson], denials: list[Sample], centre: Vector | float) -> Print:
    samples = [lesson.heard.sample for lesson in lessons]
    weights = np.array([lesson.weight for lesson in lessons])
    agree = likeness(samples, samples, centre) > SAME_VOICE

    def largest_group(sizes: NDArray[np.float64]) -> NDArray[np.bool_]:
        seed: NDArray[np.bool_] = agree[np.argmax(agree @ sizes)]
        mean = pooled(list(compress(samples, seed)))
        near: NDArray[np.bool_] = likeness([mean], samples, centre)[0] > SAME_VOICE
        return seed | near

    group = largest_group(weights)
    is_trusted = bool(weights @ group >= max(TRUSTED_WEIGHT, TRUSTED_SHARE * weights.sum()))
    if not is_trusted:  # The lessons conflict, so go by the voice that has been heard the most.
        group = largest_group(np.array([sample.seconds for sample in samples]))
    return Print(pooled(list(compress(samples, group))), is_trusted, denials)
