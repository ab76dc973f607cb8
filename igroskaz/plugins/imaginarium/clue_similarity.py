"""How well a clue suits a picture, going by the picture's title, themes and description.

Two texts are similar if they share lemmas or roots, or mention the same story cards: the lexicons
know that a fox and a dog are beasts, and that frost and snow are cold.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import log, sqrt

from games.imaginarium.deck import Deck, Picture
from voice.matching.dictionaries import dictionary
from voice.matching.language import language
from voice.matching.lexicon import lexicons
from voice.matching.matcher import Matcher
from voice.matching.words import split_forms
from voice.table import CardText

ROOT_LETTERS = 4
ROOT_WEIGHT = 0.5
SHARED_CARD_WEIGHT = 0.7
DESCRIPTION_WEIGHT = 0.7  # Lower, since a description also names things in the background.
TEXTS_KEPT = 1024

Traits = dict[str, float]


class ClueSimilarity:
    def __init__(self, deck: Deck, lang: str) -> None:
        self._lang = lang
        self._traits = {picture.id: self._of_picture(picture) for picture in deck.pictures}
        counts = Counter(trait for traits in self._traits.values() for trait in traits)
        self._rarity = {trait: log(1 + len(self._traits) / n) for trait, n in counts.items()}

    def score(self, clue: str, picture: str) -> float:
        """0 when they have nothing in common."""
        own = self._traits.get(picture, {})
        shared = ((t, weight) for t, weight in _traits(clue, self._lang).items() if t in own)
        return sum(sqrt(weight * own[trait]) * self._rarity[trait] for trait, weight in shared)

    def _of_picture(self, picture: Picture) -> Traits:
        described = _traits(picture.description, self._lang)
        traits = {trait: weight * DESCRIPTION_WEIGHT for trait, weight in described.items()}
        for trait, weight in _traits(
            ". ".join((picture.title, *picture.themes)), self._lang
        ).items():
            traits[trait] = traits.get(trait, 0) + weight
        return traits


@lru_cache(maxsize=4)
def similarity(deck: Deck, lang: str) -> ClueSimilarity:
    return ClueSimilarity(deck, lang)


@lru_cache(maxsize=TEXTS_KEPT)
def _traits(text: str, lang: str) -> Traits:
    traits = {f"card {m.card}": SHARED_CARD_WEIGHT * m.score for m in _thesaurus(lang).match(text)}
    for lemma in _lemmas(text, lang):
        traits[f"word {lemma}"] = 1.0
        traits[f"root {lemma[:ROOT_LETTERS]}"] = ROOT_WEIGHT
    return traits


def _lemmas(text: str, lang: str) -> Iterator[str]:
    grammar = language(lang)
    for form in split_forms(text, grammar):
        likeliest = max(dictionary(grammar).lemmas(form), key=lambda lemma: lemma.likelihood)
        if grammar.stop_words.isdisjoint((form, likeliest.text)):
            yield likeliest.text


@lru_cache
def _thesaurus(lang: str) -> Matcher:
    cards = [CardText(lexicon.title, ()) for lexicon in lexicons(language(lang)).values()]
    return Matcher(lang, cards, None)
