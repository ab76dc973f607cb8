"""Cuts speech into pieces about a word long, and encodes each piece once."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voice.sound.frames import FRAME_SECONDS, Frame, frames_in
from voice.speakers.samples import Encode, Sample

# Speech with no pause is cut at its quietest frame between these lengths, where a change of voice
# is likeliest.
SHORTEST_CUT_FRAMES = frames_in(0.4)
LONGEST_FRAMES = frames_in(0.9)
LEAST_FRAMES = frames_in(0.16)  # Less says nothing about the voice.
GROWTH_FRAMES = frames_in(0.4)  # An unfinished segment is encoded again when this much is new.
ONSET_FRAMES = 2  # The voice detector is late by about this much.
ECHO_DECIBELS = 18  # Frames at either end that are this far below the peak are noise or echo.
KEPT_SEGMENTS = 120  # About a minute of speech.


@dataclass(frozen=True)
class Segment:
    start: float  # On the clock of the source.
    end: float
    sample: Sample


class Segmenter:
    """Holds the segments of the latest speech of one source, and no more than a second of sound."""

    def __init__(self, encode: Encode) -> None:
        self._encode = encode
        self._closed: deque[Segment] = deque(maxlen=KEPT_SEGMENTS)
        self._onset: deque[Frame] = deque(maxlen=ONSET_FRAMES)
        self._open: list[Frame] = []
        self._open_segments: list[Segment] = []
        self._open_encoded = 0  # How many of the open frames they were made from.

    def hear(self, frame: Frame) -> None:
        if self._open and (not frame.voiced or frame.at > self._open[-1].at + 1):
            self._close(len(self._open))
        if not frame.voiced:
            self._onset.append(frame)
            return
        self._open += [*self._onset, frame]
        self._onset.clear()
        if len(self._open) >= LONGEST_FRAMES:
            choices = range(SHORTEST_CUT_FRAMES, len(self._open))
            self._close(min(choices, key=lambda at: self._open[at].decibels))

    def between(self, start: float, end: float) -> list[Segment]:
        """The segments that overlap this time, the unfinished one included."""
        segments = list(self._closed)
        if len(self._open) >= self._open_encoded + GROWTH_FRAMES and self._open[0].at < end:
            self._open_segments, self._open_encoded = self._encoded(self._open), len(self._open)
        segments += self._open_segments
        return [segment for segment in segments if segment.end > start and segment.start < end]

    def _close(self, length: int) -> None:
        self._closed += self._encoded(self._open[:length])
        self._open, self._open_segments, self._open_encoded = self._open[length:], [], 0

    def _encoded(self, frames: list[Frame]) -> list[Segment]:
        """One segment, or none if there is too little speech."""
        floor = max(frame.decibels for frame in frames) - ECHO_DECIBELS
        loud = [index for index, frame in enumerate(frames) if frame.decibels > floor]
        frames = frames[loud[0] : loud[-1] + 1]
        if len(frames) < LEAST_FRAMES:
            return []
        vector = self._encode(np.concatenate([frame.samples for frame in frames]))
        seconds = len(frames) * FRAME_SECONDS
        return [Segment(frames[0].at, frames[0].at + seconds, Sample(vector, seconds))]


def samples_of(frames: Iterable[Frame], encode: Encode) -> list[Sample]:
    """The samples of a recording, or of its last minute of speech."""
    segmenter = Segmenter(encode)
    for frame in frames:
        segmenter.hear(frame)
    return [segment.sample for segment in segmenter.between(-np.inf, np.inf)]
