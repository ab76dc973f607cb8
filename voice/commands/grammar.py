"""A game's spoken commands in one language, read from the file that the game brings."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from voice.commands.templates import Goal, Graph
from voice.languages import LanguageError, read_toml, short_name, tables_of, texts_of, value_of
from voice.text.words import Break, folded_words

_EDGE_MARKS = {"...": Break.NONE, ",": Break.COMMA}
LETTERS_PER_TYPO = 4  # A keyword of eight letters is still known with two of them wrong.
MOST_TYPOS = 2  # With three, "interesting" would be "interrupting".
USUAL_SLOT = re.compile(r"\{(player|card)(~?)\}")
MOST_USUAL_SLOTS = 2  # A usual wording is spelt out with every filling of its slots.


class Spotting:
    """The `spotting` table: see `Spotter`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.player = value_of(data, "player", "")
        self.ignored, self.fillers, self.not_names, self.prefixes = (
            frozenset(_words(data, key)) for key in ("ignored", "fillers", "not_names", "prefixes")
        )
        self.keywords, self.aliases = texts_of(data, "keywords"), texts_of(data, "aliases")
        choices = tables_of(data, "choices")
        self.choices = {name: texts_of(choices, name) for name in choices}


class IntentRules:
    """The `intents` table: see `IntentReader`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.first_person = _words(data, "first_person")
        self.second_person = _words(data, "second_person")
        self.before_player = _words(data, "before_player")
        self.amounts = {key: folded_words(text) for key, text in texts_of(data, "amounts").items()}
        # Each of these lists commands.
        self.with_amount = _texts(data, "with_amount")
        self.with_card, self.needs_card = _texts(data, "with_card"), _texts(data, "needs_card")
        self.before_narration = _texts(data, "before_narration")
        self.after_narration = _texts(data, "after_narration")


class Grammar:
    """docs/voice-commands.md describes the file. Every part of it is optional."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.prompt = value_of(data, "prompt", "")
        self.usual, self.shouts = _texts(data, "usual"), _texts(data, "shouts")
        for wording in self.usual:
            if len(USUAL_SLOT.findall(wording)) > MOST_USUAL_SLOTS:
                raise LanguageError(f"{wording!r} has more than {MOST_USUAL_SLOTS} slots")
        self.keywords, self.glued = _words(data, "keywords"), _words(data, "glued")
        self.spotting = Spotting(value_of(data, "spotting", {})) if "spotting" in data else None
        self.intents = IntentRules(value_of(data, "intents", {}))
        rules, commands = texts_of(data, "rules"), tables_of(data, "commands")
        self.examples = {name: _texts(command, "examples") for name, command in commands.items()}
        self.commands = Graph(rules)
        self.unmistakable = Graph(rules)  # The few that may begin in the middle of a clause.
        for name, command in commands.items():
            for template, goal in _templates(name, command):
                self.commands.add(template, goal)
                if goal.before == Break.NONE:
                    self.unmistakable.add(template, goal)

    def keywords_like(self, word: str) -> list[str]:
        """The keywords that a recogniser may have misspelt as this word."""
        return [
            keyword
            for keyword in self.keywords
            if Levenshtein.distance(word, keyword)
            <= min(len(keyword) // LETTERS_PER_TYPO, MOST_TYPOS)
        ]


@cache
def grammar_of(path: Path | None) -> Grammar:
    """Raises `LanguageError`."""
    if path is None:
        return Grammar({})
    data = read_toml(path)
    try:
        return Grammar(data)
    except LanguageError as error:
        raise LanguageError(f"{short_name(path)}: {error}") from error


def _templates(name: str, command: dict[str, Any]) -> Iterator[tuple[str, Goal]]:
    amount = value_of(command, "amount", 0) if "amount" in command else None
    for template in _texts(command, "templates"):
        pieces = template.split() or [""]
        before = _EDGE_MARKS.get(pieces[0], Break.SENTENCE)
        after = _EDGE_MARKS.get(pieces[-1], Break.SENTENCE)
        yield template.strip("., \n"), Goal(name, before, after, amount)
    for key in ("alone", "doubtful"):
        for template in _texts(command, key):
            yield template, Goal(name, Break.EDGE, Break.EDGE, amount, doubtful=key == "doubtful")


def _texts(data: dict[str, Any], key: str) -> tuple[str, ...]:
    return tuple(value_of(data, key, list[str]()))


def _words(data: dict[str, Any], key: str) -> tuple[str, ...]:
    return folded_words(value_of(data, key, ""))
