"""Builds the matcher's memory of labelled sentences. `scripts.train.matcher` runs it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.embeddings.embedder import Embedder, Vectors, unit
from scripts.eval.matcher import OWN_PROBES, read_rows
from voice.matching.example_regression import Memory, lemmas_of
from voice.matching.language import language
from voice.matching.lexicon import lexicons, scenes, thesaurus
from voice.matching.words import split_words

LESSONS = Path(__file__).with_name("matcher_lessons.tsv")
LANGUAGES = ("ru", "en")
TAUGHT_PARTS = ("tuning", "kinds", "decks")
DIRECTIONS = 256  # Of the model's 384. The others hold little.
RIDGE = 0.3
NEAR_MISS = -0.3  # What a counter-example aims at. A mention aims at 1, and anything else at 0.
TWIN_NEARNESS = 0.6  # A sentence this near is a translation or a retelling.

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Lesson:
    lang: str
    concept: str  # Empty if the sentence is about no card.
    mention: bool
    text: str


class Forgetful(Memory):
    """Judges each of its own examples as if it had been taught neither that one nor its twins."""

    def __init__(self, arrays: Arrays, unseen: Mapping[frozenset[str], Vectors]) -> None:
        super().__init__(arrays)
        self._unseen = unseen

    def recall(self, vector: Vectors, lemmas: frozenset[str]) -> dict[str, float]:
        if lemmas not in self._unseen:
            return super().recall(vector, lemmas)
        return dict(zip(self.concepts, self._unseen[lemmas].tolist(), strict=True))


def written_lessons() -> list[Lesson]:
    rows = read_rows(LESSONS)
    return [Lesson(row["lang"], row["concept"], row["mention"] == "1", row["text"]) for row in rows]


def all_lessons() -> Iterator[Lesson]:
    yield from written_lessons()
    concepts = {}
    for lang in LANGUAGES:
        for each in lexicons(language(lang)).values():
            concepts[lang, each.title] = each.concept
            for text in (*each.yes, *each.no):
                yield Lesson(lang, each.concept, text in each.yes, text)
    for concept in dict.fromkeys(concepts.values()):
        for text in scenes().get(concept, ()):
            yield Lesson("en" if text.isascii() else "ru", concept, True, text)
    for row in read_rows(OWN_PROBES):
        if row["part"] in TAUGHT_PARTS:
            concept = concepts[row["lang"], row["card"]]
            yield Lesson(row["lang"], concept, row["mention"] == "1", row["text"])


def teach(embedder: Embedder) -> tuple[Arrays, Forgetful]:
    """The arrays of the memory's file, and a memory on which the heads can be fitted fairly."""
    lessons = list(all_lessons())
    concepts = sorted({lesson.concept for lesson in lessons} - {""})
    tongues = {lesson.text: language(lesson.lang) for lesson in lessons}
    rows = {text: row for row, text in enumerate(tongues)}
    aims = np.zeros((len(rows), len(concepts)), np.float32)
    for lesson in lessons:
        if lesson.concept:
            aim = 1 if lesson.mention else NEAR_MISS
            aims[rows[lesson.text], concepts.index(lesson.concept)] = aim
    vectors = embedder.embed_examples(list(rows))
    lemmas = [lemmas_of(split_words(text, each), each) for text, each in tongues.items()]
    arrays = {"concepts": np.array(concepts), **_space(vectors, aims), **_index(lemmas)}
    arrays["titles"] = _bytes((_titles(embedder) - arrays["centre"]) @ arrays["whitening"])[0]

    untaught = Memory(arrays | _votes(aims))
    kernel = np.stack([untaught.likeness(*each) for each in zip(vectors, lemmas, strict=True)])
    inverse = np.linalg.inv(kernel + RIDGE * np.eye(len(rows), dtype=np.float32))
    votes = (inverse @ aims).astype(np.float32)
    arrays |= _votes(votes)

    places = unit(arrays["examples"].astype(np.float32))
    unseen = {}
    for row, place in enumerate(places):
        twins = np.flatnonzero(places @ place > TWIN_NEARNESS)
        errors = np.linalg.solve(inverse[np.ix_(twins, twins)], votes[twins])
        unseen[lemmas[row]] = aims[row] - errors[twins.tolist().index(row)]
    return arrays, Forgetful(arrays, unseen)


def _space(vectors: Vectors, aims: Vectors) -> Arrays:
    centre = vectors.mean(axis=0)
    kept = np.linalg.eigh(np.cov(vectors.T))[1][:, -DIRECTIONS:]
    groups = (vectors[column > 0] @ kept for column in aims.T)
    within = np.concatenate([group - group.mean(axis=0) for group in groups])
    spreads, directions = np.linalg.eigh(np.cov(within.T))
    whitening = kept @ directions / np.sqrt(spreads + spreads.mean())
    return {
        "centre": centre,
        "whitening": whitening.astype(np.float16),
        "examples": _bytes((vectors - centre) @ whitening)[0],
    }


def _titles(embedder: Embedder) -> Vectors:
    """One vector for each concept, from its titles in every language."""
    texts: dict[str, list[str]] = defaultdict(list)
    for tongue in map(language, LANGUAGES):
        for each in (*lexicons(tongue).values(), *thesaurus(tongue)):
            texts[each.concept] += [
                part.replace("{}", each.title.lower()) for part in tongue.frames
            ]
    flat = [text for each in texts.values() for text in each]
    vectors = dict(zip(flat, embedder.embed_examples(flat), strict=True))
    return np.stack([np.mean([vectors[text] for text in each], axis=0) for each in texts.values()])


def _index(lemmas: Sequence[frozenset[str]]) -> Arrays:
    holders = defaultdict(list)
    for row, each in enumerate(lemmas):
        for lemma in sorted(each):
            holders[lemma].append(row)
    return {
        "lemmas": np.array(list(holders)),
        "counts": np.array([len(rows) for rows in holders.values()], np.uint16),
        "holders": np.concatenate(list(holders.values())).astype(np.uint16),
    }


def _votes(votes: Vectors) -> Arrays:
    return dict(zip(("votes", "vote_scales"), _bytes(votes), strict=True))


def _bytes(rows: Vectors) -> tuple[NDArray[np.int8], Vectors]:
    """One byte for a number, and the scale of each row."""
    scales = np.abs(rows).max(axis=1) / 127 + 1e-12
    return np.round(rows / scales[:, None]).astype(np.int8), scales.astype(np.float32)
