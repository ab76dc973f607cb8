"""Spots a shouted command under another voice, where the transcript holds only one of the two.

The decoder is asked how well each shout fits each short span of the sound that is already encoded.
Most spans are ruled out by the shout's first token alone. The rest are scored whole, with the shout
as the prompt and with no prompt. Both scores are compared with those for no sound at all, which
differ with the word and the model.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.fuzz import ratio

from models.whisper.transcript import Fit, Probe, Transcriber
from voice.reading import Reading
from voice.recognition.audio_window import AudioWindow, samples_of
from voice.recognition.word_history import UtteranceWord
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in
from voice.text.words import folded_words
from voice.timed_words import TimedWord, text_of

SPAN_FRAMES = frames_in(1.5)
HOP_FRAMES = frames_in(0.6)  # So a shout of up to 0.9 s lies whole in some span.
SPANS_AT_ONCE = 2  # In mid-speech. A pass of the decoder costs more than a span does.
LEAST_VOICED_FRAMES = frames_in(0.25)
LEAST_PROMPTED_LOGPROB = -2.8
LEAST_GAIN = 8.0  # Of the two margins together, over those for no sound.
NEAR_SECONDS = 0.3  # The error of two rough times.
INTRUDING_LOGPROB = -0.5  # A written word below this does not belong to the sentence around it.
ALIKE_PERCENT = 70  # A written word with this much of the shout's letters sounds like it.
SHOUT_FRAMES = frames_in(0.7)
PLACING_FRAMES = frames_in(0.2)  # The step at which a shout's place in its span is searched for.


@dataclass(frozen=True)
class _Candidate:
    text: str
    span: range  # Positions in the utterance.


class ShoutSpotter:
    """Searches each part of one utterance once."""

    def __init__(self) -> None:
        self.pending: list[TimedWord] = []  # Spotted, and not given out yet.
        self._searched = 0  # The position at which the latest span ended.
        self._found = 0  # The position at which the latest shout ended,
        self._latest = ""  # and its text.

    def search(
        self,
        window: AudioWindow,
        transcriber: Transcriber,
        lang: str,
        shouts: Sequence[str],
        *,
        to_the_end: bool,
    ) -> None:
        """Add the shouts in the sound that was just decoded to those that are pending."""
        search = _Search(window.speech(), window.start, transcriber, lang)
        spans = self._new_spans(window, window.start + len(search.frames), to_the_end=to_the_end)
        for candidate in search.confirmed(list(search.candidates(shouts, spans))):
            if self._holds_latest(candidate):
                continue
            place, logprob = search.place(candidate)
            if place.start >= self._found:
                self._found, self._latest = place.stop, candidate.text
                frames = window.frames(place.start, place.stop)
                self.pending.append(_word(candidate.text, frames, logprob))

    def drop_written(self, words: Sequence[UtteranceWord], read: Callable[[str], Reading]) -> None:
        """Forget the shouts that the transcript holds too."""
        self.pending = [
            shout
            for shout in self.pending
            if not _is_written(shout, [w.timed for w in words], read)
        ]

    def _holds_latest(self, candidate: _Candidate) -> bool:
        """A drawn-out shout outlasts its place, and also fits a span that holds only its end."""
        margin = SHOUT_FRAMES if candidate.text == self._latest else -SHOUT_FRAMES
        return candidate.span.start < self._found + margin

    def _new_spans(self, window: AudioWindow, end: int, *, to_the_end: bool) -> list[range]:
        first = max(self._searched + HOP_FRAMES, window.start + SPAN_FRAMES)
        ends = list(range(first, end + 1, HOP_FRAMES))
        if to_the_end and max([self._searched, *ends]) < min(end, window.voice_end):
            ends.append(end)
        if not to_the_end and len(ends) < SPANS_AT_ONCE:
            return []
        self._searched = max([self._searched, *ends])
        spans = (range(max(window.start, stop - SPAN_FRAMES), stop) for stop in ends)
        return [s for s in spans if len(window.voiced(s.start, s.stop)) >= LEAST_VOICED_FRAMES]


@dataclass(frozen=True)
class _Search:
    """Questions to the decoder about one window."""

    frames: list[Frame]
    origin: int
    transcriber: Transcriber
    lang: str

    def candidates(self, shouts: Sequence[str], spans: Sequence[range]) -> Iterator[_Candidate]:
        asked = [_Candidate(text, span) for span in spans for text in shouts]
        probes = [self._probe(each.text, each.span, prompt=each.text) for each in asked]
        fits = self._score([replace(probe, tokens=1) for probe in probes])
        for each, fit in zip(asked, fits, strict=True):
            if fit.logprob > LEAST_PROMPTED_LOGPROB:
                yield each

    def confirmed(self, candidates: Sequence[_Candidate]) -> Iterator[_Candidate]:
        nowhere = range(self.origin, self.origin)
        asked = [
            [
                self._probe(each.text, span, prompt)
                for span in (each.span, nowhere)
                for prompt in (each.text, "")
            ]
            for each in candidates
        ]
        probes = list(dict.fromkeys(probe for four in asked for probe in four))
        fits = dict(zip(probes, self._score(probes), strict=True))
        for each, four in zip(candidates, asked, strict=True):
            prompted, plain, *silent = (fits[probe] for probe in four)
            gain = prompted.margin + plain.margin - sum(fit.margin for fit in silent)
            if prompted.logprob > LEAST_PROMPTED_LOGPROB and gain >= LEAST_GAIN:
                yield each

    def place(self, candidate: _Candidate) -> tuple[range, float]:
        """Where the shout fits best, and its log probability there."""
        span, text = candidate.span, candidate.text
        last = max(span.start, span.stop - SHOUT_FRAMES)
        starts = range(span.start, last + 1, PLACING_FRAMES)
        places = [range(start, min(start + SHOUT_FRAMES, span.stop)) for start in starts]
        fits = self._score([self._probe(text, place, prompt=text) for place in places])
        place, fit = max(zip(places, fits, strict=True), key=lambda each: each[1].margin)
        return place, fit.logprob

    def _probe(self, text: str, span: range, prompt: str = "") -> Probe:
        start, end = ((at - self.origin) * FRAME_SECONDS for at in (span.start, span.stop))
        return Probe(text.rstrip("!."), start, end, prompt)

    def _score(self, probes: Sequence[Probe]) -> list[Fit]:
        return self.transcriber.score(samples_of(self.frames), self.lang, probes) if probes else []


def _word(text: str, frames: Sequence[Frame], logprob: float) -> TimedWord:
    own = [frame for frame in frames if frame.voiced] or frames
    decibels = max(frame.decibels for frame in own)
    return TimedWord(text, own[0].at, own[-1].at + FRAME_SECONDS, logprob, 1, decibels)


def _is_written(
    shout: TimedWord, words: Sequence[TimedWord], read: Callable[[str], Reading]
) -> bool:
    """Whether the transcript has a command like the shout at its time, or explains its sound."""
    start, end = shout.start - NEAR_SECONDS, shout.end + NEAR_SECONDS
    near = [word for word in words if word.end > start and word.start < end]
    stem = folded_words(shout.text)[0]
    for word in near:
        parts = folded_words(word.text)
        belongs = word.logprob >= INTRUDING_LOGPROB
        breaks_in = parts == (stem,) and not belongs and len(words) > 1
        if not breaks_in and any(part.startswith(stem) for part in parts):
            return True
        if belongs and len(words) > 1 and any(ratio(stem, part) >= ALIKE_PERCENT for part in parts):
            return True
    meant = {command.command for command in read(shout.text).commands}
    return any(command.command in meant for command in read(text_of(near)).commands)
