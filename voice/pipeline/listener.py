"""Turns the frames of one source into previews, phrases, mentions and commands."""

import math
import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from models.whisper.transcript import Transcriber
from voice.events import Commanded, Match, Mention, Phrase, Preview, Withdrawn
from voice.phrases.boundaries import first_phrase, forced_end, sounds_finished, text_of
from voice.phrases.loudness import Voices
from voice.pipeline.mentions import Mentions
from voice.pipeline.understanding import Understanding
from voice.recognition.command_rescoring import look_again
from voice.recognition.guards import confidence
from voice.recognition.utterance import Placed, Stretch
from voice.sound.frames import Frame, frames_in

Spoken: TypeAlias = Preview | Phrase | Mention | Withdrawn | Commanded

LEAD_IN_SECONDS = 0.6  # The detector is late, and the first syllable must not be lost.

# What a silence means, by its length.
BREATH_SECONDS = 0.15  # The last word is whole, so this is the best moment to decode.
REST_SECONDS = 0.35  # There is time to go over rough words with care.
COMMAND_PAUSE_SECONDS = 0.5  # A command is complete.
OVERDUE_SECONDS = 1.1  # The words are decoded, however much sound is waiting.
REMARK_PAUSE_SECONDS = 1.45  # A few words that end like a sentence are an answer or a title.
# Whisper puts a full stop wherever the sound ends. Only the words after a shorter pause than this
# tell a hesitation from the end of a sentence.
CLEAR_PAUSE_SECONDS = 1.9

FIRST_PREVIEW_SECONDS = 0.7  # Short commands are over by then, and need only one decoding.
PREVIEW_SECONDS = 0.25  # The least new sound that is worth another.
LONGEST_COMMAND_SECONDS = 3.5  # With previews off, only such speech is decoded at a short pause.
SETTLING_WORDS = 4  # A full stop is believed once this many words follow it.
COMMAND_SETTLING_WORDS = 2  # A command cannot wait so long.
CLIPPED_LOGPROB = -0.7  # A last word below this is probably a guess at half a word.
DOUBTFUL_LOGPROB = -0.6


