"""The buffer of an utterance's sound that Whisper can take at once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean, median

import numpy as np

from models.whisper.transcript import WINDOW_SECONDS, Samples
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in

TAIL_FRAMES = frames_in(0.3)  # Decoded after the voice ends, for soft last sounds.
# Whisper takes a long pause for a full stop, so it gets only the tail and this much of the end.
PAUSE_END_FRAMES = frames_in(0.25)
PAUSE_DECIBELS = 15  # Below the voice. Anything louder may be a word that the detector missed.
# With less padding after the speech, Whisper misses its end and repeats itself.
FULL_FRAMES = frames_in(WINDOW_SECONDS - 1.2)
LEAD_SECONDS = 0.4  # Kept before the first word after a cut.
BURST_GAP_FRAMES = frames_in(0.15)  # Longer than the silence inside a consonant.
BURST_GAP_DECIBELS = 30  # Below the peak. The detector alone does not notice a short breath.


class AudioWindow:
    """Frames that slide along an utterance, with its long pauses shortened.

    A position counts the frames that were kept since the utterance began, including those that
    have since left the window. The utterance's own clock is that position in seconds.
    """

    def __init__(self, lead_in: Iterable[Frame]) -> None:
        self._frames = list(lead_in)
        self.start = 0  # The position of the first frame.
        self.voice_end = 0  # The position after the last voiced frame.

    @property
    def end(self) -> int:
        return self.start + len(self._frames)

    @property
    def silence(self) -> float:
        """Seconds since the voice was last heard."""
        return (self.end - self.voice_end) * FRAME_SECONDS

    @property
    def is_full(self) -> bool:
        return self.voice_end - self.start >= FULL_FRAMES

    def add(self, frame: Frame) -> None:
        if frame.voiced and self.voice_end > self.start:
            self._shorten_pause()
        self._frames.append(frame)
        if frame.voiced:
            self.voice_end = self.end

    def drop_before(self, position: int) -> None:
        del self._frames[: position - self.start]
        self.start = position

    def frames(self, start: int = 0, end: int | None = None) -> list[Frame]:
        """Those between two positions that are still in the window."""
        last = None if end is None else max(0, end - self.start)
        return self._frames[max(0, start - self.start) : last]

    def voiced(self, start: int = 0, end: int | None = None) -> list[Frame]:
        return [frame for frame in self.frames(start, end) if frame.voiced]

    def speech(self) -> list[Frame]:
        """The frames to decode: up to a little after the voice."""
        return self.frames(end=min(self.voice_end, self.start + FULL_FRAMES) + TAIL_FRAMES)

    def position_of(self, seconds: float) -> int:
        """The position in the window that is nearest to this time on the utterance's clock."""
        return min(max(frames_in(seconds), self.start), self.end - 1)

    def quietest(self, first: int, last: int) -> tuple[float, int]:
        """The level and the position of the quietest moment between two positions, inclusive."""
        return min(
            (fmean(frame.decibels for frame in self.frames(at - 1, at + 2)), at)
            for at in range(first, last + 1)
        )

    def longest_voice(self, start: int, end: int) -> tuple[int, int]:
        """The longest voiced run between two positions, or all of it if none is voiced."""
        runs = groupby(range(start, end), key=lambda at: self._frames[at - self.start].voiced)
        longest = max((list(run) for voiced, run in runs if voiced), key=len, default=None)
        return (longest[0], longest[-1] + 1) if longest else (start, end)

    def onsets(self, end: int) -> Iterator[tuple[int, int]]:
        """Each place before `end` where the voice starts after a gap.

        It is given as two positions: where to start decoding, and where the voice starts.
        """
        frames = self.frames(end=end)
        floor = max((frame.decibels for frame in frames), default=0) - BURST_GAP_DECIBELS
        at = gap = 0
        for voiced, run in groupby(frames, key=lambda f: f.voiced and f.decibels > floor):
            length = len(list(run))
            if voiced and (gap >= BURST_GAP_FRAMES or at == gap):
                lead = at if at == gap else min(gap - 1, frames_in(LEAD_SECONDS))
                yield self.start + at - lead, self.start + at
            at, gap = at + length, 0 if voiced else length

    def _shorten_pause(self) -> None:
        start = self.voice_end - self.start + TAIL_FRAMES
        middle = slice(start, max(start, len(self._frames) - PAUSE_END_FRAMES))
        if pause := self._frames[middle]:
            voice = median(frame.decibels for frame in self.voiced())
            self._frames[middle] = [f for f in pause if f.decibels > voice - PAUSE_DECIBELS]


def samples_of(frames: Sequence[Frame]) -> Samples:
    return np.concatenate([frame.samples for frame in frames])
