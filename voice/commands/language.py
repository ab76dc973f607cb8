"""What every game's commands need to know of a language, read from its `speech.toml`."""

import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from voice.commands.templates import Goal, Graph
from voice.languages import LanguageError, codes, folder_of, read_toml
from voice.languages.check import missing_speech
from voice.text.words import fold_word, folded_words

CACHED_WORDS = 8192


class Language:
    """The filler words of one language, how its names are inflected, and its words for noise."""

    def __init__(self, code: str, data: Mapping[str, Any]) -> None:
        self.code = code
        self._data = data
        words, names, noise = data["words"], data["names"], data["noise"]
        self.hesitations = frozenset(folded_words(words["hesitations"]))
        self.never_after = frozenset(folded_words(words["never_after"]))
        self.never_before = frozenset(folded_words(words["never_before"]))
        self.conjunctions = frozenset(folded_words(words["conjunctions"]))
        self.speech_verb = re.compile(words["speech_verb"], re.VERBOSE)
        self.sounds = frozenset(folded_words(noise["sounds"]))
        self.credits = re.compile(noise["credits"], re.VERBOSE)
        self.alphabet = re.compile(names["alphabet"])
        self.spelling = str.maketrans(names["spelling"])
        self.declines_names: bool = names["declined"]
        self.not_names = frozenset(folded_words(names["never"]))
        self.slash = folded_words(names["slash"])
        self.articles = folded_words(names["articles"])
        self.nicknames = [folded_words(group) for group in names["nicknames"]]
        self.forms = lru_cache(CACHED_WORDS)(self._forms)
        self.sound_of = lru_cache(CACHED_WORDS)(self._sound_of)
        self._pronunciation = [(re.compile(old), new) for old, new in names["pronunciation"]]
        self._endings = [(re.compile(f"(?:{old})$"), new.split()) for old, new in names["endings"]]

    @cached_property
    def openers(self) -> Graph:
        return _graph(self._data["words"]["openers"], self._data["words"]["reactions"])

    @cached_property
    def closers(self) -> Graph:
        return _graph(self._data["words"]["closers"])

    @cached_property
    def exclamations(self) -> Graph:
        words = self._data["words"]
        return _graph(
            self._data["noise"]["exclamations"],
            *(words[key] for key in ("openers", "reactions", "closers")),
        )

    def _forms(self, word: str) -> list[str]:
        """The other forms of a noun or an adjective, with some that do not exist."""
        return [
            fold_word(found.expand(word[: found.start()] + ending.strip("-")))
            for pattern, endings in self._endings
            if (found := pattern.search(word))
            for ending in endings
        ]

    def _sound_of(self, word: str) -> str:
        """A rough pronunciation in Latin letters, so that words of any alphabets can be compared.

        A word in a foreign alphabet is pronounced by the first language that has that alphabet.
        """
        for language in (self, *languages()):
            if language.alphabet.match(word):
                for pattern, sound in language._pronunciation:
                    word = pattern.sub(sound, word)
                break
        return re.sub(r"(.)\1+", r"\1", word)


@cache
def language_of(lang: str) -> Language:
    path = folder_of(lang) / "speech.toml"
    if lacking := missing_speech(lang):
        raise LanguageError("; ".join(lacking))
    return Language(lang, read_toml(path))


@cache
def languages() -> list[Language]:
    """Those that are complete: an unfinished one must not break the others."""
    return [language_of(code) for code in codes() if not missing_speech(code)]


def _graph(*templates: str) -> Graph:
    graph = Graph({})
    for template in templates:
        graph.add(template, Goal())
    return graph
