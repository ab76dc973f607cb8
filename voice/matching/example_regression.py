"""What a sentence is about, by its likeness to some thousands of labelled ones.

This is kernel ridge regression. `scripts/train/matcher.py` writes its file, so that no player's
machine has to read those sentences.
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
from voice.matching.words import Word

FILE = Path(__file__).with_name("memory.npz")
SHARPNESS = 2  # How fast likeness falls as two vectors part.
SHARED_WORDS = 0.3  # What the same words count for, if the same vector counts for 1.
REMEMBERED_FORMS = 20_000


class Memory:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.concepts: list[str] = arrays["concepts"].tolist()
        self._centre = arrays["centre"].astype(np.float32)
        # It shrinks the directions in which the sentences of one concept differ among themselves.
        self._whitening = arrays["whitening"].astype(np.float32)
        self._examples = unit(arrays["examples"].astype(np.float32))
        # Of the decks and the thesaurus: what else a sentence might be about.
        self.titles = unit(arrays["titles"].astype(np.float32))
        self._votes = arrays["votes"] * arrays["vote_scales"].astype(np.float32)[:, None]
        # The examples that have a lemma are `holders[first : first + count]`.
        self._holders, counts = arrays["holders"], arrays["counts"].astype(int)
        self._lemmas = {lemma: at for at, lemma in enumerate(arrays["lemmas"].tolist())}
        self._counts, self._firsts = counts, np.cumsum(counts) - counts
        squares = np.repeat(self._rarity(counts) ** 2, counts)
        self._lengths = np.sqrt(np.bincount(self._holders, squares, len(self._examples))) + 1e-9

    def place(self, vectors: Vectors) -> Vectors:
        """The model's vectors in the space of the examples."""
        return unit((vectors - self._centre) @ self._whitening)

    def recall(self, vector: Vectors, lemmas: frozenset[str]) -> dict[str, float]:
        """For each concept: near 1 if the sentence is like its examples, and near 0 if not."""
        scores = np.einsum("e,ec->c", self.likeness(vector, lemmas), self._votes)
        return dict(zip(self.concepts, scores.tolist(), strict=True))

    def likeness(self, vector: Vectors, lemmas: frozenset[str]) -> Vectors:
        """Of a sentence to each example, in meaning and in its rarer words."""
        # Not `@`, which would wake the threads of BLAS beside Whisper's.
        nearness = np.einsum("ed,d->e", self._examples, self.place(vector))
        shared, square = np.zeros(len(nearness)), 1e-9
        for lemma in sorted(lemmas):
            at = self._lemmas.get(lemma)
            first, count = (0, 0) if at is None else (self._firsts[at], self._counts[at])
            weight = self._rarity(count) ** 2
            shared[self._holders[first : first + count]] += weight
            square += weight
        words = shared / self._lengths / np.sqrt(square)
        likeness: Vectors = np.exp(SHARPNESS * (nearness - 1)) + SHARED_WORDS * words
        return likeness.astype(np.float32)

    def _rarity(self, count: Any) -> Any:
        return np.log(len(self._examples) / (1 + count))


@cache
def memory() -> Memory:
    with np.load(FILE) as arrays:
        return Memory(arrays)


def lemmas_of(words: Iterable[Word], language: Language) -> frozenset[str]:
    forms = (word.form for word in words if word.form not in language.stop_words)
    return frozenset(_likeliest(form, language) for form in forms)


@lru_cache(REMEMBERED_FORMS)
def _likeliest(form: str, language: Language) -> str:
    return max(dictionary(language).lemmas(form), key=lambda lemma: lemma.likelihood).text
