"""Fits the weights in `voice/matching/heads.py`, and prints them beside the present ones.

It learns from the shared tales and probes and from the tuning part of `matcher_probes.tsv`.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from eval_matcher import DATA, OWN_PROBES, probes, tales

from models.embeddings import Embedder
from voice.events import CardText
from voice.matching.heads import WEIGHTS
from voice.matching.matcher import Matcher

NEWTON_STEPS = 25
RIDGE = 0.02

Sample = tuple[Mapping[str, float], bool]


def gather(embedder: Embedder) -> dict[str, list[Sample]]:
    samples: dict[str, list[Sample]] = defaultdict(list)
    for lang in ("ru", "en"):
        shared = [*tales(DATA, lang), *probes(DATA / "mentions" / "probes.tsv", lang)]
        own = probes(OWN_PROBES, lang, "tuning")
        for cases, custom in ((shared + own, False), (shared, True)):
            labels = {(case.text, case.card): case.mention for case in cases}
            titles = sorted({case.card for case in cases})
            cards = [CardText(title) for title in titles]
            matcher = Matcher(lang, cards, embedder, without=titles if custom else ())
            for text in sorted({case.text for case in cases}):
                for clue in matcher.clues(text):
                    if clue.head and (text, clue.card) in labels:
                        samples[clue.head].append((clue.evidence, labels[text, clue.card]))
    return samples


def fit(names: list[str], samples: list[Sample]) -> list[float]:
    """Ridge logistic regression."""
    x = np.array([[{"bias": 1, **row}.get(name, 0) for name in names] for row, _ in samples])
    y = np.array([mention for _, mention in samples], float)
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (p * (1 - p))) @ x + RIDGE * np.eye(len(names))
        weights = weights - np.linalg.solve(curvature, x.T @ (p - y) + RIDGE * weights)
    return [float(weight) for weight in weights]


def main() -> None:
    samples = gather(Embedder.load())
    for head, present in WEIGHTS.items():
        print(f"{head}, from {len(samples[head])} cases:")
        for name, weight in zip(present, fit(list(present), samples[head]), strict=True):
            print(f"  {name:8}{weight:7.1f}   now {present[name]}")


if __name__ == "__main__":
    main()
