"""Follows the voices at one microphone: whose each word is, and what can be learnt from it."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from voice.sound.frames import Frame
from voice.speakers.guess import BRIEF_SECONDS, Floor, Guess, evidence, guess, guess_through
from voice.speakers.prints import Heard, VoicePrints
from voice.speakers.runs import (
    change_costs,
    likeliest_speakers,
    overlaps,
)
from voice.speakers.samples import Encode, Sample, likeness, pooled
from voice.speakers.segments import Segment, Segmenter
from voice.timed_words import TimedWord

KEPT_TURNS = 20
LEAST_SECONDS = 0.12  # Of voice under a run of words, for any guess at all.
LESSON_SECONDS = 1.2  # A shorter phrase may be a shout from anyone, so nothing is presumed by it.
TALKER_SECONDS = 3  # Of the speech before a shout, to tell who was shouted over.
TOUCHING_SECONDS = 0.15  # Speech this near to a brief phrase may have run into it.
OPENING_PAUSE_SECONDS = 0.7  # The longest between a first word and the rest of the same speech.
FLOOR_EVIDENCE = 0.5  # For each second, in favour of the floor holder.
# Two voices with no prints are cut apart at a pause, if this much of each is this unlike.
UNKNOWN_SECONDS = 1.2
UNKNOWN_PAUSE_SECONDS = 0.15
UNKNOWN_LIKENESS = 0.2


@dataclass(frozen=True)
class Run:
    """Consecutive words of one person."""

    length: int
    guess: Guess


@dataclass
class _Turn:
    since: float
    floor: Floor


class SpeakerTracker:
    """It has no clock and no thread: the same calls give the same guesses."""

    def __init__(
        self, encode: Encode, prints: VoicePrints, players: Sequence[str], microphone: str = ""
    ) -> None:
        self.players = players
        self.prints, self._microphone = prints, microphone
        self._segmenter = Segmenter(encode)
        self._turns = deque([_Turn(-math.inf, Floor())], maxlen=KEPT_TURNS)

    @property
    def known(self) -> frozenset[str]:
        """The players who can be recognised."""
        return frozenset(filter(self.prints.gallery(self._microphone).trusts, self.players))

    def give_floor(self, name: str | None, since: float, *, owns_microphone: bool = False) -> None:
        """From this time on the source's clock, that player is expected to be talking."""
        if name != self._turns[-1].floor.name:
            self._turns.append(_Turn(since, Floor(name, owns_microphone=owns_microphone)))

    def hear(self, frame: Frame) -> None:
        """Give it every frame, before the words in that frame are asked about."""
        self._segmenter.hear(frame)

    def runs(self, words: Sequence[TimedWord]) -> list[Run]:
        """The words, cut wherever the voice changes."""
        if not words:
            return []
        segments = self._segments(words)
        if not segments:
            return [Run(len(words), Guess())]
        shared = overlaps(words, segments)
        per_second = self._evidence(segments) / [[each.sample.seconds] for each in segments]
        speakers = likeliest_speakers(shared @ per_second, change_costs(words))
        cuts = [0]
        for _, group in groupby(speakers):
            start, end = cuts[-1], cuts[-1] + len(list(group))
            if self._guess(words[start:end]).speaker is None:
                changes = _unknown_change(words[start:end], shared[start:end], segments)
                cuts += [start + index for index in changes]
            cuts.append(end)
        runs: list[Run] = []
        for start, end in pairwise(cuts):
            run = Run(end - start, self._guess(words[start:end]))
            if runs and run.guess.speaker and run.guess == runs[-1].guess:
                run = Run(runs.pop().length + run.length, run.guess)
            runs.append(run)
        return runs

    def close(self, phrase: str, words: Sequence[TimedWord]) -> Guess:
        """The speaker of a final phrase. Its voice is remembered, and may be learnt from."""
        if not (sample := self._sample(words)):
            return Guess()
        found, turn = self._guess(words), self._turn_at(words[0].start)
        if sample.seconds < BRIEF_SECONDS and found.speaker in self._neighbours(words):
            found = Guess()  # It may be a shout by somebody else, mixed with their voice.
        if found.speaker is None:
            found = self._opening_of_speech(sample, words) or found
        heard = Heard(phrase, sample, self._microphone, turn.floor.name)
        self.prints.remember(heard)
        holder = turn.floor.name
        if holder and sample.seconds >= LESSON_SECONDS and turn is self._turn_at(words[-1].end):
            # Until the holder is recognised, it may be the prints that are wrong.
            if found.speaker in (None, holder) or not turn.floor.is_confirmed:
                self.prints.presume(holder, heard)
            if found.speaker == holder:
                turn.floor = replace(turn.floor, is_confirmed=True)
        return found

    def close_overlapping(self, phrase: str, words: Sequence[TimedWord]) -> Guess:
        """The speaker of a shout that was heard through somebody else's speech.

        Its sound holds both voices, so nothing is learnt from it.
        """
        start = words[0].start
        around = self._segmenter.between(start - TALKER_SECONDS, start)
        before = [segment for segment in around if segment.end <= start]
        if not (before and (sample := self._sample(words))):
            return Guess()
        gallery = self.prints.gallery(self._microphone)
        talker = self._talker(before, start)
        return guess_through(talker, sample, self.players, gallery) if talker else Guess()

    def _opening_of_speech(self, sample: Sample, words: Sequence[TimedWord]) -> Guess | None:
        """A listener's "Wait!" is too short to judge alone, but what they go on to say is not."""
        end, floor = words[-1].end, self._floor(words[0].start)
        around = self._segmenter.between(end, end + TALKER_SECONDS)
        following = [each for each in around if each.start >= end - TOUCHING_SECONDS]
        if not following or following[0].start > end + OPENING_PAUSE_SECONDS:
            return None
        if floor.name and floor.name not in self._guess(words).ruled_out:
            return None
        gallery = self.prints.gallery(self._microphone)
        names = [name for name in self.players if name in gallery.prints]
        rest = pooled([each.sample for each in following])
        whole = guess(pooled([sample, rest]), self.players, gallery, floor)
        if whole.speaker in (None, floor.name):
            return None
        likeliest = evidence([sample, rest], names, gallery, floor)[:, :-1].argmax(axis=1)
        return whole if all(names[each] == whole.speaker for each in likeliest) else None

    def _neighbours(self, words: Sequence[TimedWord]) -> set[str]:
        """Who was talking right up to these words, and right after them."""
        start, end = words[0].start, words[-1].end
        around = self._segmenter.between(start - TALKER_SECONDS, end + TALKER_SECONDS)
        sides = (
            [segment for segment in around if segment.start < start - TOUCHING_SECONDS],
            [segment for segment in around if segment.end > end + TOUCHING_SECONDS],
        )
        talkers = (
            self._talker(side, start)
            for side in sides
            if any(
                s.end > start - TOUCHING_SECONDS and s.start < end + TOUCHING_SECONDS for s in side
            )
        )
        return set(filter(None, talkers))

    def _talker(self, segments: Sequence[Segment], at: float) -> str | None:
        sample = pooled([segment.sample for segment in segments])
        gallery = self.prints.gallery(self._microphone)
        return guess(sample, self.players, gallery, self._floor(at)).speaker

    def _evidence(self, segments: Sequence[Segment]) -> NDArray[np.float64]:
        gallery, floor = self.prints.gallery(self._microphone), self._floor(segments[-1].start)
        names = [name for name in self.players if name in gallery.prints or name == floor.name]
        table = evidence([segment.sample for segment in segments], names, gallery, floor)
        if floor.name in names:
            seconds = np.array([segment.sample.seconds for segment in segments])
            table[:, names.index(floor.name)] += FLOOR_EVIDENCE * seconds
        return table

    def _guess(self, words: Sequence[TimedWord]) -> Guess:
        if not (sample := self._sample(words)):
            return Guess()
        floor = self._floor((words[0].start + words[-1].end) / 2)
        return guess(sample, self.players, self.prints.gallery(self._microphone), floor)

    def _sample(self, words: Sequence[TimedWord]) -> Sample | None:
        segments = self._segments(words) if words else []
        return _weighted(segments, overlaps(words, segments).sum(axis=0)) if segments else None

    def _segments(self, words: Sequence[TimedWord]) -> list[Segment]:
        return self._segmenter.between(words[0].start, max(word.end for word in words))

    def _floor(self, at: float) -> Floor:
        return self._turn_at(at).floor

    def _turn_at(self, at: float) -> _Turn:
        return next((turn for turn in reversed(self._turns) if turn.since <= at), self._turns[0])


def _weighted(segments: Sequence[Segment], seconds: NDArray[np.float64]) -> Sample | None:
    """The voice of these seconds of each segment."""
    if seconds.sum() < LEAST_SECONDS:
        return None
    parts = zip(segments, seconds.tolist(), strict=True)
    return pooled([Sample(segment.sample.vector, share) for segment, share in parts])


def _unknown_change(
    words: Sequence[TimedWord], shared: NDArray[np.float64], segments: Sequence[Segment]
) -> list[int]:
    """The index of the word at which one unknown voice gives way to another, if there is one."""
    cuts = []
    for index, (last, word) in enumerate(pairwise(words), 1):
        if word.start - last.end < UNKNOWN_PAUSE_SECONDS:
            continue
        before = _weighted(segments, shared[:index].sum(axis=0))
        after = _weighted(segments, shared[index:].sum(axis=0))
        if before and after and min(before.seconds, after.seconds) >= UNKNOWN_SECONDS:
            cuts.append((float(likeness([before], [after])[0, 0]), index))
    return [index for alike, index in sorted(cuts)[:1] if alike < UNKNOWN_LIKENESS]