class Listener:
    """It has no clock and no thread: the same calls give the same events.

    Give it every frame with `hear`, which decodes only when it must. When no frame is waiting,
    call `catch_up`. So a slow machine skips previews, and never sound.
    """

    def __init__(
        self,
        transcriber: Transcriber,
        understanding: Understanding,
        *,
        previews: bool = True,
        threshold: float | None = None,
    ) -> None:
        self.understanding = understanding
        self._transcriber = transcriber
        self._previews = previews
        self._mentions = Mentions(only=threshold)
        self._lead_in: deque[Frame] = deque(maxlen=frames_in(LEAD_IN_SECONDS))
        self._stretch: Stretch | None = None
        self._phrase, self._next_phrase = _new_id(), _new_id()
        self._shown = ""
        self._holds_command = False
        self._voices = Voices()
        self._onset = self._now = -math.inf

    def hear(self, frame: Frame) -> Iterator[Spoken]:
        self._now = frame.at
        if self._stretch is None:
            if not frame.voiced:
                self._lead_in.append(frame)
                return
            self._stretch, self._onset = Stretch(self._lead_in), frame.at
            self._lead_in.clear()
        stretch = self._stretch
        if not frame.voiced and stretch.silence:
            self._lead_in.append(frame)
        else:
            self._lead_in.clear()
        stretch.add(frame)
        if stretch.is_full:
            yield from self._decode(stretch)
            if stretch.is_full and not stretch.skip_to_unwritten():
                stretch.slide()
        elif _is_unsettled(stretch) and stretch.silence >= OVERDUE_SECONDS:
            yield from self._decode(stretch)
        if self._is_over(stretch):
            yield from self.finish()

    def catch_up(self) -> Iterator[Spoken]:
        """Decode the latest sound, if now is a good moment."""
        stretch = self._stretch
        if stretch is None or not self._is_due(stretch):
            return
        is_resting = stretch.silence >= (BREATH_SECONDS if stretch.may_be_command else REST_SECONDS)
        yield from self._decode(stretch, rough=not (is_resting or stretch.is_lagging))
        if self._is_over(stretch):
            yield from self.finish()

    def finish(self) -> Iterator[Spoken]:
        """The speech is over: make all its words final."""
        stretch, self._stretch = self._stretch, None
        if stretch is None:
            return
        if _is_unsettled(stretch):
            self._transcribe(stretch)
        if stretch.skip_to_unwritten():
            self._transcribe(stretch)
        look_again(stretch, self._transcriber, self.understanding)
        while words := stretch.words:
            yield from self._close(stretch, first_phrase(words, self.understanding.read))
            if stretch.unheard:
                self._transcribe(stretch)
                look_again(stretch, self._transcriber, self.understanding)
        yield from self._mentions.final(self._phrase, (), self._now)
        if self._shown:
            yield Preview(self._phrase, "", self._onset, self._now)
            self._begin_phrase()
        self._holds_command = False

    def _is_due(self, stretch: Stretch) -> bool:
        if not self._previews:
            is_brief = self._now - self._onset < LONGEST_COMMAND_SECONDS
            return is_brief and stretch.unheard > 0 and stretch.silence >= COMMAND_PAUSE_SECONDS
        if stretch.silence >= REST_SECONDS:
            return _is_unsettled(stretch)
        if stretch.silence:
            return stretch.unheard > 0 and stretch.silence >= BREATH_SECONDS
        has_begun = self._now - self._onset >= FIRST_PREVIEW_SECONDS
        return has_begun and stretch.unheard >= PREVIEW_SECONDS

    def _is_over(self, stretch: Stretch) -> bool:
        if _is_unsettled(stretch) or stretch.silence < COMMAND_PAUSE_SECONDS:
            return False
        words = stretch.words
        if self._holds_command or not words or stretch.silence >= CLEAR_PAUSE_SECONDS:
            return True
        is_remark = stretch.may_be_command and sounds_finished(words)
        return is_remark and stretch.silence >= REMARK_PAUSE_SECONDS

    def _transcribe(self, stretch: Stretch, *, rough: bool = False) -> None:
        table = self.understanding
        stretch.decode(self._transcriber, table.lang, table.prompt, rough=rough)

    def _decode(self, stretch: Stretch, *, rough: bool = False) -> Iterator[Spoken]:
        self._transcribe(stretch, rough=rough)
        if rough and self._first_end(stretch):
            yield from self._preview(stretch)  # Its mentions need not wait for the final text.
            self._transcribe(stretch)
        if not stretch.is_rough and stretch.silence >= BREATH_SECONDS:
            look_again(stretch, self._transcriber, self.understanding)
        while length := self._first_end(stretch):
            is_cut_short = length < first_phrase(stretch.words, self.understanding.read)
            yield from self._close(stretch, length, cut_short=is_cut_short)
        words = stretch.words
        self._holds_command = bool(words and self.understanding.read(text_of(words)).commands)
        if self._previews:
            yield from self._preview(stretch)

    def _first_end(self, stretch: Stretch) -> int:
        """How many words make a phrase that is over, though the speech is not; 0 if none do."""
        words = stretch.words
        length = first_phrase(words, self.understanding.read)
        if self.understanding.read(text_of(words)).commands:
            settling = 1 if stretch.silence >= BREATH_SECONDS else COMMAND_SETTLING_WORDS
        elif stretch.is_prompted:  # The prompt chops narration into false sentences.
            return 0
        else:
            settling = SETTLING_WORDS
        return length if len(words) - length >= settling else forced_end(words)

    def _preview(self, stretch: Stretch) -> Iterator[Spoken]:
        words, speaking = stretch.words, not stretch.silence
        if words and speaking and words[-1].logprob < CLIPPED_LOGPROB:
            words = words[:-1]
        text = text_of(words).rstrip(".") if speaking else text_of(words)
        if text != self._shown:
            self._shown = text
            start = stretch.clock(words[0].start) if words else self._onset
            yield Preview(self._phrase, text, start, self._now, self._is_doubtful(stretch, words))
        length = first_phrase(words, self.understanding.read)
        own, following = self._matches(words[:length]), self._matches(words[length:])
        phrases = {self._phrase: own, self._next_phrase: following}
        yield from self._mentions.preview(phrases, self._now)

    def _close(self, stretch: Stretch, length: int, *, cut_short: bool = False) -> Iterator[Spoken]:
        words, following = stretch.words[:length], stretch.words[length:]
        phrase, text = self._phrase, text_of(words)
        start, end = stretch.clock(words[0].start), stretch.clock(words[-1].end)
        reading = self.understanding.read(text)
        doubtful = cut_short or self._is_doubtful(stretch, words)
        self._voices.note(words, self._now)
        stretch.take(words[-1])
        if not self.understanding.read(text_of(following)).commands:
            stretch.reconsider()
        self._begin_phrase()

        yield from self._mentions.final(phrase, self._matches(words), end, self._matches(following))
        yield Phrase(phrase, text, start, end, reading.narration, doubtful)
        for command in reading.commands:
            yield Commanded(phrase, command, end)

    def _begin_phrase(self) -> None:
        self._phrase, self._next_phrase, self._shown = self._next_phrase, _new_id(), ""

    def _matches(self, words: list[Placed]) -> Sequence[Match]:
        narration = self.understanding.read(text_of(words)).narration if words else ""
        return self.understanding.match(narration) if narration else ()

    def _is_doubtful(self, stretch: Stretch, words: list[Placed]) -> bool:
        return bool(words) and (
            stretch.looped
            or confidence(words) < DOUBTFUL_LOGPROB
            or self._voices.may_be_others(words, self._now)
        )


def _is_unsettled(stretch: Stretch) -> bool:
    return stretch.unheard > 0 or stretch.is_rough


def _new_id() -> str:
    return secrets.token_hex(6)
