"""Loads a language's file of commands."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any

from rapidfuzz.distance import Levenshtein

from voice.commands.templates import Goal, Graph
from voice.commands.words import Break, fold, folded_words
from voice.events import CommandName

_FOLDER = files("voice.commands") / "languages"
_EDGE_MARKS = {"...": Break.NONE, ",": Break.COMMA}
LETTERS_PER_SLIP = 4  # A keyword of eight letters is still known with two of them wrong.


class Language:
    """The commands of one language, and what it takes to know its names and its noise."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data
        words, names, noise = data["words"], data["names"], data["noise"]
        self.prompt: str = data["prompt"]
        self.usual: list[str] = data["usual"]
        self.examples: dict[CommandName, list[str]] = {
            name: command["examples"] for name, command in data["commands"].items()
        }
        self.hesitations = frozenset(folded_words(words["hesitations"]))
        self.never_after = frozenset(folded_words(words["never_after"]))
        self.never_before = frozenset(folded_words(words["never_before"]))
        self.conjunctions = frozenset(folded_words(words["conjunctions"]))
        self.speech_verb = re.compile(words["speech_verb"], re.VERBOSE)
        self.numerals: dict[str, str] = words["numerals"]
        self.keywords = folded_words(words["keywords"])
        self.glued = folded_words(words["glued"])
        self.sounds = frozenset(folded_words(noise["sounds"]))
        self.credits = re.compile(noise["credits"], re.VERBOSE)
        self.alphabet = re.compile(names["alphabet"])
        self.pronunciation = [(re.compile(old), new) for old, new in names["pronunciation"]]
        self.spelling = str.maketrans(names["spelling"])
        self.declines_names: bool = names["declined"]
        self.not_names = frozenset(folded_words(names["never"]))
        self.slash = folded_words(names["slash"])
        self.articles = folded_words(names["articles"])
        self.nicknames = [folded_words(group) for group in names["nicknames"]]
        self._endings = [(re.compile(f"(?:{old})$"), new.split()) for old, new in names["endings"]]

    @cached_property
    def commands(self) -> Graph:
        graph = Graph(self._data["rules"])
        for template, goal in self._templates():
            graph.add(template, goal)
        return graph

    @cached_property
    def unmistakable(self) -> Graph:
        """The few commands that may begin in the middle of a clause."""
        graph = Graph(self._data["rules"])
        for template, goal in self._templates():
            if goal.before == Break.NONE:
                graph.add(template, goal)
        return graph

    def _templates(self) -> Iterator[tuple[str, Goal]]:
        for name, command in self._data["commands"].items():
            for template in command["templates"]:
                first, last = template.split()[0], template.split()[-1]
                before = _EDGE_MARKS.get(first, Break.SENTENCE)
                after = _EDGE_MARKS.get(last, Break.SENTENCE)
                yield template.strip("., \n"), Goal(name, before, after)
            for template in command["alone"]:
                yield template, Goal(name, Break.EDGE, Break.EDGE)

    @cached_property
    def openers(self) -> Graph:
        return self._graph(self._data["words"]["openers"])

    @cached_property
    def closers(self) -> Graph:
        return self._graph(self._data["words"]["closers"])

    @cached_property
    def exclamations(self) -> Graph:
        words = self._data["words"]
        return self._graph(
            "|".join([self._data["noise"]["exclamations"], words["openers"], words["closers"]])
        )

    def forms(self, word: str) -> list[str]:
        """The other forms of a noun or an adjective, with some that do not exist."""
        return [
            fold(found.expand(word[: found.start()] + ending.strip("-")))
            for pattern, endings in self._endings
            if (found := pattern.search(word))
            for ending in endings
        ]

    def keywords_like(self, word: str) -> list[str]:
        """The keywords that a recogniser may have misspelt as this word."""
        return [
            keyword
            for keyword in self.keywords
            if Levenshtein.distance(word, keyword) <= len(keyword) // LETTERS_PER_SLIP
        ]

    def _graph(self, template: str) -> Graph:
        graph = Graph(self._data["rules"])
        graph.add(template, Goal())
        return graph


@cache
def languages() -> Mapping[str, Language]:
    return {
        path.name.removesuffix(".toml"): Language(tomllib.loads(path.read_text(encoding="utf-8")))
        for path in _FOLDER.iterdir()
        if path.name.endswith(".toml")
    }


def language_of(lang: str) -> Language:
    if lang not in languages():
        known = ", ".join(sorted(languages()))
        raise ValueError(f"There are no voice commands in {lang!r}, only in: {known}")
    return languages()[lang]


@lru_cache(maxsize=8192)
def sound_of(word: str) -> str:
    """A rough pronunciation in Latin letters, which every alphabet shares."""
    for language in languages().values():
        if language.alphabet.match(word):
            for pattern, sound in language.pronunciation:
                word = pattern.sub(sound, word)
            break
    return re.sub(r"(.)\1+", r"\1", word)
