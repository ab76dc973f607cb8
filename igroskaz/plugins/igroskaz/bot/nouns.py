"""The nouns of a tale, and their forms in a sentence."""

import re
import tomllib
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from voice.text.normalise import fold

LANGUAGES = Path(__file__).parent.parent / "languages"
FORMS_KEPT = 8192
CASES = ("gent", "datv", "accs", "ablt", "loct")


class Gender(IntEnum):
    """What other words agree with. The names are pymorphy3's grammemes."""

    masc = 0
    femn = 1
    neut = 2
    plur = 3


@dataclass(frozen=True)
class Noun:
    text: str  # In the nominative, with no article.
    gender: Gender
    proper: bool = False
    introduction: str = ""  # The words that first bring it in, if they say more.
    preposition: str = ""  # Of a place.
    alias: str = ""  # What else it is called: "princess" for Anna.
    owned: bool = False  # It is the hero's relative.
    guessed: bool = False  # Nothing has shown its gender yet.

    def is_same(self, other: "Noun") -> bool:
        """An "old woman" is also "the woman", and «пузырёк с ядом» is also «пузырёк»."""
        return any(a <= b or b <= a for a in self._names() for b in other._names())

    def _names(self) -> list[set[str]]:
        return [set(fold(name).split()) for name in (self.text, self.alias) if name]


