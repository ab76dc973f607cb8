"""Splits a phrase into the commands that it gives and the narration that is left."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voice.commands.grammar import grammar_for, grammar_of
from voice.commands.language import Language, language_of
from voice.commands.names import names_of
from voice.commands.noise import without_bare_sounds, without_tags
from voice.commands.parser import Candidate, Parser, unglue
from voice.commands.quotation import is_quotation
from voice.commands.spotting import Spotter
from voice.reading import Command, Reading
from voice.table import Table
from voice.text.words import Break, Word, break_before, folded_words, split_words

MOST_LISTED = 24  # Commands in one breath: twice round the largest table.
MOST_EXCLAMATION_WORDS = 8


def examples(commands: Path | str | None) -> dict[str, list[str]]:
    """Ways to say each command of a game's file, the plainest first."""
    grammar = grammar_for(Table(commands)) if isinstance(commands, str) else grammar_of(commands)
    return {name: list(said) for name, said in grammar.examples.items()}


class CommandReader:
    """Reads the phrases heard or typed at one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._language = language_of(table.lang)
        self._grammar = grammar_for(table)
        self._players = names_of(self._language, tuple(table.players), people=True)
        titles = tuple(card.title for card in table.cards)
        self._cards = names_of(self._language, titles, people=False)
        spotting = self._grammar.spotting
        self._spotter = Spotter(spotting, self._language, self._players) if spotting else None

    def prompt(self) -> str:
        """Words for the speech decoder to expect. Never cards: it may echo them onto the screen."""
        names = ", ".join(name for name in self._table.players if folded_words(name))
        return f"{names}. {self._grammar.prompt}".strip() if names else self._grammar.prompt

    def read(self, text: str) -> Reading:
        text = without_tags(text, self._language)
        if self._spotter:
            return self._spotter.read(text)
        words = unglue(split_words(text), self._grammar.glued)
        spans = list(_Search(words, self._language, self._parser(words)).spans())
        narration = without_bare_sounds(_cut(text, words, spans), self._language)
        chosen = [candidate for span in spans for candidate in span.candidates]
        commands = [command for one in chosen for command in (one.command, *one.also)]
        return Reading(_distinct(commands), "" if self._is_exclamation(narration) else narration)

    def is_part_of_tale(self, before: str, said: str) -> bool:
        """Whether `said` completes the sentence `before`, or is a character's speech in it."""
        words = split_words(f"{before} {said}")
        start = len(split_words(before))
        if not 0 < start < len(words):
            return False
        dangles = not words[start].parted and words[start - 1].text in self._language.never_after
        return dangles or is_quotation(words, start, len(words), self._language)

    def _is_exclamation(self, text: str) -> bool:
        words = split_words(text)
        ends = self._parser(words).skip(self._language.exclamations, 0, MOST_EXCLAMATION_WORDS)
        return len(words) in ends

    def _parser(self, words: list[Word]) -> Parser:
        return Parser(words, self._language, self._grammar, self._players, self._cards)


@dataclass(frozen=True)
class _Span:
    """Commands said in a row, with the fillers around them."""

    start: int
    end: int
    candidates: tuple[Candidate, ...]

    def rank(self) -> tuple[int, int, float]:
        return -self.end, len(self.candidates), sum(one.doubt for one in self.candidates)


class _Search:
    """Chooses the candidates that punctuation sets far enough apart from the narration."""

    def __init__(self, words: list[Word], language: Language, parser: Parser) -> None:
        self._words = words
        self._language = language
        self._parser = parser
        self._rows: dict[tuple[Candidate, bool], _Span | None] = {}

    def spans(self) -> Iterator[_Span]:
        at = 0
        while at < len(self._words):
            span = min(self._spans_from(at), key=_Span.rank, default=None)
            if span and not is_quotation(self._words, span.start, span.end, self._language):
                yield span
            at = span.end if span else at + 1

    def _spans_from(self, at: int) -> Iterator[_Span]:
        parted = self._words[at].parted
        if not parted and self._words[at - 1].text in self._language.never_after:
            return
        for start in self._parser.skip(self._language.openers, at):
            for first in self._parser.candidates(start, midway=not parted):
                if parted < first.before or not (row := self._row(first, at == 0, 1)):
                    continue
                if parted or break_before(self._words, row.end):
                    yield _Span(
                        at if first.start == start else first.start, row.end, row.candidates
                    )

    def _row(self, first: Candidate, opens_phrase: bool, listed: int) -> _Span | None:
        """The longest run of commands that begins with this one and ends cleanly."""
        key = first, opens_phrase
        if key not in self._rows:
            rows = self._rows_from(first, opens_phrase, listed)
            if first.after == Break.EDGE:
                rows = (row for row in rows if opens_phrase and row.end == len(self._words))
            self._rows[key] = min(rows, key=_Span.rank, default=None)
        return self._rows[key]

    def _rows_from(self, first: Candidate, opens_phrase: bool, listed: int) -> Iterator[_Span]:
        for end in self._parser.skip(self._language.closers, first.end):
            if self._ends_cleanly(first, end):
                yield _Span(first.start, end, (first,))
            if listed == MOST_LISTED:
                continue
            for start in self._parser.skip(self._language.openers, end):
                for second in self._parser.candidates(start):
                    if self._may_follow(first, second) and (
                        rest := self._row(second, opens_phrase, listed + 1)
                    ):
                        yield _Span(first.start, rest.end, (first, *rest.candidates))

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


def _cut(text: str, words: list[Word], spans: list[_Span]) -> str:
    """The text without the commands and their punctuation."""
    pieces, at = [], 0
    for span in spans:
        pieces.append(text[at : words[span.start].start].rstrip(' \n,;:—–-«“„"'))
        at = len(text)
        if span.end < len(words):
            following = words[span.end]
            at = following.start - following.gap.endswith(tuple('«“„"('))
    pieces.append(text[at:])
    return " ".join(piece.strip() for piece in pieces if folded_words(piece))


def _distinct(commands: list[Command]) -> tuple[Command, ...]:
    """Each command once. In "Bravo! Two from Lena" the second only spells out the first."""
    unique = list(dict.fromkeys(commands))
    return tuple(one for one in unique if not any(spells_out(other, one) for other in unique))


def spells_out(full: Command, bare: Command) -> bool:
    """Whether they are one command, of which the first says more."""
    if full == bare or full.command != bare.command:
        return False
    if bare == Command(bare.command, amount=1):
        return True
    return all(
        part is None or part == whole
        for part, whole in zip(
            bare.public_fields().values(), full.public_fields().values(), strict=True
        )
    )
