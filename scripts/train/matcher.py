"""Fits the matcher: writes `examples.npz` and `weights.toml` in `voice/matching/semantic/`.

The regression learns from the repository's sentences. The heads learn from those too, each scored
as if the regression lacked it, and from outside tales and probes if `--data` names any.
No held-out probe is read.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from games.igroskaz.decks.builtin_decks import builtin
from models.embeddings.embedder import Embedder, Encoding
from scripts.eval.matcher import OWN_PROBES, Case, probes, tales
from scripts.train.example_regression import (
    LANGUAGES,
    TRAINING_PARTS,
    fit_regression,
    written_examples,
)
from voice.matching.language import language
from voice.matching.lexicon import Lexicon, lexicons, thesaurus
from voice.matching.matcher import SURE, Matcher
from voice.matching.semantic import example_regression, heads
from voice.matching.semantic.features import Candidate
from voice.matching.semantic.senses import SenseSpace
from voice.table import CardText

FOLDS = 3
NEWTON_STEPS = 25
RIDGE = 0.05
THESAURUS_STEP = 8  # One title in so many is tried on the tales.

# "unlabelled" is narration and a card for which it has no label: nearly always no mention.
Source: TypeAlias = Literal["tale", "unlabelled", "probe", "lexicon"]


@dataclass(frozen=True)
class Plan:
    evidence: str  # The names of what the head weighs.
    miss: float  # What a missed mention costs, if a trap that is taken costs 1.
    tale: float  # What a false prompt in a real tale costs.
    unlabelled: float  # What a prompt in an unlabelled tale costs. Some of them are right.
    lexicon: float  # What a lexicon's sentence counts for: they were written to be hard.


CUES = "weak cue two_cues three_cues"
PLANS: Mapping[heads.Head, Plan] = {
    "sense": Plan("topic counter doubt cue", 1.5, tale=3, unlabelled=0, lexicon=0.3),
    "meaning": Plan(f"predicted topic counter rivals length {CUES}", 1, 6, 6, lexicon=0),
    "title": Plan("topic word verb", miss=4, tale=1, unlabelled=0, lexicon=0.3),
    "listed": Plan(
        f"title_topic titles rivals length {CUES}", miss=2.5, tale=1, unlabelled=1, lexicon=0
    ),
    "custom": Plan(
        "title_topic word titles rivals length weak", 1.7, tale=1, unlabelled=0, lexicon=0
    ),
}
# Added after the fit. Its sentences are all narration, and real talk misleads these heads more.
ADJUSTMENTS: Mapping[heads.Head, Mapping[str, float]] = {
    "sense": {"bias": -0.4},
    "meaning": {"bias": -0.5, "conversation": -3.0},
    "custom": {"bias": -0.3},
}


@dataclass(frozen=True)
class Sample:
    evidence: Mapping[str, float]
    mention: bool
    source: Source

    def cost(self, plan: Plan) -> float:
        errors = {"tale": plan.tale, "unlabelled": plan.unlabelled}
        error = plan.miss if self.mention else errors.get(self.source, 1)
        return error * (plan.lexicon if self.source == "lexicon" else 1)


@dataclass(frozen=True)
class Trial:
    cases: Sequence[Case]
    source: Source
    bare: bool = False
    known: Mapping[str, Lexicon] | None = None


class CachingEmbedder(Embedder):
    """Reads each sentence once, and keeps it on disk for the next fit."""

    def encode(self, text: str) -> Encoding:
        return self.encode_examples([text])[0]


def trials(lang: str, data: Path | None) -> Iterator[Trial]:
    known = lexicons(language(lang))
    titles = {each.concept: each.title for each in known.values()}
    told = tales(data, lang) if data else []
    shared = probes(data / "mentions" / "probes.tsv", lang) if data else []
    own = [case for part in TRAINING_PARTS for case in probes(OWN_PROBES, lang, part)]
    examples = [
        Case(each.text, titles[each.concept], each.mention)
        for each in written_examples()
        if each.lang == lang and each.concept
    ]
    custom = probes(OWN_PROBES, lang, "custom")
    yield Trial([*shared, *own, *examples, *custom], "probe")
    # The thesaurus was widened with its own part in view, so that part would flatter the cues.
    listed = [case for part in ("tuning", "thesaurus") for case in probes(OWN_PROBES, lang, part)]
    yield Trial([*shared, *custom, *listed], "probe", bare=True)
    yield Trial(told, "tale")
    yield Trial(told, "tale", bare=True)

    others = {card.title for card in builtin(lang).cards} - {case.card for case in told}
    others |= {entry.title for entry in thesaurus(language(lang))[::THESAURUS_STEP]}
    plain = [each.text for each in written_examples() if each.lang == lang and not each.concept]
    texts = dict.fromkeys([case.text for case in told] or plain)
    yield Trial([Case(text, card, False) for text in texts for card in others], "unlabelled")
    if not told:  # Without this, every long sentence that a bare title meets would be a mention.
        own_titles = sorted({case.card for case in custom})
        narration = [Case(text, card, False) for text in plain for card in own_titles]
        yield Trial(narration, "tale", bare=True)

    for fold in range(FOLDS):  # Each sentence is judged by a lexicon from which it was taken out.
        cases, rest = [], {}
        for key, each in known.items():
            yes, no = each.yes[fold::FOLDS], each.no[fold::FOLDS]
            cases += [Case(text, each.title, text in yes) for text in (*yes, *no)]
            rest[key] = replace(
                each,
                yes=tuple(text for text in each.yes if text not in yes),
                no=tuple(text for text in each.no if text not in no),
            )
        for bare in (False, True):
            yield Trial(cases, "lexicon", bare, rest)


def strength(candidate: Candidate) -> tuple[bool, bool, float]:
    """An order that does not depend on the present weights."""
    return (
        candidate.score == SURE,
        candidate.head in ("sense", "title"),
        candidate.evidence.get("topic", -1),
    )


def gather(
    data: Path | None, embedder: Embedder, regression: example_regression.ExampleRegression
) -> dict[str, list[Sample]]:
    samples: dict[str, list[Sample]] = defaultdict(list)
    for lang in LANGUAGES:
        space = SenseSpace(language(lang), embedder, regression)
        for trial in trials(lang, data):
            labels: dict[str, dict[str, bool]] = defaultdict(dict)
            for case in trial.cases:
                labels[case.text][case.card] = case.mention
            cards = [CardText(title) for title in sorted({case.card for case in trial.cases})]
            matcher = Matcher(
                lang, cards, embedder, bare=trial.bare, known=trial.known, space=space
            )
            embedder.encode_examples(list(labels))  # In batches, which is far quicker.
            for text, mentions in labels.items():
                # The label belongs to a card's strongest words, and says nothing of the others.
                candidates = sorted(matcher.candidates(text, among=list(mentions)), key=strength)
                for card, candidate in {
                    candidate.card: candidate for candidate in candidates
                }.items():
                    if candidate.head:
                        sample = Sample(candidate.evidence, mentions[card], trial.source)
                        samples[candidate.head].append(sample)
    return samples


def fit(plan: Plan, samples: Sequence[Sample]) -> dict[str, float]:
    """Ridge logistic regression, with each case weighed by what its error would cost."""
    names = [*plan.evidence.split(), "bias"]
    x = np.array([[each.evidence[name] for name in names[:-1]] + [1.0] for each in samples])
    y = np.array([each.mention for each in samples], float)
    costs = np.array([each.cost(plan) for each in samples])
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (costs * p * (1 - p))) @ x + RIDGE * np.eye(len(names))
        weights = weights - np.linalg.solve(curvature, x.T @ (costs * (p - y)) + RIDGE * weights)
    return {name: round(float(weight), 1) for name, weight in zip(names, weights, strict=True)}


def write(samples: Mapping[str, Sequence[Sample]]) -> str:
    lines = ["# Written by `python -m scripts.train.matcher`. features.py explains each name."]
    for head, plan in PLANS.items():
        lines += ["", f"[{head}]"]
        weights = fit(plan, samples[head])
        for name, change in ADJUSTMENTS.get(head, {}).items():
            weights[name] = round(weights.get(name, 0) + change, 1)
        lines += [f"{name} = {weight}" for name, weight in weights.items()]
    text = "\n".join(lines) + "\n"
    heads.FILE.write_text(text, encoding="utf-8")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder of outside data, with mentions/")
    args = parser.parse_args()
    if args.data and not (args.data / "mentions").is_dir():
        parser.error(f"{args.data} has no labelled sentences")
    embedder = CachingEmbedder.load()
    arrays, leave_one_out = fit_regression(embedder)
    np.savez_compressed(example_regression.FILE, allow_pickle=False, **arrays)
    print(write(gather(args.data, embedder, leave_one_out)), end="")


if __name__ == "__main__":
    main()
