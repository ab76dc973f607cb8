"""Reading a form as the lexicons' words: by inflection, diminutive, compound or misspelling."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice.matching.dictionaries import Lemma, dictionary
from voice.matching.language import Language

LEAST_LIKELIHOOD = 0.02  # Rarer readings are ignored.
GUESSED = 0.4  # The likelihood of a reading that is in no dictionary.
LOOKS_DERIVED = 0.2  # For a known word that looks like a diminutive: «сорочка» is no «сорока».
STEM_LETTERS = 3
MISSPELT_LETTERS = 5  # Shorter words are one letter away from too many others.
ANY_TYPO_LETTERS = 7
COMPOUND_PART_LETTERS = 4
LONGEST_WORD_LETTERS = 40
CACHED_FORMS = 20_000


class Morphology:
    """Finds which words of a vocabulary a form can be."""

    def __init__(self, language: Language, vocabulary: Set[str]) -> None:
        self._language = language
        self._dictionary = dictionary(language)
        self._vocabulary = vocabulary
        self._long_words = sorted(word for word in vocabulary if len(word) >= ANY_TYPO_LETTERS)
        self.read = lru_cache(CACHED_FORMS)(self._read)
        self._is_inflected = lru_cache(CACHED_FORMS)(self._check_inflected)

    def _read(self, form: str, capital: bool = False) -> tuple[Lemma, ...]:
        if len(form) > LONGEST_WORD_LETTERS:
            return ()
        lemmas = self._inflections(form)
        if form in self._language.stop_words or self._listed(lemmas):
            return tuple(lemmas)
        plain = self._listed(self._without_affix(lemmas))
        if self._dictionary.knows(form):
            return (*lemmas, *_with_likelihood(plain, LOOKS_DERIVED))
        # An unknown word with a capital may be a name, so it must sound just like a listed word.
        swaps = self._language.homophones if capital else self._language.confusions
        plain = plain or self._listed(self._respelt(form, swaps))
        if plain or capital:
            return (*lemmas, *plain)
        guesses = self._listed(self._compound_parts(form)) or self._near(lemmas)
        return (*lemmas, *_with_likelihood(guesses, GUESSED))

    def _inflections(self, form: str) -> list[Lemma]:
        lemmas = self._dictionary.lemmas(form)
        if not self._dictionary.knows(form):
            # The dictionary's guesses all score low, but one that a lexicon lists is right.
            lemmas = [*_with_likelihood(lemmas, 1), Lemma(form)]
        likelihoods = {(lemma.text, lemma.part): lemma.likelihood for lemma in lemmas}
        agreeing = {
            Lemma(other, lemma.part, likelihoods.get((lemma.text, lemma.part), 0))
            for other, lemma in self._dictionary.siblings(form)
            if other in self._vocabulary and self._is_inflected(other)
        }
        return [lemma for lemma in (*lemmas, *agreeing) if lemma.likelihood >= LEAST_LIKELIHOOD]

    def _check_inflected(self, word: str) -> bool:
        return all(lemma.text != word for lemma in self._dictionary.lemmas(word))

    def _listed(self, lemmas: Iterable[Lemma]) -> list[Lemma]:
        return [lemma for lemma in lemmas if lemma.text in self._vocabulary]

    def _without_affix(self, lemmas: Iterable[Lemma]) -> Iterator[Lemma]:
        for lemma in lemmas:
            for prefix in self._language.aspect_prefixes:
                if lemma.part == "v" and lemma.text.startswith(prefix):
                    yield replace(lemma, text=lemma.text.removeprefix(prefix))
            for ending, plain in self._language.diminutives:
                stem = lemma.text.removesuffix(ending)
                if stem != lemma.text and len(stem) >= STEM_LETTERS and lemma.part != "v":
                    yield replace(lemma, text=stem + plain)

    def _respelt(self, form: str, swaps: Sequence[tuple[str, str]]) -> Iterator[Lemma]:
        if len(form) < MISSPELT_LETTERS or not swaps:
            return
        for spelling in sorted(set(self._typos(form, swaps))):
            if self._dictionary.knows(spelling):
                yield from self._inflections(spelling)

    def _typos(self, form: str, swaps: Sequence[tuple[str, str]]) -> Iterator[str]:
        for at, letter in enumerate(form):
            head, tail = form[:at], form[at:]
            yield head + letter + tail
            if head.endswith(letter):
                yield head + tail[1:]
            for pair in swaps:
                for heard, meant in (pair, pair[::-1]):
                    if tail.startswith(heard):
                        yield head + meant + tail.removeprefix(heard)

    def _compound_parts(self, form: str) -> Iterator[Lemma]:
        for cut in range(STEM_LETTERS, len(form) - COMPOUND_PART_LETTERS + 1):
            first, last = form[:cut], form[cut:]
            # The first part may end in a linking letter.
            if self._dictionary.knows(last) and any(
                map(self._dictionary.knows, (first, first[:-1]))
            ):
                yield from self._inflections(last)

    def _near(self, lemmas: Iterable[Lemma]) -> list[Lemma]:
        return [
            replace(lemma, text=word)
            for lemma in lemmas
            for word, _, _ in process.extract(
                lemma.text, self._long_words, scorer=OSA.distance, score_cutoff=1
            )
        ]


def _with_likelihood(lemmas: Iterable[Lemma], likelihood: float) -> list[Lemma]:
    return [replace(lemma, likelihood=likelihood) for lemma in lemmas]
