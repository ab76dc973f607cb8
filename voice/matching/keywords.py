"""The keyword half of the matcher: where the lexicons' terms stand in a phrase."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voice.matching.language import Language
from voice.matching.lexicon import Grade, Lexicon
from voice.matching.morphology import Morphology
from voice.matching.terms import TermIndex, vocabulary
from voice.matching.words import Word


@dataclass(frozen=True)
class Keyword:
    """A term of a lexicon, found in a text."""

    lexicon: Lexicon
    grade: Grade
    start: int  # In the text.
    end: int
    likelihood: float  # That its words are read rightly: «сорок» is seldom a magpie.
    denied: bool  # A negation stands before it.


class Keywords:
    def __init__(
        self, language: Language, wanted: Iterable[Lexicon], others: Iterable[Lexicon] = ()
    ) -> None:
        """The words of `others` are not looked for, but are never taken for misspellings."""
        wanted = list(wanted)
        self._language = language
        self._index = TermIndex(
            (term, (lexicon, grade))
            for lexicon in wanted
            for grade, terms in lexicon.terms.items()
            for term in terms
        )
        lists = (terms for lexicon in {*wanted, *others} for terms in lexicon.terms.values())
        self._morphology = Morphology(language, vocabulary(term for each in lists for term in each))

    def find(self, words: Sequence[Word]) -> list[Keyword]:
        """Every term in these words. One that a `never` term overlaps is itself graded `never`."""
        hits = self._index.find(words, [self._morphology.read(word.form) for word in words])
        barred = {
            (hit.label[0], place) for hit in hits if hit.label[1] == "never" for place in hit.places
        }
        found = []
        for hit in hits:
            lexicon, grade = hit.label
            if grade == "never":
                continue
            if any((lexicon, place) in barred for place in hit.places):
                grade = "never"
            first, last = hit.places[0], hit.places[-1]
            denied = self._is_denied(words, first)
            found.append(
                Keyword(lexicon, grade, words[first].start, words[last].end, hit.likelihood, denied)
            )
        return found

    def _is_denied(self, words: Sequence[Word], place: int) -> bool:
        for before in range(place - 1, -1, -1):
            word = words[before]
            if word.clause != words[place].clause:
                break
            if word.form not in self._language.hedges:
                return word.form in self._language.negations
        return False
