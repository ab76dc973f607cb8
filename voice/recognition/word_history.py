"""Keeps track of which words of an utterance may still change, and which were given out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from models.whisper.transcript import Word
from voice.recognition.guards import without_tags
from voice.timed_words import TimedWord, ends_sentence


@dataclass(frozen=True)
class UtteranceWord(Word):
    """A word on the clock of its utterance."""

    decibels: float  # At its loudest.
    source_start: float  # Its times on the clock of the source.
    source_end: float

    @property
    def timed(self) -> TimedWord:
        times = self.source_start, self.source_end
        return TimedWord(self.text, *times, self.logprob, self.token_count, self.decibels)


class WordHistory:
    """The words of an utterance in order, with three indices into them.

    The sound of the words before `first` has left the window. The words before `fixed` will not
    change. Those before `committed` have been given out, and are forgotten with their sound.
    """

    def __init__(self) -> None:
        self.all: list[UtteranceWord] = []
        self.first = self.fixed = self.committed = 0

    @property
    def open(self) -> list[UtteranceWord]:
        """The spoken words that have not been committed."""
        return without_tags(self.all[self.committed :])

    @property
    def in_window(self) -> list[UtteranceWord]:
        return self.all[self.first :]

    @property
    def prefix(self) -> list[UtteranceWord]:
        """The words with which every transcript of the window must begin."""
        return self.all[self.first : self.fixed]

    @property
    def draft(self) -> list[UtteranceWord]:
        """The words that the next decoding may change."""
        return self.all[self.fixed :]

    @property
    def committed_until(self) -> float:
        return self.all[self.committed - 1].end if self.committed else 0.0

    def gap_before(self, index: int) -> float:
        return round(self.all[index].start - self.all[index - 1].end, 1)

    def replace_window(self, words: Iterable[UtteranceWord]) -> None:
        self.all[self.first :] = words

    def drop_draft(self) -> None:
        del self.all[self.fixed :]

    def replace_after(self, kept: Sequence[UtteranceWord], words: Iterable[UtteranceWord]) -> None:
        """Keep these open words, and follow them with new ones as a sentence of their own."""
        index = self.all.index(kept[-1]) + 1 if kept else self.committed
        del self.all[index:]
        if kept and not ends_sentence(last := self.all[-1]):
            self.all[-1] = replace(last, text=last.text.rstrip(",;:") + ".")
        self.all += words
        self.first, self.fixed = min(self.first, index), min(self.fixed, index)

    def fix(self, count: int) -> None:
        self.fixed = max(self.fixed, count)

    def commit(self, count: int) -> None:
        """Give out this many of the open words."""
        self.committed = self.all.index(self.open[count - 1], self.committed) + 1
        self.fix(self.committed)

    def start_window_at(self, index: int) -> None:
        """The sound of the words before this one has left the window."""
        gone = min(index, self.committed)
        del self.all[:gone]
        self.first = index - gone
        self.fixed -= gone
        self.committed -= gone
