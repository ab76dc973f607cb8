"""Chooses, among all that fits a template, the runs of words that are commands."""

from collections.abc import Iterator
from dataclasses import dataclass

from voice.commands.language import Language
from voice.commands.parser import Candidate, Parser
from voice.commands.quotation import is_quotation
from voice.text.words import Break, Word, break_before

MOST_LISTED = 24  # Commands in one breath: twice round the largest table.


@dataclass(frozen=True)
class Span:
    """Commands said in a row, with the fillers around them."""

    start: int
    end: int
    candidates: tuple[Candidate, ...]

    def rank(self) -> tuple[int, int, bool, float]:
        doubtful = any(one.command.doubtful for one in self.candidates)
        return -self.end, len(self.candidates), doubtful, sum(one.doubt for one in self.candidates)


class Search:
    """Chooses the candidates that punctuation sets far enough apart from the narration."""

    def __init__(self, words: list[Word], language: Language, parser: Parser) -> None:
        self._words = words
        self._language = language
        self._parser = parser
        self._rows: dict[tuple[Candidate, bool], Span | None] = {}

    def spans(self) -> Iterator[Span]:
        at = 0
        while at < len(self._words):
            span = min(self._spans_from(at), key=Span.rank, default=None)
            if span and not is_quotation(self._words, span.start, span.end, self._language):
                yield span
            at = span.end if span else at + 1

    def _spans_from(self, at: int) -> Iterator[Span]:
        parted = self._words[at].parted
        if not parted and self._words[at - 1].text in self._language.never_after:
            return
        for start in self._parser.skip(self._language.openers, at):
            for first in self._parser.candidates(start, midway=not parted):
                if parted < first.before or not (row := self._row(first, at == 0, 1)):
                    continue
                if parted or break_before(self._words, row.end):
                    yield Span(at if first.start == start else first.start, row.end, row.candidates)

    def _row(self, first: Candidate, opens_phrase: bool, listed: int) -> Span | None:
        """The longest run of commands that begins with this one and ends cleanly."""
        key = first, opens_phrase
        if key not in self._rows:
            rows = self._rows_from(first, opens_phrase, listed)
            if first.after == Break.EDGE:
                rows = (row for row in rows if opens_phrase and row.end == len(self._words))
            self._rows[key] = min(rows, key=Span.rank, default=None)
        return self._rows[key]

    def _rows_from(self, first: Candidate, opens_phrase: bool, listed: int) -> Iterator[Span]:
        for end in self._parser.skip(self._language.closers, first.end):
            if self._ends_cleanly(first, end):
                yield Span(first.start, end, (first,))
            if listed == MOST_LISTED:
                continue
            for start in self._parser.skip(self._language.openers, end):
                for second in self._parser.candidates(start):
                    if self._may_follow(first, second) and (
                        rest := self._row(second, opens_phrase, listed + 1)
                    ):
                        yield Span(first.start, rest.end, (first, *rest.candidates))

    def _may_follow(self, first: Candidate, second: Candidate) -> bool:
        return (
            first.command.command == second.command.command
            or first.after == Break.NONE
            or any(word.parted for word in self._words[first.end : second.start + 1])
        )

    def _ends_cleanly(self, candidate: Candidate, end: int) -> bool:
        parted = break_before(self._words, end)
        inside = self._words[candidate.start + 1 : end]
        if any(word.parted == Break.SENTENCE for word in inside):
            # In "Interrupt! Night fell." the card's title begins the narration.
            return parted >= max(Break.SENTENCE, candidate.after)
        if parted:
            return parted >= candidate.after
        return (
            candidate.after == Break.NONE
            and end == candidate.end
            and self._words[end].text not in self._language.never_before
        )
