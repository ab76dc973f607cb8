"""From features to a score: logistic heads, whose weights `scripts.train.matcher` writes."""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeAlias

Head: TypeAlias = Literal[
    "sense",  # Is this `check` word used in the card's sense?
    "meaning",  # Does a sentence with no keyword mention the card all the same?
    "title",  # As "sense", for a custom card.
    "listed",  # As "meaning", for a custom card that the thesaurus knows.
    "custom",  # As "meaning", when only the card's title is known.
]

FILE = Path(__file__).with_name("weights.toml")
WEIGHTS: dict[str, dict[str, float]] = tomllib.loads(FILE.read_text(encoding="utf-8"))
HIGHEST = 0.9  # Below the score of a `sure` word.
HIGHEST_GUESS = 0.7  # A match with no keyword never prompts a careful table.


def score(head: Head, evidence: Mapping[str, float]) -> float:
    """Evidence for which the head has no weight is ignored."""
    values = {"bias": 1, **evidence}
    logit = sum(weight * values[name] for name, weight in WEIGHTS[head].items())
    highest = HIGHEST if head in ("sense", "title") else HIGHEST_GUESS
    return min(highest, 1 / (1 + math.exp(-logit)))
