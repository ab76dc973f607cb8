"""Fits the heads of the matcher, and writes `voice/matching/weights.toml`.

It learns from the shared tales and probes, from the tuning part of `matcher_probes.tsv`, and from
the lexicons' own sentences, each judged by a lexicon from which it was taken out.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from eval_matcher import DATA, OWN_PROBES, Case, probes, tales

from models.embeddings import Embedder, Encoding
from voice.events import CardText
from voice.matching import heads
from voice.matching.judge import Clue
from voice.matching.language import language
from voice.matching.lexicon import lexicons, scenes
from voice.matching.matcher import SURE, Matcher
from voice.matching.senses import BACKGROUND

FOLDS = 4
NEWTON_STEPS = 25
RIDGE = 0.05


Source: TypeAlias = Literal["tale", "probe", "lexicon"]


@dataclass(frozen=True)
class Plan:
    evidence: str  # The names of what the head weighs.
    miss: float  # What a missed mention costs, if a trap that is taken costs 1.
    tale: float  # What a false prompt in a real tale costs.
    lexicon: float  # What a lexicon's sentence counts for: they were written to be hard.


PLANS: Mapping[heads.Head, Plan] = {
    "sense": Plan("topic decoy word doubt cue", miss=1, tale=3, lexicon=0.05),
    "meaning": Plan("topic decoy rivals weak cue two_cues three_cues", miss=1.3, tale=4, lexicon=1),
    "title": Plan("topic word verb", miss=2, tale=1, lexicon=0.3),
    "custom": Plan("topic rivals word", miss=3.5, tale=1, lexicon=0),
}


@dataclass(frozen=True)
class Sample:
    evidence: Mapping[str, float]
    mention: bool
    source: Source

    def cost(self, plan: Plan) -> float:
        error = plan.miss if self.mention else plan.tale if self.source == "tale" else 1
        return error * (plan.lexicon if self.source == "lexicon" else 1)


class Remembering(Embedder):
    """Reads each sentence once, and keeps it on disk for the next fit."""

    def encode(self, text: str) -> Encoding:
        return self.encode_examples([text])[0]


def trials(
    lang: str, data: Path, embedder: Embedder
) -> Iterator[tuple[Matcher, list[Case], Source]]:
    """Matchers, the cases to try each on, and where those come from."""
    labelled = [
        *probes(data / "mentions" / "probes.tsv", lang),
        *probes(OWN_PROBES, lang, "tuning"),
    ]
    sets: dict[Source, list[Case]] = {"tale": tales(data, lang), "probe": labelled}
    for source, cases in sets.items():
        for bare in (False, True):
            yield Matcher(lang, cards_of(cases), embedder, bare=bare), cases, source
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
            yield Matcher(lang, cards_of(cases), embedder, bare=bare, known=rest), cases, "lexicon"


def cards_of(cases: Sequence[Case]) -> list[CardText]:
    return [CardText(title) for title in sorted({case.card for case in cases})]


def strength(clue: Clue) -> tuple[bool, bool, float]:
    """An order that does not depend on the present weights."""
    return clue.score == SURE, clue.head in ("sense", "title"), clue.evidence.get("topic", -1)


def gather(data: Path, embedder: Embedder) -> dict[str, list[Sample]]:
    samples: dict[str, list[Sample]] = defaultdict(list)
    for lang in ("ru", "en"):
        for matcher, cases, source in trials(lang, data, embedder):
            labels = {(case.text, case.card): case.mention for case in cases}
            cards = defaultdict(list)
            for text, card in labels:
                cards[text].append(card)
            for text, among in cards.items():
                # The label belongs to a card's strongest words, and says nothing of the others.
                clues = sorted(matcher.clues(text, among=among), key=strength)
                for card, clue in {clue.card: clue for clue in clues}.items():
                    if clue.head:
                        samples[clue.head].append(Sample(clue.evidence, labels[text, card], source))
    return samples


def fit(plan: Plan, samples: Sequence[Sample]) -> dict[str, float]:
    """Ridge logistic regression, with each case weighed by what its error would cost."""
    names = [*plan.evidence.split(), "bias"]
    x = np.array([[{"bias": 1, **each.evidence}[name] for name in names] for each in samples])
    y = np.array([each.mention for each in samples], float)
    costs = np.array([each.cost(plan) for each in samples])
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
    print(write(gather(args.data, Remembering.load())), end="")


if __name__ == "__main__":
    main()