@cache
def language_file(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((LANGUAGES / lang / "bot" / f"{name}.toml").read_text(encoding="utf-8"))


class Inflector:
    """For a language whose nouns have no cases. Everything that it knows is in its data file."""

    def __init__(self, lang: str) -> None:
        self.data = language_file(lang, "inflection")
        self._spelling = [(re.compile(old), new) for old, new in self.data["spelling"]]

    def noun(self, written: str, *, alive: bool) -> Noun:
        """Read `[preposition] words[/gender[/introduction]]`, as the data files write a noun."""
        text, gender, introduction = (*written.split("/"), "", "")[:3]
        preposition, _, rest = text.partition(" ")
        if preposition not in self.data["prepositions"]:
            preposition, rest = "", text
        noun = Noun(rest, Gender.neut, bool(introduction), introduction, preposition)
        known = self.gender(gender) if gender else self.gender_of(rest, alive=alive)
        return replace(noun, gender=known, owned=self.is_relative(rest))

    def is_relative(self, text: str) -> bool:
        return text.split()[-1] in self.data.get("relatives", ())

    def gender(self, pronoun: str) -> Gender:
        return Gender(self.data["genders"].index(pronoun))

    def gender_of(self, text: str, *, alive: bool) -> Gender:
        return Gender.masc if alive else Gender.neut

    def form(self, noun: Noun, name: str) -> str:
        """`name` is a case, "a", "bare", "in" or "to", or empty for the subject of a sentence."""
        if name == "bare":
            return noun.text
        if name in ("in", "to"):
            prepositions = self.data["prepositions"]
            words = prepositions[noun.preposition or next(iter(prepositions))][name]
            preposition, _, case = words.partition(" ")
            return f"{preposition} {self.form(noun, case)}"
        if name == "a" and noun.introduction:
            return noun.introduction
        return self._declined(noun, name)

    def agreeing(self, word: str, gender: Gender) -> str:
        """The form of a masculine word for another gender."""
        forms = self.data["agreement"].get(word)
        return str(forms[gender]) if forms else word

    def spelt(self, sentence: str) -> str:
        for pattern, replacement in self._spelling:
            sentence = pattern.sub(replacement, sentence)
        return sentence[:1].upper() + sentence[1:]

    def _declined(self, noun: Noun, name: str) -> str:
        if noun.proper:
            return noun.text
        frame: str = self.data["indefinite"][noun.gender] if name == "a" else self.data["definite"]
        return frame.replace("{}", noun.text)


class PymorphyInflector(Inflector):
    """For a language with cases and genders that pymorphy3 has a dictionary of."""

    def __init__(self, lang: str) -> None:
        import pymorphy3  # type: ignore[import-untyped,unused-ignore]

        super().__init__(lang)
        self.parse = lru_cache(FORMS_KEPT)(pymorphy3.MorphAnalyzer(lang=lang).parse)
        self._in_case = lru_cache(FORMS_KEPT)(self._put_in_case)
        self._in_gender = lru_cache(FORMS_KEPT)(self._put_in_gender)

    def gender_of(self, text: str, *, alive: bool) -> Gender:
        _, head = self.head(text)
        return gender_of_parse(head) if head else Gender.masc

    def agreeing(self, word: str, gender: Gender) -> str:
        if word in self.data["agreement"]:
            return super().agreeing(word, gender)
        return " ".join(self._in_gender(part, gender) for part in word.split())

    def head(self, text: str, gender: Gender | None = None) -> tuple[int, Any]:
        """The place and parse of a phrase's noun in the nominative. The parse may be None."""
        words = text.split()
        for place, word in enumerate(words):
            parses = self.parse(word)
            if place + 1 < len(words) and self._adjective(word):
                continue
            nouns = [parse for parse in parses if {"NOUN", "nomn"} in parse.tag]
            fitting = [parse for parse in nouns if gender_of_parse(parse) == gender]
            return place, next(iter(fitting or nouns), None)
        return 0, None

    def _declined(self, noun: Noun, name: str) -> str:
        return noun.text if name in ("", "a") else self._in_case(noun.text, noun.gender, name)

    def _put_in_case(self, text: str, gender: Gender, case: str) -> str:
        words = text.split()
        place, head = self.head(text, gender)
        if head is None or (head.tag.number == "plur") != (gender == Gender.plur):
            return text
        wanted = {"loct" if case == "loc2" else case, gender.name}
        if case == "accs" and gender in (Gender.masc, Gender.plur):
            wanted.add(head.tag.animacy)
        for n, word in enumerate(words[:place]):
            words[n] = _inflected(word, self._adjective(word), wanted)
        words[place] = _inflected(words[place], head, {case})
        for n, word in enumerate(words[place + 1 : place + 2], place + 1):  # «Дядя Ваня».
            name = next((p for p in self.parse(word) if {"Name", "nomn"} in p.tag), None)
            words[n] = _inflected(word, word.istitle() and name, {case})
        return " ".join(words)

    def _put_in_gender(self, word: str, gender: Gender) -> str:
        parses = self.parse(word)
        verb = next((p for p in parses if {"VERB", "sing", "indc"} in p.tag), None)
        if verb and "past" not in verb.tag:
            return _inflected(word, verb, {"plur"}) if gender == Gender.plur else word
        short = (p for p in parses if p.tag.POS in ("ADJS", "PRTS") and "masc" in p.tag)
        parse = verb or next(short, None) or self._adjective(word)
        return word if gender == Gender.masc else _inflected(word, parse, {gender.name})

    def _adjective(self, word: str) -> Any:
        parses = self.parse(word)
        return next((p for p in parses if p.tag.POS in ("ADJF", "PRTF") and "nomn" in p.tag), None)


def gender_of_parse(parse: Any) -> Gender:
    if parse.tag.number == "plur":
        return Gender.plur
    return Gender[parse.tag.gender or "femn"]  # «Сирота» and its like have none.


def _inflected(word: str, parse: Any, grammemes: set[str]) -> str:
    """With the word's own capitals. A word that cannot be inflected stays as it is."""
    found = parse and parse.inflect(grammemes)
    if not found:
        return word
    capitals = {n for n, letter in enumerate(word) if letter.isupper()}
    return "".join(c.upper() if n in capitals else c for n, c in enumerate(found.word))


@cache
def inflector(lang: str) -> Inflector:
    has_cases = language_file(lang, "inflection").get("morphology") == "pymorphy3"
    return PymorphyInflector(lang) if has_cases else Inflector(lang)
