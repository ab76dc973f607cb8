"""Decodes the speech between two clear pauses again and again, as it grows."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from models.whisper.transcript import Samples, Transcriber, Transcript, Word
from voice.languages import folder_of, read_toml
from voice.recognition.audio_window import LEAD_SECONDS, AudioWindow, samples_of
from voice.recognition.guards import (
    is_all_from,
    is_invented,
    may_be_echo,
    needs_style,
    without_overrun,
    without_tags,
)
from voice.recognition.shouts import ShoutSpotter
from voice.recognition.skipped_speech import SkippedSpeech, Transcribe
from voice.recognition.word_history import UtteranceWord, WordHistory
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in

KEPT_FRAMES = frames_in(4.5)  # The most that stays in the window when it slides.
LEAST_VOICED_FRAMES = frames_in(0.13)  # Less than any word.
# The prompt mends commands, but makes narration choppy, so longer speech is decoded without it.
COMMAND_FRAMES = frames_in(2.5)
SKIPPED_FRAMES = frames_in(1.0)  # This much voice after the last word may hold more words.
SPARSE_LETTERS_PER_SECOND = 9  # Above this many letters per second of voice, no word was skipped.
UNSETTLED_SECONDS = 1.0  # Words this near the end of the sound may still change.
OVERLAP_WORDS = 2  # Fixed words that stay in the window, so that none is lost or doubled.
GAP_SECONDS = 0.2  # A silence between words in which it is safe to cut.
LONE_SHOUT_FRAMES = frames_in(1.2)  # With no more voice than this, a shout was all that was said.
LEAST_STYLED_SHARE = 0.85  # With fewer of the words than this, the style prompt did harm.
LAGGING_FRAMES = frames_in(1.2)  # After this much voice with no words, a rough pass has stalled.


@dataclass(frozen=True)
class Burst:
    """The end of an utterance, from one of its small gaps on."""

    start: int  # Its position in the utterance.
    samples: Samples
    voiced: list[Frame]
    before: list[UtteranceWord]  # The open words that came earlier.
    words: list[UtteranceWord]  # Its own.


class Utterance:
    """Chooses what Whisper is given, what of its answer is kept, and where the window is cut."""

    def __init__(self, lead_in: Iterable[Frame]) -> None:
        self.window = AudioWindow(lead_in)
        self.words = WordHistory()
        self._skipped = SkippedSpeech()
        self.spotter = ShoutSpotter()
        self.bursts_without_command: set[tuple[float, float]] = set()  # By their times.
        self._needs_style = False
        self._decoded = 0  # The position after the last decoded frame.
        self._decoded_in_full = 0  # The same for the last decoding that was not rough.
        # Of the latest decoding:
        self.is_prompted = False
        self.looped = False
        self.is_rough = False
        self.is_rescored = False  # It has been searched for a misheard command.
        self._shout_search: Callable[[], None] | None = None  # None when it has been done.

    @property
    def undecoded(self) -> float:
        """Seconds from the end of the latest decoding to a little after the end of the voice."""
        return max(0, self.window.voice_end + 1 - self._decoded) * FRAME_SECONDS

    @property
    def is_lagging(self) -> bool:
        """Much has been said since the last word that was written, and only roughly decoded."""
        words = self.words.open
        written = max(frames_in(words[-1].end) if words else 0, self._decoded_in_full)
        return len(self.window.voiced(written, self._decoded)) >= LAGGING_FRAMES

    @property
    def may_be_command(self) -> bool:
        return len(self.window.voiced()) <= COMMAND_FRAMES and not self.words.prefix

    def decode(
        self,
        transcriber: Transcriber,
        lang: str,
        prompt: str,
        *,
        shouts: Sequence[str] = (),
        rough: bool = False,
    ) -> None:
        frames = self.window.speech()
        self._decoded = self.window.start + len(frames)
        self.is_rough, self.is_rescored = rough, False
        if not rough:
            self._decoded_in_full = self._decoded
        if sum(frame.voiced for frame in frames) < LEAST_VOICED_FRAMES:
            return
        self.is_prompted = bool(prompt) and self.may_be_command
        transcript = self._transcribe(transcriber, lang, prompt if self.is_prompted else "", frames)
        at_pause = not rough and (self.window.is_full or self.window.silence > 0)
        self._shout_search = functools.partial(
            self.spotter.search, self.window, transcriber, lang, shouts, to_the_end=at_pause
        )

        def transcribe_alone(samples: Samples) -> Transcript:
            self.spot_shouts()
            return transcriber.transcribe(samples, lang)

        if transcript:
            self._keep(transcript, transcribe_alone)
        else:
            self.words.drop_draft()

    def spot_shouts(self) -> None:
        """Search the sound of the latest decoding, while the transcriber still holds it."""
        search, self._shout_search = self._shout_search, None
        if search:
            search()

    def _transcribe(
        self, transcriber: Transcriber, lang: str, prompt: str, frames: Sequence[Frame]
    ) -> Transcript | None:
        """The transcript of the window, or None if Whisper made it up."""
        voiced, prefix = [frame for frame in frames if frame.voiced], self.words.prefix
        transcribe = functools.partial(
            transcriber.transcribe,
            samples_of(frames),
            lang,
            fixed=prefix,
            draft=self.words.draft,
            rough=self.is_rough,
        )
        if not prompt and self._needs_style:
            prompt = _style_prompt(lang)
        transcript = transcribe(prompt=prompt)
        invented = is_invented(transcript, voiced)
        # Even for one clear speaker, a rough transcript often has the signs of raw talk.
        if not (prompt or invented or self.is_rough) and needs_style(transcript, len(prefix)):
            styled = transcribe(prompt=_style_prompt(lang), draft=transcript.words[len(prefix) :])
            if len(styled.words) >= LEAST_STYLED_SHARE * len(transcript.words):
                transcript, prompt, self._needs_style = styled, _style_prompt(lang), True
        if prompt and self.is_rough:  # A real command is decoded in full at its pause.
            invented = invented or is_all_from(prompt, without_tags(transcript.words))
        elif prompt and not invented and may_be_echo(transcript, prompt):
            transcript = transcribe(prompt="")
            invented = is_invented(transcript, voiced)
        self.looped = transcript.looped
        return None if invented else transcript

    def _keep(self, transcript: Transcript, transcribe_alone: Transcribe) -> None:
        fixed, seconds = len(self.words.prefix), (self._decoded - self.window.start) * FRAME_SECONDS
        spoken = without_overrun(transcript.words, seconds)
        words: Sequence[Word] = transcript.words[: max(len(spoken), fixed)]
        restored = 0
        if not self.is_rough:
            words, restored = self._skipped.restore(words, fixed, self.window, transcribe_alone)
        self.words.replace_window(self._placed(word, self.window.start) for word in words)
        # Restored words are fixed, or the next decoding would skip them again.
        if restored == len(words):
            settled = self._decoded * FRAME_SECONDS - UNSETTLED_SECONDS
            restored = sum(word.end <= settled for word in self.words.in_window)
        self.words.fix(self.words.first + restored)

    def write_lone_shout(self) -> bool:
        """If a shout is all that was said, as when two shout at once, make it the only word."""
        is_lone = len(self.window.voiced()) <= LONE_SHOUT_FRAMES and not self.words.fixed
        if not (self.spotter.pending and is_lone):
            return False
        shout, seconds = self.spotter.pending[0], len(self.window.frames()) * FRAME_SECONDS
        word = Word(shout.text, (), 0, seconds, shout.logprob)
        self.words.replace_after([], [self._placed(word, self.window.start)])
        return True

    def last_bursts(self) -> Iterator[Burst]:
        """The endings that are brief enough to be a command, the longest first."""
        words, committed = self.words.open, self.words.committed_until
        for start, onset in self.window.onsets(self._decoded):
            voiced, time = self.window.voiced(start, self._decoded), onset * FRAME_SECONDS
            if LEAST_VOICED_FRAMES <= len(voiced) <= COMMAND_FRAMES and time >= committed - 0.1:
                count = sum((word.start + word.end) / 2 < time - 0.1 for word in words)
                samples = samples_of(self.window.frames(start, self._decoded))
                yield Burst(start, samples, voiced, words[:count], words[count:])

    def rewrite(self, burst: Burst, words: Sequence[Word]) -> None:
        """Put these words in the burst's place, as a sentence of their own."""
        self.words.replace_after(burst.before, (self._placed(word, burst.start) for word in words))
        self.is_prompted = True

    def commit(self, count: int) -> None:
        """Give out this many of the open words."""
        words = self.words
        words.commit(count)
        # Whisper often stops after a full stop, so what follows is better decoded on its own.
        index = words.committed
        if words.first < index < len(words.all) and words.gap_before(index) >= GAP_SECONDS:
            self._cut_before(index)

    def retry_with_prompt(self) -> None:
        """Ask for another decoding if what is left had no prompt, but may be a command."""
        if not self.is_prompted and self.words.open and self.may_be_command:
            self._decoded = self.window.start

    def skip_to_unwritten(self) -> bool:
        """If Whisper stopped well before the voice did, keep only the rest, and return True."""
        letters = sum(len(word.text) for word in self.words.in_window)
        voiced_seconds = len(self.window.voiced()) * FRAME_SECONDS
        if not 0 < letters < SPARSE_LETTERS_PER_SECOND * voiced_seconds:
            return False
        end = self.window.position_of(self.words.all[-1].end)
        if len(self.window.voiced(end)) < SKIPPED_FRAMES:
            return False
        self.words.fix(len(self.words.all))
        self._cut(end, len(self.words.all))
        self._decoded = self.window.start
        return True

    def slide(self) -> None:
        """Make room in the window, by fixing its early words and dropping their sound."""
        earliest = (self._decoded - KEPT_FRAMES) * FRAME_SECONDS
        latest = self._decoded * FRAME_SECONDS - UNSETTLED_SECONDS
        words, first = self.words.all, self.words.first
        choices = [
            index
            for index in range(first + 1, len(words) - OVERLAP_WORDS + 1)
            if words[index].start >= earliest and words[index + OVERLAP_WORDS - 1].end <= latest
        ]
        if choices:
            index = max(
                choices, key=lambda at: (self.words.gap_before(at), -self._quietest_before(at)[0])
            )
            self.words.fix(index + OVERLAP_WORDS)
            self._cut_before(index)
            return
        # The late part has hardly any words: it is noise, or the decoder stopped short of it.
        index = next((at for at in range(first, len(words)) if words[at].end > latest), len(words))
        start = words[index].start if index < len(words) else words[-1].end if words else 0
        self.words.fix(index)
        self._cut(self.window.position_of(max(start - GAP_SECONDS, earliest)), index)

    def _quietest_before(self, index: int) -> tuple[float, int]:
        """The level and the position of the quietest frame between a word and the one before."""
        start, before = self.words.all[index].start, self.words.all[index - 1].end
        first = self.window.position_of(max(before, start - LEAD_SECONDS) - 0.1)
        has_gap = self.words.gap_before(index)
        last = self.window.position_of(start - 0.1 if has_gap else start + 0.05)
        return self.window.quietest(min(first, last), last)

    def _cut_before(self, index: int) -> None:
        self._cut(self._quietest_before(index)[1], index)

    def _cut(self, position: int, first_word: int) -> None:
        self.window.drop_before(position)
        self.words.start_window_at(first_word)

    def _placed(self, word: Word, origin: int) -> UtteranceWord:
        """A word whose times count from this position, without the silence that alignment adds."""
        window = self.window
        start, end = window.longest_voice(
            origin + frames_in(word.start), min(origin + frames_in(word.end), window.end)
        )
        own = window.frames(min(start, window.end - 1), max(end, start + 1))
        return UtteranceWord(
            word.text,
            word.tokens,
            start * FRAME_SECONDS,
            end * FRAME_SECONDS,
            word.logprob,
            max(frame.decibels for frame in own),
            own[0].at,
            own[-1].at + FRAME_SECONDS,
        )


@functools.cache
def _style_prompt(lang: str) -> str:
    """Punctuated talk, which Whisper then imitates."""
    return str(read_toml(folder_of(lang) / "speech.toml")["style"])
