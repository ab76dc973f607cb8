"""Turns the frames of one source into previews, phrases, mentions and commands."""

import math
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias, TypeVar

from voice.events import Commanded, Mention, Phrase, Preview, Reaction, Withdrawn
from voice.phrases.boundaries import completed_phrase, first_phrase, is_over
from voice.phrases.loudness import Loudness
from voice.pipeline.mentions import Mentions
from voice.pipeline.understanding import Understanding
from voice.reading import Match
from voice.recognition.recogniser import Recogniser
from voice.sound.frames import Frame
from voice.speakers.guess import Guess
from voice.speakers.tracker import SpeakerTracker
from voice.timed_words import TimedWord, mean_logprob, text_of

Spoken: TypeAlias = Preview | Phrase | Mention | Withdrawn | Commanded | Reaction
Said = TypeVar("Said", Preview, Phrase, Mention, Commanded)

CLIPPED_LOGPROB = -0.7  # A last word below this is probably a guess at half a word.
DOUBTFUL_LOGPROB = -0.6


class Listener:
    """It has no clock and no thread: the same calls give the same events.

    Give it every frame with `hear`, which decodes only when it must. When no frame is waiting,
    call `catch_up`. So a slow machine skips previews, and never sound.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        understanding: Understanding,
        *,
        threshold: float | None = None,
        speakers: SpeakerTracker | None = None,
    ) -> None:
        self.speakers = speakers  # Another thread may set it. With None, no speaker is named.
        self._recogniser = recogniser
        self._understanding = understanding
        self._mentions = Mentions(only=threshold)
        self._loudness = Loudness()
        self._phrase, self._next_phrase = _new_id(), _new_id()
        self._shown: Preview | None = None  # The latest preview of the open phrase.
        self._shouted: TimedWord | None = None  # The latest shout over other words.
        self._now = -math.inf

    @property
    def understanding(self) -> Understanding:
        return self._understanding

    @understanding.setter
    def understanding(self, understanding: Understanding) -> None:
        self._understanding = self._recogniser.hints = understanding

    def hear(self, frame: Frame) -> Iterator[Spoken]:
        self._now = frame.at
        if speakers := self.speakers:
            speakers.hear(frame)
        for _ in self._recogniser.hear(frame):
            yield from self._update()
        yield from self._finish_if_over()

    def catch_up(self) -> Iterator[Spoken]:
        """Decode the latest sound, if now is a good moment."""
        for _ in self._recogniser.catch_up():
            yield from self._update()
        yield from self._finish_if_over()
        yield from self._recogniser.reactions()

    def finish(self) -> Iterator[Spoken]:
        """The speech is over: make all its words final."""
        for hypothesis in self._recogniser.finish():
            yield from self._close(self._first_phrase(hypothesis.words))
        yield from self._shouts()
        yield from self._mentions.final(self._phrase, (), self._now)
        if self._shown and self._shown.text:
            yield replace(self._shown, text="", end=self._now, doubtful=False)
            self._begin_phrase()

    def _finish_if_over(self) -> Iterator[Spoken]:
        recogniser = self._recogniser
        if not (recogniser.silence and recogniser.is_up_to_date):
            return
        if is_over(recogniser.hypothesis, recogniser.silence, self.understanding.read):
            yield from self.finish()

    def _update(self) -> Iterator[Spoken]:
        """Close the phrases that the latest words complete, and show the rest."""
        recogniser = self._recogniser
        if not recogniser.hypothesis.is_final and self._completed():
            yield from self._preview()  # Its mentions need not wait for the final text.
            recogniser.finalise()
        while length := self._completed():
            whole = self._first_phrase(recogniser.hypothesis.words)
            yield from self._close(length, cut_short=length < whole)
        if recogniser.previews:
            yield from self._preview()
        yield from self._shouts()

    def _shouts(self) -> Iterator[Spoken]:
        """A shout over other words is a phrase of its own."""
        for shout in self._recogniser.shouts():
            phrase, speakers = _new_id(), self.speakers
            guess = speakers.close_overlapping(phrase, [shout]) if speakers else Guess()
            yield from self._phrase_events(phrase, [shout], guess, doubtful=True)
            self._shouted = shout

    def _completed(self) -> int:
        heard, silence = self._recogniser.hypothesis, self._recogniser.silence
        own, _ = self._run_at(heard.words, 0)
        return completed_phrase(heard, len(own), silence, self.understanding.read)

    def _first_phrase(self, words: Sequence[TimedWord]) -> int:
        return first_phrase(self._run_at(words, 0)[0], self.understanding.read)

    def _run_at(self, words: Sequence[TimedWord], index: int) -> tuple[Sequence[TimedWord], Guess]:
        """The words from this one up to the next change of speaker, and whose they are."""
        end, speakers = 0, self.speakers
        for run in speakers.runs(words) if speakers else ():
            end += run.length
            if end > index:
                return words[index:end], run.guess
        return words[index:], Guess()

    def _preview(self) -> Iterator[Spoken]:
        heard, speaking = self._recogniser.hypothesis.words, not self._recogniser.silence
        if heard and speaking and heard[-1].logprob < CLIPPED_LOGPROB:
            heard = heard[:-1]
        words, guess = self._run_at(heard, 0)
        text = text_of(words).rstrip(".") if speaking else text_of(words)
        shown = self._shown or Preview(self._phrase, "", self._now, self._now)
        if text != shown.text or (text and guess != Guess(shown.speaker, shown.ruled_out)):
            start = words[0].start if words else shown.start
            preview = Preview(self._phrase, text, start, self._now, self._is_doubtful(words))
            self._shown = _said_by(guess, preview)
            yield self._shown
        length = first_phrase(words, self.understanding.read)
        following, next_guess = self._run_at(heard, length)
        own = self._matches(words[:length])
        phrases = {self._phrase: own, self._next_phrase: self._matches(following)}
        for event in self._mentions.preview(phrases, self._now):
            if isinstance(event, Mention):
                event = _said_by(guess if event.match in own else next_guess, event)
            yield event

    def _close(self, length: int, *, cut_short: bool = False) -> Iterator[Spoken]:
        heard, speakers = self._recogniser.hypothesis.words, self.speakers
        words, (following, _) = heard[:length], self._run_at(heard, length)
        phrase, doubtful = self._phrase, cut_short or self._is_doubtful(words)
        guess = speakers.close(phrase, words) if speakers else Guess()
        self._loudness.note(words, self._now)
        self._recogniser.commit(length)
        self._begin_phrase()

        matches, later = self._matches(words), self._matches(following)
        for event in self._mentions.final(phrase, matches, words[-1].end, later):
            yield _said_by(guess, event) if isinstance(event, Mention) else event
        yield from self._phrase_events(phrase, words, guess, doubtful=doubtful)

    def _phrase_events(
        self, phrase: str, words: Sequence[TimedWord], guess: Guess, *, doubtful: bool
    ) -> Iterator[Phrase | Commanded]:
        text, start, end = text_of(words), words[0].start, words[-1].end
        reading = self.understanding.read_final(text)
        # A later transcript may have found the latest shout too.
        shouted = self._shouted
        is_shouted = shouted and shouted.start < end and start < shouted.end
        given = self.understanding.read(shouted.text).commands if shouted and is_shouted else ()
        commands = [command for command in reading.commands if command not in given]
        confidence = round(math.exp(mean_logprob(words)), 2)
        yield _said_by(
            guess, Phrase(phrase, text, start, end, reading.narration, doubtful, confidence)
        )
        for command in commands:
            yield _said_by(guess, Commanded(phrase, command, end, start))

    def _begin_phrase(self) -> None:
        self._phrase, self._next_phrase, self._shown = self._next_phrase, _new_id(), None

    def _matches(self, words: Sequence[TimedWord]) -> Sequence[Match]:
        narration = self.understanding.read(text_of(words)).narration if words else ""
        return self.understanding.match(narration) if narration else ()

    def _is_doubtful(self, words: Sequence[TimedWord]) -> bool:
        return bool(words) and (
            self._recogniser.hypothesis.is_garbled
            or mean_logprob(words) < DOUBTFUL_LOGPROB
            or self._loudness.may_be_others(words, self._now)
        )


def _said_by(guess: Guess, event: Said) -> Said:
    return replace(event, speaker=guess.speaker, ruled_out=guess.ruled_out)


def _new_id() -> str:
    return secrets.token_hex(6)
