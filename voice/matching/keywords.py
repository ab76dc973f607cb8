"""The keyword half of the matcher: where the lexicons' terms stand in a phrase."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from voice.matching.dictionaries import Lemma
from voice.matching.language import Language
from voice.matching.lexicon import Grade, Lexicon
from voice.matching.morphology import Morphology
from voice.matching.terms import Term, TermIndex, vocabulary
from voice.matching.words import Token


@dataclass(frozen=True)
class Keyword:
    """A term of a lexicon, found in a text."""

    lexicon: Lexicon
    grade: Grade
    term: Term
    start: int  # In the text.
    end: int
    likelihood: float  # That its words have the term's lemmas: «сорок» is seldom from «сорока».
    denied: bool  # A negation stands before it, and its card is no `thing`.
    verb: bool  # It looks like a verb, in a language whose dictionary cannot tell.


class Keywords:
    def __init__(
        self, language: Language, wanted: Iterable[Lexicon], others: Iterable[Lexicon] = ()
    ) -> None:
        """The words of `others` are not looked for, but are never taken for misspellings."""
        wanted = list(wanted)
        self._language = language
        self._index = TermIndex(
            (term, (lexicon, grade, term))
            for lexicon in wanted
            for grade, terms in lexicon.terms.items()
            for term in terms
        )
        lists = (terms for lexicon in {*wanted, *others} for terms in lexicon.terms.values())
        self._morphology = Morphology(language, vocabulary(term for each in lists for term in each))

    def find(self, words: Sequence[Token], players: Set[str] = frozenset()) -> list[Keyword]:
        """Every term in a sentence. One that is a false friend or a name is graded `never`.

        `players` holds the folded words of the players' names.
        """
        lemmas = [self._morphology.read(word.form, word.capital) for word in words]
        hits = self._index.find(words, lemmas)
        barred = {
            (hit.label[0], place)
            for hit in hits
            if hit.label[1] == "never"
            and words[hit.places[0]].clause == words[hit.places[-1]].clause
            for place in hit.places
        }
        names = {
            place
            for place, word in enumerate(words)
            if word.capital and self._is_name(words, place, lemmas[place], players)
        }
        found = []
        for hit in hits:
            lexicon, grade, term = hit.label
            if grade == "never":
                continue
            if names.issuperset(hit.places) or any((lexicon, at) in barred for at in hit.places):
                if grade == "cue":
                    continue
                grade = "never"
            first, last = hit.places[0], hit.places[-1]
            denied = not lexicon.thing and self._is_denied(words, first)
            verb = first == last and self._is_verb(words, first, lemmas[first])
            start, end = words[first].start, words[last].end
            found.append(Keyword(lexicon, grade, term, start, end, hit.likelihood, denied, verb))
        return found

    def _is_name(
        self, words: Sequence[Token], place: int, lemmas: Sequence[Lemma], players: Set[str]
    ) -> bool:
        if place and words[place - 1].form in self._language.articles:
            return False
        readings = {words[place].form, *(lemma.text for lemma in lemmas)}
        return bool(readings & players or (place and readings & self._language.names))

    def _is_verb(self, words: Sequence[Token], place: int, lemmas: Sequence[Lemma]) -> bool:
        marks, form = self._language.verb_marks, words[place].form
        if place and words[place - 1].form in marks:
            return True
        endings = tuple(mark[1:] for mark in marks if mark.startswith("-"))
        return form.endswith(endings) and any(lemma.text != form for lemma in lemmas)

    def _is_denied(self, words: Sequence[Token], place: int) -> bool:
        for before in range(place - 1, -1, -1):
            word = words[before]
            if word.clause != words[place].clause:
                break
            if word.form not in self._language.hedges:
                return word.form in self._language.negations
        return False
