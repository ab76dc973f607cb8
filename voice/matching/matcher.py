"""Which words of a phrase touch which cards."""

from collections.abc import Sequence

from voice.events import CardText, Match
from voice.matching.language import language
from voice.matching.lexicon import Lexicon, lexicons, title_key
from voice.matching.morphology import Morphology
from voice.matching.terms import TermIndex, parse_term, vocabulary
from voice.matching.words import split_words

SCORES = {"sure": 0.9, "check": 0.55, "weak": 0.35}


class Matcher:
    def __init__(self, lang: str, cards: Sequence[CardText], embedder: object = None) -> None:
        self._language = tongue = language(lang)
        known = lexicons(tongue)
        chosen = {}
        for card in cards:
            keys = [title_key(text, tongue) for text in (card.title, *card.words)]
            terms = tuple(parse_term(key, tongue) for key in keys if key)
            chosen[card.title] = known.get(keys[0]) or Lexicon(card.title, "", {"sure": terms})
        self._index = TermIndex(
            (term, (title, grade))
            for title, lexicon in chosen.items()
            for grade, terms in lexicon.terms.items()
            for term in terms
        )
        every = [*known.values(), *chosen.values()]
        words = vocabulary(t for each in every for terms in each.terms.values() for t in terms)
        self._morphology = Morphology(tongue, words)

    def match(self, text: str) -> list[Match]:
        words = split_words(text, self._language)
        hits = self._index.find(words, [self._morphology.read(word.form) for word in words])
        barred = {(h.label[0], at) for h in hits if h.label[1] == "never" for at in h.places}
        best: dict[str, Match] = {}
        for hit in hits:
            title, grade = hit.label
            if any((title, at) in barred for at in hit.places):
                continue
            score = min(SCORES[grade], 1 if hit.likelihood >= 0.3 else 0.4)
            if title not in best or score > best[title].score:
                said = text[words[hit.places[0]].start : words[hit.places[-1]].end]
                best[title] = Match(title, said, score)
        return list(best.values())
