"""A stretch of speech between two clear pauses, transcribed again and again as it grows."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import fmean, median

import numpy as np

from models.whisper.transcript import WINDOW_SECONDS, Samples, Transcriber, Word
from voice.recognition.guards import (
    ends_sentence,
    is_all_from,
    is_invented,
    may_be_echo,
    without_overrun,
    without_tags,
)
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in

TAIL_FRAMES = frames_in(0.3)  # Decoded after the voice ends, for soft last sounds.
# Whisper takes a long pause for a full stop, so it gets only the tail and this much of the end.
PAUSE_END_FRAMES = frames_in(0.25)
PAUSE_DECIBELS = 15  # Below the voice. Anything louder may be a word that the detector missed.
# With less padding, Whisper misses the end and loops.
FULL_FRAMES = frames_in(WINDOW_SECONDS - 1.2)
KEPT_FRAMES = frames_in(4.5)  # The most that stays in the window when it slides.
LEAST_VOICED_FRAMES = frames_in(0.13)  # Less than any word.
# The prompt mends commands, but makes narration choppy, so longer speech is heard without it.
COMMAND_FRAMES = frames_in(2.5)
SKIPPED_FRAMES = frames_in(1.0)  # This much voice after the last word may hold more words.
SPARSE_LETTERS_PER_SECOND = 9  # Of voice. A transcript with more has left nothing out.
UNSETTLED_SECONDS = 1.0  # Words this near the end of the sound may still change.
OVERLAP_WORDS = 2  # Settled words that stay in the window, so that none is lost or doubled.
GAP_SECONDS = 0.2  # A silence between words in which it is safe to cut.
LEAD_SECONDS = 0.4  # Kept before the first word after a cut.

BURST_GAP_FRAMES = frames_in(0.15)  # Longer than the silence inside a consonant.
BURST_GAP_DECIBELS = 30  # Below the peak. The detector alone rides over a short breath.
LAGGING_FRAMES = frames_in(1.2)  # Of voice with no words: rough decoding has lost its way.


@dataclass(frozen=True)
class Placed(Word):
    """A word on the clock of its stretch."""

    decibels: float  # At its loudest.


@dataclass(frozen=True)
class Burst:
    """The end of a stretch, from one of its small gaps on."""

    start: int  # In frames of the window.
    samples: Samples
    voiced: list[Frame]
    before: list[Placed]  # The open words that came earlier,
    words: list[Placed]  # and its own.


class Stretch:
    """Holds one window of sound, which slides along long speech.

    The words are counted off from the start: those before `_first` have left the window, those
    before `_fixed` will not change, and those before `_taken` have been given out as phrases.
    Their times are seconds of kept sound since the stretch began: long pauses are shortened.
    """

    def __init__(self, lead_in: Iterable[Frame]) -> None:
        self._frames = list(lead_in)
        self._dropped = 0  # Frames that have left the window.
        self._voice_end = 0  # The frame after the last voiced one, counted from the very start.
        self._decoded = 0  # The frame after the last decoded one, likewise.
        self._careful = 0  # The same for the last decoding that was not rough.
        self._words: list[Placed] = []
        self._first = self._fixed = self._taken = 0
        self.is_prompted = False  # The latest decoding had the prompt.
        self.looped = False  # The latest decoding was cut off.
        self.is_rough = False  # It was good only for a preview.
        self.is_looked_over = False  # It has been searched for a misheard command.

    def add(self, frame: Frame) -> None:
        if frame.voiced and self._voice_end > self._dropped:
            self._shorten_pause()
        self._frames.append(frame)
        if frame.voiced:
            self._voice_end = self._dropped + len(self._frames)

    @property
    def words(self) -> list[Placed]:
        """The spoken words that have not been taken."""
        return without_tags(self._words[self._taken :])

    @property
    def silence(self) -> float:
        """Seconds since the voice was last heard."""
        return (self._dropped + len(self._frames) - self._voice_end) * FRAME_SECONDS

    @property
    def unheard(self) -> float:
        """Seconds from the end of the latest decoding to a little after the end of the voice."""
        if self._decoded > self._voice_end:
            return 0.0
        return (self._voice_end + 1 - self._decoded) * FRAME_SECONDS

    @property
    def is_full(self) -> bool:
        return self._voice_end - self._dropped >= FULL_FRAMES

    @property
    def is_lagging(self) -> bool:
        """Much has been said since the last word that was written, and only roughly decoded."""
        words = self.words
        written = max(frames_in(words[-1].end) if words else 0, self._careful, self._dropped)
        frames = self._frames[written - self._dropped : self._decoded - self._dropped]
        return sum(frame.voiced for frame in frames) >= LAGGING_FRAMES

    @property
    def may_be_command(self) -> bool:
        is_brief = sum(frame.voiced for frame in self._frames) <= COMMAND_FRAMES
        return is_brief and self._fixed == self._first

    def clock(self, seconds: float) -> float:
        """A word's time on the clock of the source."""
        index = self._index(seconds)
        return self._frames[index].at + seconds - (self._dropped + index) * FRAME_SECONDS

    def decode(
        self, transcriber: Transcriber, lang: str, prompt: str, *, rough: bool = False
    ) -> None:
        end = self._voice_end - self._dropped + TAIL_FRAMES
        frames = self._frames[: max(0, min(end, FULL_FRAMES + TAIL_FRAMES))]
        self._decoded = self._dropped + len(frames)
        self.is_rough, self.is_looked_over = rough, False
        if not rough:
            self._careful = self._decoded
        voiced = [frame for frame in frames if frame.voiced]
        if len(voiced) < LEAST_VOICED_FRAMES:
            return
        transcribe = functools.partial(
            transcriber.transcribe,
            np.concatenate([frame.samples for frame in frames]),
            lang,
            fixed=self._words[self._first : self._fixed],
            draft=self._words[self._fixed :],
            rough=rough,
        )
        self.is_prompted = bool(prompt) and self.may_be_command
        transcript = transcribe(prompt=prompt if self.is_prompted else "")
        invented = is_invented(transcript, voiced)
        if self.is_prompted and rough:  # A real command is decoded with care at its pause.
            invented = invented or is_all_from(prompt, without_tags(transcript.words))
        elif self.is_prompted and not invented and may_be_echo(transcript, prompt):
            transcript = transcribe(prompt="")
            invented = is_invented(transcript, voiced)
        self.looped = transcript.looped
        if invented:
            del self._words[self._fixed :]
        else:
            spoken = without_overrun(transcript.words, len(frames) * FRAME_SECONDS)
            words = transcript.words[: max(len(spoken), self._fixed - self._first)]
            self._words[self._first :] = map(self._placed, words)

    def last_bursts(self) -> Iterator[Burst]:
        """The endings that are brief enough to be a command, the longest first."""
        frames, words = self._frames[: max(0, self._decoded - self._dropped)], self.words
        given = self._words[self._taken - 1].end if self._taken else 0.0
        floor = max((frame.decibels for frame in frames), default=0) - BURST_GAP_DECIBELS
        at = gap = 0
        for voiced, run in groupby(frames, key=lambda f: f.voiced and f.decibels > floor):
            length = len(list(run))
            if voiced and (gap >= BURST_GAP_FRAMES or at == gap):
                start = 0 if at == gap else at - min(gap - 1, frames_in(LEAD_SECONDS))
                own = [frame for frame in frames[start:] if frame.voiced]
                time = (self._dropped + at) * FRAME_SECONDS
                count = sum((word.start + word.end) / 2 < time - 0.1 for word in words)
                if LEAST_VOICED_FRAMES <= len(own) <= COMMAND_FRAMES and time >= given - 0.1:
                    samples = np.concatenate([frame.samples for frame in frames[start:]])
                    yield Burst(start, samples, own, words[:count], words[count:])
            at, gap = at + length, 0 if voiced else length

    def rewrite(self, burst: Burst, words: Sequence[Word]) -> None:
        """Put these words in the burst's place, as a sentence of their own."""
        index = self._words.index(burst.before[-1]) + 1 if burst.before else self._taken
        del self._words[index:]
        if burst.before and not ends_sentence(last := self._words[-1]):
            self._words[-1] = replace(last, text=last.text.rstrip(",;:") + ".")
        shift = burst.start * FRAME_SECONDS
        shifted = (replace(word, start=word.start + shift, end=word.end + shift) for word in words)
        self._words += map(self._placed, shifted)
        self._first, self._fixed = min(self._first, index), min(self._fixed, index)
        self.is_prompted = True

    def take(self, last: Placed) -> None:
        """Give out the words up to this one: they are final."""
        self._taken = self._words.index(last, self._taken) + 1
        self._fixed = max(self._fixed, self._taken)
        # Whisper likes to stop after a full stop, so what follows is better heard on its own.
        if self._first < self._taken < len(self._words) and self._gap(self._taken) >= GAP_SECONDS:
            self._cut_before(self._taken)

    def reconsider(self) -> None:
        """Ask for another decoding if what is left was heard as narration, but may be a command."""
        if not self.is_prompted and self.words and self.may_be_command:
            self._decoded = self._dropped

    def skip_to_unwritten(self) -> bool:
        """If Whisper stopped well before the voice did, keep only what it left, and say so."""
        letters = sum(len(word.text) for word in self._words[self._first :])
        voiced_seconds = sum(frame.voiced for frame in self._frames) * FRAME_SECONDS
        if not 0 < letters < SPARSE_LETTERS_PER_SECOND * voiced_seconds:
            return False
        end = self._index(self._words[-1].end)
        if sum(frame.voiced for frame in self._frames[end:]) < SKIPPED_FRAMES:
            return False
        self._fixed = len(self._words)
        self._drop(end, len(self._words))
        self._decoded = self._dropped
        return True

    def slide(self) -> None:
        """Make room in the window, by settling its early words and dropping their sound."""
        earliest = (self._decoded - KEPT_FRAMES) * FRAME_SECONDS
        latest = self._decoded * FRAME_SECONDS - UNSETTLED_SECONDS
        words = self._words
        choices = [
            index
            for index in range(self._first + 1, len(words) - OVERLAP_WORDS + 1)
            if words[index].start >= earliest and words[index + OVERLAP_WORDS - 1].end <= latest
        ]
        if choices:
            index = max(choices, key=lambda at: (self._gap(at), -self._quietest_before(at)[0]))
            self._fixed = max(self._fixed, index + OVERLAP_WORDS)
            self._cut_before(index)
            return
        # The late part has hardly any words: it is noise, or the decoder stopped short of it.
        late = (at for at in range(self._first, len(words)) if words[at].end > latest)
        index = next(late, len(words))
        start = words[index].start if index < len(words) else words[-1].end if words else 0
        self._fixed = max(self._fixed, index)
        self._drop(self._index(max(start - GAP_SECONDS, earliest)), index)

    def _shorten_pause(self) -> None:
        start = self._voice_end - self._dropped + TAIL_FRAMES
        middle = slice(start, max(start, len(self._frames) - PAUSE_END_FRAMES))
        if pause := self._frames[middle]:
            voice = median(frame.decibels for frame in self._frames if frame.voiced)
            self._frames[middle] = [f for f in pause if f.decibels > voice - PAUSE_DECIBELS]

    def _gap(self, index: int) -> float:
        return round(self._words[index].start - self._words[index - 1].end, 1)

    def _quietest_before(self, index: int) -> tuple[float, int]:
        """The level and the place of the quietest frame between this word and the one before."""
        start = self._words[index].start
        first = self._index(max(self._words[index - 1].end, start - LEAD_SECONDS) - 0.1)
        last = self._index(start - 0.1 if self._gap(index) else start + 0.05)
        return min(
            (fmean(frame.decibels for frame in self._frames[max(0, at - 1) : at + 2]), at)
            for at in range(min(first, last), last + 1)
        )

    def _cut_before(self, index: int) -> None:
        self._drop(self._quietest_before(index)[1], index)

    def _drop(self, frames: int, first_word: int) -> None:
        del self._frames[:frames]
        self._dropped += frames
        gone = min(first_word, self._taken)
        del self._words[:gone]
        self._first = first_word - gone
        self._fixed -= gone
        self._taken -= gone

    def _index(self, seconds: float) -> int:
        """The frame of the window that is nearest to this time."""
        return min(max(round(seconds / FRAME_SECONDS) - self._dropped, 0), len(self._frames) - 1)

    def _placed(self, word: Word) -> Placed:
        """The word on the stretch's clock, without the silence that alignment adds to it."""
        start, end = frames_in(word.start), min(frames_in(word.end), len(self._frames))
        runs = groupby(range(start, end), key=lambda at: self._frames[at].voiced)
        if longest := max((list(run) for voiced, run in runs if voiced), key=len, default=None):
            start, end = longest[0], longest[-1] + 1
        own = self._frames[min(start, len(self._frames) - 1) : max(end, start + 1)]
        return Placed(
            word.text,
            word.tokens,
            (self._dropped + start) * FRAME_SECONDS,
            (self._dropped + end) * FRAME_SECONDS,
            word.logprob,
            max(frame.decibels for frame in own),
        )
