"""A game's spoken commands in one language, read from the file that the game brings."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from voice.commands.templates import Goal, Graph
from voice.languages import read_toml
from voice.text.words import Break, folded_words

_EDGE_MARKS = {"...": Break.NONE, ",": Break.COMMA}
LETTERS_PER_TYPO = 4  # A keyword of eight letters is still known with two of them wrong.


class Grammar:
    """docs/voice-commands.md describes the file. Every part of it is optional."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._rules: Mapping[str, str] = data.get("rules", {})
        self._commands: Mapping[str, Mapping[str, Any]] = data.get("commands", {})
        self.prompt: str = data.get("prompt", "")
        self.usual: list[str] = data.get("usual", [])
        self.shouts: tuple[str, ...] = tuple(data.get("shouts", ()))
        self.keywords = folded_words(data.get("keywords", ""))
        self.glued = folded_words(data.get("glued", ""))
        self.spotting: Mapping[str, Any] = data.get("spotting", {})
        self.intents: Mapping[str, Any] = data.get("intents", {})
        self.examples: dict[str, list[str]] = {
            name: command.get("examples", []) for name, command in self._commands.items()
        }

    @cached_property
    def commands(self) -> Graph:
        graph = Graph(self._rules)
        for template, goal in self._templates():
            graph.add(template, goal)
        return graph

    @cached_property
    def unmistakable(self) -> Graph:
        """The few commands that may begin in the middle of a clause."""
        graph = Graph(self._rules)
        for template, goal in self._templates():
            if goal.before == Break.NONE:
                graph.add(template, goal)
        return graph

    def keywords_like(self, word: str) -> list[str]:
        """The keywords that a recogniser may have misspelt as this word."""
        return [
            keyword
            for keyword in self.keywords
            if Levenshtein.distance(word, keyword) <= len(keyword) // LETTERS_PER_TYPO
        ]

    def _templates(self) -> Iterator[tuple[str, Goal]]:
        for name, command in self._commands.items():
            amount = command.get("amount")
            for template in command.get("templates", ()):
                pieces = template.split() or [""]
                before = _EDGE_MARKS.get(pieces[0], Break.SENTENCE)
                after = _EDGE_MARKS.get(pieces[-1], Break.SENTENCE)
                yield template.strip("., \n"), Goal(name, before, after, amount)
            for template in command.get("alone", ()):
                yield template, Goal(name, Break.EDGE, Break.EDGE, amount)
            for template in command.get("doubtful", ()):
                yield template, Goal(name, Break.EDGE, Break.EDGE, amount, doubtful=True)


@cache
def grammar_of(path: Path | None) -> Grammar:
    return Grammar(read_toml(path) if path else {})
