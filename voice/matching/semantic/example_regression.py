"""Scores a sentence for each concept, by kernel ridge regression on some thousands of examples.

`scripts.train.matcher` writes its file, so that no player's machine has to embed those examples.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.embeddings.embedder import Vectors, unit
from voice.matching.dictionaries import dictionary
from voice.matching.language import Language
from voice.matching.words import Token

FILE = Path(__file__).with_name("examples.npz")
SHARPNESS = 2  # How fast the kernel falls with the distance between two vectors.
SHARED_WORDS = 0.3  # What the same words count for, if the same vector counts for 1.
CACHED_FORMS = 20_000


class ExampleRegression:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.concepts: list[str] = arrays["concepts"].tolist()
        self.fingerprint = arrays["fingerprint"].astype(np.float32)  # Of the model that was used.
        self._centre = arrays["centre"].astype(np.float32)
        # It shrinks the directions in which the sentences of one concept differ among themselves.
        self._whitening = arrays["whitening"].astype(np.float32)
        self._examples = unit(arrays["examples"].astype(np.float32))
        # The titles of the decks and the thesaurus, which a custom title is compared with.
        self.titles = unit(arrays["titles"].astype(np.float32))
        self._coefficients = (
            arrays["coefficients"] * arrays["coefficient_scales"].astype(np.float32)[:, None]
        )
        # The examples that have a lemma are `postings[first : first + count]`.
        self._postings, counts = arrays["postings"], arrays["counts"].astype(int)
        self._lemmas = {lemma: at for at, lemma in enumerate(arrays["lemmas"].tolist())}
        self._counts, self._firsts = counts, np.cumsum(counts) - counts
        squares = np.repeat(self._rarity(counts) ** 2, counts)
        self._lengths = np.sqrt(np.bincount(self._postings, squares, len(self._examples))) + 1e-9

    def place(self, vectors: Vectors) -> Vectors:
        """The model's vectors in the space of the examples."""
        return unit((vectors - self._centre) @ self._whitening)

    def predict(self, vector: Vectors, lemmas: frozenset[str]) -> dict[str, float]:
        """For each concept: near 1 if the sentence is like its examples, and near 0 if not."""
        scores = np.einsum("e,ec->c", self.kernel(vector, lemmas), self._coefficients)
        return dict(zip(self.concepts, scores.tolist(), strict=True))

    def kernel(self, vector: Vectors, lemmas: frozenset[str]) -> Vectors:
        """The similarity of a sentence to each example, in meaning and in its rarer words."""
        # Not `@`, which would wake the threads of BLAS beside Whisper's.
        nearness = np.einsum("ed,d->e", self._examples, self.place(vector))
        shared, square = np.zeros(len(nearness)), 1e-9
        for lemma in sorted(lemmas):
            at = self._lemmas.get(lemma)
            first, count = (0, 0) if at is None else (self._firsts[at], self._counts[at])
            weight = self._rarity(count) ** 2
            shared[self._postings[first : first + count]] += weight
            square += weight
        words = shared / self._lengths / np.sqrt(square)
        similarity: Vectors = np.exp(SHARPNESS * (nearness - 1)) + SHARED_WORDS * words
        return similarity.astype(np.float32)

    def _rarity(self, count: Any) -> Any:
        return np.log(len(self._examples) / (1 + count))


@cache
def shipped_regression() -> ExampleRegression:
    with np.load(FILE) as arrays:
        return ExampleRegression(arrays)


def lemmas_of(words: Iterable[Token], language: Language) -> frozenset[str]:
    forms = (word.form for word in words if word.form not in language.stop_words)
    return frozenset(_likeliest(form, language) for form in forms)


@lru_cache(CACHED_FORMS)
def _likeliest(form: str, language: Language) -> str:
    return max(dictionary(language).lemmas(form), key=lambda lemma: lemma.likelihood).text
