"""The usual commands of one table, spelt out, so that a mishearing can be compared with them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import product
from operator import add

from rapidfuzz import process
from rapidfuzz.distance import Indel

from voice.commands.grammar import USUAL_SLOT, grammar_of
from voice.commands.language import language_of
from voice.table import Table
from voice.text.numbers import plain_word
from voice.text.words import folded_words

LEAST_LIKENESS = 0.6  # The share of sounds in common.
LEAST_TITLED_LIKENESS = 0.7  # Among a whole deck of titles, one is always somewhat alike.
MOST_OFFERED = 3
CACHED_SOUNDS = 4096  # Tables with one deck have most of their commands in common.


class Expected:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._language = language_of(table.lang)

    def like(self, text: str) -> dict[str, float]:
        """The commands that sound most like this text, with their likeness, the nearest first."""
        heard = _sound(text, self._table.lang)
        found = [
            (command, likeness)
            for least, sounds in self._sounds.items()
            for _, likeness, command in process.extract(
                heard,
                sounds,
                scorer=Indel.normalized_similarity,
                score_cutoff=least,
                limit=MOST_OFFERED,
            )
        ]
        return dict(sorted(found, key=lambda each: -each[1])[:MOST_OFFERED])

    @cached_property
    def _sounds(self) -> dict[float, dict[str, str]]:
        """The sound of each command, by the least likeness at which it is offered."""
        sounds: dict[float, dict[str, str]] = defaultdict(dict)
        for pattern in grammar_of(self._table.commands).usual:
            least = LEAST_TITLED_LIKENESS if "{card" in pattern else LEAST_LIKENESS
            for command in self._spelt_out(pattern):
                sounds[least][command] = _command_sound(command, self._table.lang)
        return sounds

    def _spelt_out(self, pattern: str) -> Iterator[str]:
        titles = [card.title.lower() for card in self._table.cards]
        names = {"player": self._table.players, "card": titles}
        slots = [
            [form for name in names[kind] for form in (self._forms(name) if declined else [name])]
            for kind, declined in USUAL_SLOT.findall(pattern)
        ]
        between = USUAL_SLOT.split(pattern)[:: USUAL_SLOT.groups + 1]
        for filling in product(*slots):
            if len(set(filling)) == len(filling):
                yield "".join(map(add, between, (*filling, "")))

    def _forms(self, name: str) -> list[str]:
        forms = self._language.forms(name.casefold()) if name.isalpha() else []
        return [name, *(form if name.islower() else form.capitalize() for form in forms)]


def _sound(text: str, lang: str) -> str:
    words = (plain_word(word, lang) for word in folded_words(text))
    return "".join(map(language_of(lang).sound_of, words))


_command_sound = lru_cache(CACHED_SOUNDS)(_sound)
