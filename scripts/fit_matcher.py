"""Fits the heads of the matcher, and writes `voice/matching/weights.toml`.

It learns from the shared tales and probes, from the tuning part of `matcher_probes.tsv`, and from
the lexicons' own sentences, each judged by a lexicon from which it was taken out.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from eval_matcher import DATA, OWN_PROBES, Case, probes, tales

from models.embeddings import Embedder
from voice.events import CardText
from voice.matching import heads
from voice.matching.language import language
from voice.matching.lexicon import lexicons, scenes
from voice.matching.matcher import Matcher
from voice.matching.senses import BACKGROUND

FOLDS = 4
NEWTON_STEPS = 25
RIDGE = 0.05


@dataclass(frozen=True)
class Plan:
    evidence: str  # The names of what the head weighs.
    miss: float  # What a missed mention costs, if a trap that is taken costs 1.
    tale: float  # What a false prompt in a real tale costs.


PLANS: Mapping[heads.Head, Plan] = {
    "sense": Plan("topic example decoy rivals word doubt cue", miss=1, tale=2),
    "meaning": Plan(
        "topic example decoy rivals word weak length cue two_cues three_cues", miss=1, tale=1
    ),
    "title": Plan("topic rivals word doubt verb", miss=1, tale=1),
    "custom": Plan("topic rivals word weak length", miss=1, tale=1),
}


@dataclass(frozen=True)
class Sample:
    evidence: Mapping[str, float]
    mention: bool
    tale: bool


def trials(lang: str, data: Path, embedder: Embedder) -> Iterator[tuple[Matcher, list[Case], bool]]:
    """Matchers, the cases to try each on, and whether those are from real tales."""
    labelled = [
        *probes(data / "mentions" / "probes.tsv", lang),
        *probes(OWN_PROBES, lang, "tuning"),
    ]
    for cases, tale in ((tales(data, lang), True), (labelled, False)):
        for bare in (False, True):
            yield Matcher(lang, cards_of(cases), embedder, bare=bare), cases, tale
    known = {
        key: each
        for key, each in lexicons(language(lang)).items()
        if each.concept in scenes(BACKGROUND)
    }
    for fold in range(FOLDS):
        cases, rest = [], {}
        for key, each in known.items():
            yes, no, shown = (texts[fold::FOLDS] for texts in (each.yes, each.no, each.scenes))
            # A scene may be in another language, in which this lexicon would find no word.
            spoken = [text for text in shown if text.isascii() == each.title.isascii()]
            cases += [Case(text, each.title, text not in no) for text in (*yes, *spoken, *no)]
            rest[key] = replace(
                each,
                yes=tuple(text for text in each.yes if text not in yes),
                no=tuple(text for text in each.no if text not in no),
                scenes=tuple(text for text in each.scenes if text not in shown),
            )
        for bare in (False, True):
            yield Matcher(lang, cards_of(cases), embedder, bare=bare, known=rest), cases, False


def cards_of(cases: Sequence[Case]) -> list[CardText]:
    return [CardText(title) for title in sorted({case.card for case in cases})]


def gather(data: Path, embedder: Embedder) -> dict[str, list[Sample]]:
    samples: dict[str, list[Sample]] = defaultdict(list)
    for lang in ("ru", "en"):
        for matcher, cases, tale in trials(lang, data, embedder):
            labels = {(case.text, case.card): case.mention for case in cases}
            for text in sorted({case.text for case in cases}):
                clues = [clue for clue in matcher.clues(text) if (text, clue.card) in labels]
                samples_of_text = (
                    (clue.head, Sample(clue.evidence, labels[text, clue.card], tale))
                    for clue in clues
                )
                for head, sample in samples_of_text:
                    if head:
                        samples[head].append(sample)
    return samples


def fit(plan: Plan, samples: Sequence[Sample]) -> dict[str, float]:
    """Ridge logistic regression, with each case weighed by what its error would cost."""
    names = [*plan.evidence.split(), "bias"]
    x = np.array([[{"bias": 1, **each.evidence}[name] for name in names] for each in samples])
    y = np.array([each.mention for each in samples], float)
    costs = np.array([plan.miss if s.mention else plan.tale if s.tale else 1 for s in samples])
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (costs * p * (1 - p))) @ x + RIDGE * np.eye(len(names))
        weights = weights - np.linalg.solve(curvature, x.T @ (costs * (p - y)) + RIDGE * weights)
    return {name: round(float(weight), 1) for name, weight in zip(names, weights, strict=True)}


def write(samples: Mapping[str, Sequence[Sample]]) -> str:
    lines = ["# Written by scripts/fit_matcher.py. judge.py tells what each name measures."]
    for head, plan in PLANS.items():
        lines += ["", f"[{head}]"]
        lines += [f"{name} = {weight}" for name, weight in fit(plan, samples[head]).items()]
    text = "\n".join(lines) + "\n"
    heads.FILE.write_text(text, encoding="utf-8")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA, help="holds mentions/")
    args = parser.parse_args()
    if not (args.data / "mentions").is_dir():
        parser.error(f"{args.data} has no labelled sentences")
    print(write(gather(args.data, Embedder.load())), end="")


if __name__ == "__main__":
    main()
