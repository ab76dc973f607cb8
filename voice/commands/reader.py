"""Splits a phrase into the commands that it gives and the narration that is left."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from models.embeddings.embedder import Embedder
from voice.commands.grammar import grammar_of
from voice.commands.intent_model import intent_model
from voice.commands.intents import Found, IntentReader
from voice.commands.language import language_of
from voice.commands.names import names_of
from voice.commands.noise import without_bare_sounds, without_tags
from voice.commands.parser import Parser, unglue
from voice.commands.quotation import is_attribution, is_quotation
from voice.commands.spans import Search
from voice.commands.spotting import Spotter
from voice.reading import Command, Reading
from voice.table import Table
from voice.text.words import Word, folded_words, split_words

MOST_EXCLAMATION_WORDS = 8


def examples(commands: Path | None) -> dict[str, list[str]]:
    """Ways to say each command of a game's file, the plainest first."""
    grammar = grammar_of(commands)
    return {name: list(said) for name, said in grammar.examples.items()}


class CommandReader:
    """Reads the phrases heard or typed at one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._language = language_of(table.lang)
        self._grammar = grammar_of(table.commands)
        self._players = names_of(self._language, tuple(table.players), people=True)
        titles = tuple(card.title for card in table.cards)
        self._cards = names_of(self._language, titles, people=False)
        spotting = self._grammar.spotting
        self._spotter = Spotter(spotting, self._language, self._players) if spotting else None

    def prompt(self) -> str:
        """Words for the speech decoder to expect. Never cards: it may echo them onto the screen."""
        names = ", ".join(name for name in self._table.players if folded_words(name))
        return f"{names}. {self._grammar.prompt}".strip() if names else self._grammar.prompt

    def read(self, text: str, *, typed: bool = False, embedder: Embedder | None = None) -> Reading:
        """Split a phrase by the game's templates.

        `typed` text holds no noise, so all of it that is no command is kept. With an `embedder`,
        wordings that no template has are read too. That runs the network, so it is for final text.
        """
        if not typed:
            text = without_tags(text, self._language)
        if self._spotter:
            return self._spotter.read(text)
        words = unglue(split_words(text), self._grammar.glued)
        found = [
            Found(span.start, span.end, command)
            for span in Search(words, self._language, self._parser(words)).spans()
            for candidate in span.candidates
            for command in (candidate.command, *candidate.also)
        ]
        if embedder and len(found) <= 1 and (intents := self._intents(text, words, embedder)):
            found = [intents.widen(found[0])] if found else intents.commands()
        spans = sorted({(one.start, one.end) for one in found if not one.command.doubtful})
        pieces = _pieces(text, words, spans)
        if not typed:
            pieces = [without_bare_sounds(piece, self._language) for piece in pieces]
        if spans or not typed:
            pieces = ["" if self._is_exclamation(piece) else piece for piece in pieces]
        before, after = pieces[0], " ".join(filter(None, pieces[1:]))
        commands = _distinct([one.command for one in found])
        return Reading(commands, f"{before} {after}".strip(), before, after, text)

    def is_attribution(self, text: str) -> bool:
        """Whether the phrase begins by saying who spoke the words before it: "cried the guard"."""
        return is_attribution(split_words(text), self._language)

    def is_part_of_tale(self, before: str, said: str) -> bool:
        """Whether `said` completes the sentence `before`, or is a character's speech in it."""
        words = split_words(f"{before} {said}")
        start = len(split_words(before))
        if not 0 < start < len(words):
            return False
        dangles = not words[start].parted and words[start - 1].text in self._language.never_after
        return dangles or is_quotation(words, start, len(words), self._language)

    def _intents(self, text: str, words: list[Word], embedder: Embedder) -> IntentReader | None:
        model = intent_model(self._table.commands) if self._table.commands else None
        if model is None:
            return None
        embedder.check_matches(model.fingerprint)
        return IntentReader(
            text,
            words,
            rules=self._grammar.intents,
            language=self._language,
            players=self._players,
            cards=self._cards,
            model=model,
            embedder=embedder,
        )

    def _is_exclamation(self, text: str) -> bool:
        words = split_words(text)
        ends = self._parser(words).skip(self._language.exclamations, 0, MOST_EXCLAMATION_WORDS)
        return len(words) in ends

    def _parser(self, words: list[Word]) -> Parser:
        return Parser(words, self._language, self._grammar, self._players, self._cards)


def _pieces(text: str, words: list[Word], spans: Sequence[tuple[int, int]]) -> list[str]:
    """The text before, between and after these runs of words, without their punctuation."""
    pieces, at = [], 0
    for start, end in spans:
        pieces.append(text[at : words[start].start].rstrip(' \n,;:—–-«“„"'))
        at = len(text)
        if end < len(words):
            following = words[end]
            at = following.start - following.gap.endswith(tuple('«“„"('))
    return [piece.strip() for piece in (*pieces, text[at:])]


def _distinct(commands: list[Command]) -> tuple[Command, ...]:
    """Each command once. In "Bravo! Two from Lena" the second only spells out the first."""
    best: dict[Command, Command] = {}
    for command in commands:
        key = replace(command, doubtful=False)
        best[key] = min(best.get(key, command), command, key=lambda one: (one.doubtful, one.cheer))
    unique = best.values()
    return tuple(one for one in unique if not any(spells_out(other, one) for other in unique))


def spells_out(full: Command, bare: Command) -> bool:
    """Whether they are one command, of which the first says more."""
    if full == bare or full.command != bare.command:
        return False
    if bare.cheer and bare.player is None:
        return True
    return all(
        part is None or part == whole
        for part, whole in zip(
            bare.public_fields().values(), full.public_fields().values(), strict=True
        )
    )
