"""The story grammar: sentences with slots for the cast, read from a language's data files.

A bot keeps no memory, so the grammar works both ways: it fills a sentence in, and it recognises
which sentence a line of the chronicle was made from.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from os.path import commonprefix
from typing import Any

from igroskaz.plugins.igroskaz.bot.nouns import Gender, Noun, inflector, language_file
from voice.text.words import folded_words

ROLES = ("hero", "friend", "foe", "quest", "place", "item", "new")
SLOT = re.compile(rf"\{{(?:({'|'.join(ROLES)})(?:\.(\w+)|:(\w+))?|(\w+))\}}")
CAST_LISTS = ("heroes", "quests", "foes")
LINES_KEPT = 2048

Cast = Mapping[str, Noun]


@dataclass(frozen=True)
class Sentence:
    section: str  # Where it stands in the data, such as "trouble.caught.helper" or "card.storm".
    text: str
    effects: frozenset[str]  # What it changes in the plot.

    @cached_property
    def roles(self) -> frozenset[str]:
        """Those that must be in the cast."""
        slots = [(role or "hero", form) for role, form, _, _ in SLOT.findall(self.text)]
        return frozenset(name for slot in slots for name in slot if name in ROLES)

    @property
    def begins_with_hero(self) -> bool:
        return self.text.startswith("{hero} ")


class Grammar:
    def __init__(self, lang: str) -> None:
        self.inflector = inflector(lang)
        self._sections: dict[str, list[Sentence]] = defaultdict(list)
        self._cards: dict[str, str] = {}  # The noun of each card that has one, as written.
        self._cast_lists: dict[str, list[Noun]] = {}  # By section.
        self._add("", language_file(lang, "plot"))
        cards = language_file(lang, "cards")
        self._add("card", cards["sentences"])
        for card, (noun, *sentences) in cards["nouns"].items():
            self._cards[card] = noun
            self._add(f"card.{card}", sentences)
        for ending, (hint, lead_in) in language_file(lang, "endings").items():
            self._add("", {"hint": {ending: [hint]}, "lead_in": {ending: [lead_in]}})
        self._fixed_parts = [(each, self._fixed(each)) for each in self]
        self._fixed_parts.sort(key=lambda pair: -len("".join(pair[1])))
        self.card_noun = cache(self._card_noun)
        self.brought_in = lru_cache(LINES_KEPT)(self._brought_in)
        self.recognise = lru_cache(LINES_KEPT)(self._recognise)

    def __iter__(self) -> Iterator[Sentence]:
        return (sentence for section in self._sections.values() for sentence in section)

    def section(self, name: str) -> list[Sentence]:
        return self._sections.get(name, [])

    def _card_noun(self, card: str, *, alive: bool) -> Noun | None:
        written = self._cards.get(card)
        return self.inflector.noun(written, alive=alive) if written else None

    def _brought_in(self, line: str, sentence: Sentence) -> Noun | None:
        """The noun of the built-in card for which this line was told."""
        alive = "friend" in sentence.effects
        if sentence.section.startswith("card."):
            return self.card_noun(sentence.section.removeprefix("card."), alive=alive)
        nouns = filter(None, (self.card_noun(card, alive=alive) for card in self._cards))
        named = [noun for noun in nouns if self.names(line, sentence, "new", noun)]
        return max(named, key=lambda noun: len(noun.text), default=None)

    def cast_list(self, name: str, genre: str | None = None) -> list[Noun]:
        """The heroes, quests or foes that a bot may bring in: of one genre, or of all."""
        end = f"{genre or ''}.{name}"
        return [n for key, nouns in self._cast_lists.items() if key.endswith(end) for n in nouns]

    def fill(self, sentence: Sentence, cast: Cast, *, pronoun: bool = False) -> str:
        """With `pronoun`, a sentence that begins with the hero begins with "he" or "she"."""

        def filled(slot: re.Match[str]) -> str:
            role, form, word, heros_word = slot.groups()
            noun = cast[role or "hero"]
            if pronoun and not slot.start() and sentence.begins_with_hero:
                word = self.inflector.data["genders"][Gender.masc]
            if word or heros_word:
                return self.inflector.agreeing(word or heros_word, noun.gender)
            if form in ROLES:  # An adjective that describes another role.
                return self.inflector.agreeing(noun.text, cast[form].gender)
            if noun.owned and not form and role != "hero":
                whose = self.inflector.data["possessive"]
                return f"{self.inflector.agreeing(whose, cast['hero'].gender)} {noun.text}"
            return self.inflector.form(noun, form or "")

        return self.inflector.spelt(SLOT.sub(filled, sentence.text))

    def names(self, line: str, sentence: Sentence, role: str, noun: Noun) -> bool:
        """Whether this line, made from this sentence, has this noun in the role."""
        slots = SLOT.findall(sentence.text)
        forms = {form for slot, form, word, _ in slots if slot == role and not word}
        words = (_without_article(noun, self.inflector.form(noun, form)) for form in forms)
        padded = f" {' '.join(folded_words(line))} "
        return bool(forms) and all(f" {' '.join(folded_words(w))} " in padded for w in words)

    def _recognise(self, line: str) -> Sentence | None:
        """Of the sentences whose fixed parts are all in the line, the one with the most letters."""
        lowered = line.lower()
        return next((s for s, parts in self._fixed_parts if _in_order(parts, lowered)), None)

    def _fixed(self, sentence: Sentence) -> list[str]:
        """The parts of a sentence that are the same for any cast."""

        def stem(slot: re.Match[str]) -> str:
            word = slot[3] or slot[4] or ""
            return f"|{commonprefix([self.inflector.agreeing(word, each) for each in Gender])}|"  # noqa: RUF071

        parts = SLOT.sub(stem, sentence.text).lower().replace("'s", "|").split("|")
        return [part.strip() for part in parts if part.strip()]

    def _add(self, section: str, data: Any) -> None:
        if isinstance(data, dict):
            for name, inner in data.items():
                self._add(f"{section}.{name}".lstrip("."), inner)
        elif section.endswith(CAST_LISTS):
            alive = not section.endswith("quests")
            self._cast_lists[section] = [self.inflector.noun(each, alive=alive) for each in data]
        else:
            for written in data:
                text, _, effects = written.partition(" | ")
                self._sections[section].append(Sentence(section, text, frozenset(effects.split())))


def _without_article(noun: Noun, form: str) -> str:
    return " ".join(form.split()[-len(noun.text.split()) :])


def _in_order(parts: list[str], line: str) -> bool:
    at = 0
    for part in parts:
        if (at := line.find(part, at)) < 0:
            return False
        at += len(part)
    return True


@cache
def grammar(lang: str) -> Grammar:
    return Grammar(lang)
