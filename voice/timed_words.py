"""The words that recognition gives to the later steps, and small questions about their text."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol

BREATH_SECONDS = 0.15  # After this much silence, the last word is complete.
COMMAND_PAUSE_SECONDS = 0.5  # After this much, a command is complete.


@dataclass(frozen=True)
class TimedWord:
    """Whatever stands between two spaces of a transcript."""

    text: str  # With its punctuation.
    start: float  # Seconds on the clock of the source, good to about 0.2.
    end: float
    logprob: float  # The mean over its tokens.
    token_count: int
    decibels: float  # At its loudest, relative to full scale.


@dataclass(frozen=True)
class Hypothesis:
    """The words of the current utterance that have not been committed yet."""

    words: tuple[TimedWord, ...] = ()
    is_final: bool = True  # False if they are good enough only for a preview.
    is_brief: bool = False  # The speech is short enough to be a command or a remark.
    has_sentence_ends: bool = True  # False if its full stops are not to be trusted.
    is_garbled: bool = False  # The decoding went wrong and was cut short.


class WrittenWord(Protocol):
    """A word on any clock."""

    @property
    def text(self) -> str: ...
    @property
    def logprob(self) -> float: ...
    @property
    def token_count(self) -> int: ...


def text_of(words: Sequence[WrittenWord]) -> str:
    """The words as one line, without the dash with which Whisper opens a line of dialogue."""
    return " ".join(word.text for word in words).lstrip("-–— ")


def ends_sentence(word: WrittenWord) -> bool:
    return word.text.endswith((".", "!", "?"))


def sounds_finished(words: Sequence[WrittenWord]) -> bool:
    """Whether the words end as a sentence does, and do not trail off."""
    return ends_sentence(words[-1]) and not words[-1].text.endswith("..")


def mean_logprob(words: Sequence[WrittenWord]) -> float:
    """The mean log probability of the words' tokens."""
    return fmean([word.logprob for word in words], [word.token_count for word in words])
