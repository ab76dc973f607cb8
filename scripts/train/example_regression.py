"""Fits the matcher's regression on labelled sentences. `scripts.train.matcher` runs it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.embeddings.embedder import Embedder, Vectors, unit
from scripts.eval.matcher import OWN_PROBES
from scripts.eval.tsv import read_rows
from voice.languages import codes
from voice.matching.language import language
from voice.matching.lexicon import lexicons, scenes, thesaurus
from voice.matching.semantic.example_regression import ExampleRegression, lemmas_of
from voice.matching.words import tokens_of

EXAMPLES = Path(__file__).with_name("matcher_examples.tsv")
LANGUAGES = codes()
TRAINING_PARTS = ("tuning", "kinds", "decks")
DIRECTIONS = 256  # Of the model's 384. The others hold little.
RIDGE = 0.3
NEAR_MISS = -0.3  # The target of a counter-example. That of a mention is 1, and any other is 0.
COPY_NEARNESS = 0.6  # A sentence this near is a translation or a retelling.

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Example:
    lang: str
    concept: str  # Empty if the sentence is about no card.
    mention: bool
    text: str


class LeaveOneOut(ExampleRegression):
    """Scores each of its own examples as if fitted without that one and its near copies."""

    def __init__(self, arrays: Arrays, unseen: Mapping[frozenset[str], Vectors]) -> None:
        super().__init__(arrays)
        self._unseen = unseen

    def predict(self, vector: Vectors, lemmas: frozenset[str]) -> dict[str, float]:
        if lemmas not in self._unseen:
            return super().predict(vector, lemmas)
        return dict(zip(self.concepts, self._unseen[lemmas].tolist(), strict=True))


def written_examples() -> list[Example]:
    rows = read_rows(EXAMPLES)
    return [
        Example(row["lang"], row["concept"], row["mention"] == "1", row["text"]) for row in rows
    ]


def all_examples() -> Iterator[Example]:
    yield from written_examples()
    concepts = {}
    for lang in LANGUAGES:
        for each in lexicons(language(lang)).values():
            concepts[lang, each.title] = each.concept
            for text in (*each.yes, *each.no):
                yield Example(lang, each.concept, text in each.yes, text)
    for concept in dict.fromkeys(concepts.values()):
        for text in scenes().get(concept, ()):
            yield Example("en" if text.isascii() else "ru", concept, True, text)
    for row in read_rows(OWN_PROBES):
        if row["part"] in TRAINING_PARTS:
            concept = concepts[row["lang"], row["card"]]
            yield Example(row["lang"], concept, row["mention"] == "1", row["text"])


def fit_regression(embedder: Embedder) -> tuple[Arrays, LeaveOneOut]:
    """The arrays of the shipped file, and the regression on which the heads are fitted."""
    examples = list(all_examples())
    concepts = sorted({example.concept for example in examples} - {""})
    languages = {example.text: language(example.lang) for example in examples}
    rows = {text: row for row, text in enumerate(languages)}
    targets = np.zeros((len(rows), len(concepts)), np.float32)
    for example in examples:
        if example.concept:
            target = 1 if example.mention else NEAR_MISS
            targets[rows[example.text], concepts.index(example.concept)] = target
    vectors = embedder.embed_examples(list(rows))
    lemmas = [lemmas_of(tokens_of(text, each), each) for text, each in languages.items()]
    arrays = {"concepts": np.array(concepts), **_space(vectors, targets), **_index(lemmas)}
    arrays["fingerprint"] = embedder.fingerprint
    arrays["titles"] = as_bytes((_titles(embedder) - arrays["centre"]) @ arrays["whitening"])[0]

    unfitted = ExampleRegression(arrays | _coefficients(targets))
    kernel = np.stack([unfitted.kernel(*each) for each in zip(vectors, lemmas, strict=True)])
    inverse = np.linalg.inv(kernel + RIDGE * np.eye(len(rows), dtype=np.float32))
    coefficients = (inverse @ targets).astype(np.float32)
    arrays |= _coefficients(coefficients)

    places = unit(arrays["examples"].astype(np.float32))
    unseen = {}
    for row, place in enumerate(places):
        copies = np.flatnonzero(places @ place > COPY_NEARNESS)
        errors = np.linalg.solve(inverse[np.ix_(copies, copies)], coefficients[copies])
        unseen[lemmas[row]] = targets[row] - errors[copies.tolist().index(row)]
    return arrays, LeaveOneOut(arrays, unseen)


def _space(vectors: Vectors, targets: Vectors) -> Arrays:
    centre = vectors.mean(axis=0)
    kept = np.linalg.eigh(np.cov(vectors.T))[1][:, -DIRECTIONS:]
    groups = (vectors[column > 0] @ kept for column in targets.T)
    within = np.concatenate([group - group.mean(axis=0) for group in groups])
    spreads, directions = np.linalg.eigh(np.cov(within.T))
    whitening = kept @ directions / np.sqrt(spreads + spreads.mean())
    return {
        "centre": centre,
        "whitening": whitening.astype(np.float16),
        "examples": as_bytes((vectors - centre) @ whitening)[0],
    }


def _titles(embedder: Embedder) -> Vectors:
    """One vector for each concept, from its titles in every language."""
    texts: dict[str, list[str]] = defaultdict(list)
    for word_rules in map(language, LANGUAGES):
        for each in (*lexicons(word_rules).values(), *thesaurus(word_rules)):
            texts[each.concept] += [
                part.replace("{}", each.title.lower()) for part in word_rules.frames
            ]
    flat = [text for each in texts.values() for text in each]
    vectors = dict(zip(flat, embedder.embed_examples(flat), strict=True))
    return np.stack([np.mean([vectors[text] for text in each], axis=0) for each in texts.values()])


def _index(lemmas: Sequence[frozenset[str]]) -> Arrays:
    postings = defaultdict(list)
    for row, each in enumerate(lemmas):
        for lemma in sorted(each):
            postings[lemma].append(row)
    return {
        "lemmas": np.array(list(postings)),
        "counts": np.array([len(rows) for rows in postings.values()], np.uint16),
        "postings": np.concatenate(list(postings.values())).astype(np.uint16),
    }


def _coefficients(coefficients: Vectors) -> Arrays:
    return dict(zip(("coefficients", "coefficient_scales"), as_bytes(coefficients), strict=True))


def as_bytes(rows: Vectors) -> tuple[NDArray[np.int8], Vectors]:
    """One byte for a number, and the scale of each row."""
    scales = np.abs(rows).max(axis=1) / 127 + 1e-12
    return np.round(rows / scales[:, None]).astype(np.int8), scales.astype(np.float32)
