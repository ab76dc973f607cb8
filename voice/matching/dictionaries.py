"""The libraries that know word forms, behind one interface."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Protocol

from voice.matching.language import Language

CACHED_PARSES = 256  # Each word of a phrase is asked about several times.


@dataclass(frozen=True)
class Lemma:
    """One way to read a word form."""

    text: str
    part: str = ""  # Of speech: "n", "v" or "a"; empty for the others, or when unknown.
    likelihood: float = 1.0  # That the form is this word, judged without its context.


class Dictionary(Protocol):
    def knows(self, form: str) -> bool: ...

    def lemmas(self, form: str) -> list[Lemma]:
        """Every plausible reading, guessed if the form is unknown."""

    def siblings(self, form: str) -> Iterator[tuple[str, Lemma]]:
        """Other forms of the same word that a lexicon may use for it, as words agree in a term."""


class Pymorphy:
    """Russian: every parse, weighed by how often a corpus has it."""

    _PARTS = {  # noqa: RUF012
        "NOUN": "n",
        **dict.fromkeys(("VERB", "INFN", "GRND", "PRTF", "PRTS"), "v"),
        **dict.fromkeys(("ADJF", "ADJS", "COMP"), "a"),
    }
    _PARTICIPLES = frozenset({"PRTF", "PRTS"})
    _NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr"})

    def __init__(self, language: Language) -> None:
        import pymorphy3  # type: ignore[import-untyped,unused-ignore]

        self._language = language
        self._analyzer = pymorphy3.MorphAnalyzer(lang=language.code)
        self._parses = lru_cache(CACHED_PARSES)(self._parse)

    def knows(self, form: str) -> bool:
        return bool(self._analyzer.word_is_known(form))

    def lemmas(self, form: str) -> list[Lemma]:
        weights: dict[tuple[str, str], float] = defaultdict(float)
        for parse, weight in self._parses(form):
            weights[self._language.fold(parse.normal_form), self._part(parse)] += weight
            if headword := self._participle(parse):
                weights[headword, "a"] += weight
        return [Lemma(text, part, min(weight, 1)) for (text, part), weight in weights.items()]

    def siblings(self, form: str) -> Iterator[tuple[str, Lemma]]:
        for parse, weight in self._parses(form):
            lemma = Lemma(self._language.fold(parse.normal_form), self._part(parse), weight)
            participle = self._is_participle(parse)
            for other in parse.lexeme:
                if self._is_participle(other) == participle:
                    yield self._language.fold(other.word), lemma

    def _parse(self, form: str) -> list[tuple[Any, float]]:
        parses = self._analyzer.parse(form)
        # Nearly every noun is also somebody's surname or a village.
        common = [parse for parse in parses if not self._NAMES & parse.tag.grammemes]
        # But «Женя» and «Коля» are names far more often than gerunds.
        if all(parse.tag.POS == "GRND" for parse in common):
            common = [parse for parse in parses if parse not in common] or parses
        total = sum(parse.score for parse in common) or 1
        return [(parse, parse.score / total) for parse in common]

    def _part(self, parse: Any) -> str:
        return self._PARTS.get(str(parse.tag.POS), "")

    def _is_participle(self, parse: Any) -> bool:
        return not self._PARTICIPLES.isdisjoint(parse.tag.grammemes)

    def _participle(self, parse: Any) -> str | None:
        """A participle is a headword too: a card may want "broken" and not all of "break"."""
        if not self._is_participle(parse):
            return None
        headword = parse.inflect({"PRTF", "masc", "sing", "nomn"})
        return self._language.fold(headword.word) if headword else None


class Simplemma:
    """Some fifty languages: one lemma for a form, and no parts of speech."""

    def __init__(self, language: Language) -> None:
        import simplemma

        self._language = language
        self._library = simplemma

    def knows(self, form: str) -> bool:
        return bool(self._library.is_known(form, lang=self._language.code))

    def lemmas(self, form: str) -> list[Lemma]:
        lemma = self._language.fold(self._library.lemmatize(form, lang=self._language.code))
        more = self._language.lemmas.get(form, "").split()
        return [Lemma(text) for text in dict.fromkeys([lemma, *more, form])]

    def siblings(self, form: str) -> Iterator[tuple[str, Lemma]]:
        return iter(())


@cache
def dictionary(language: Language) -> Dictionary:
    return Pymorphy(language) if language.dictionary == "pymorphy3" else Simplemma(language)
