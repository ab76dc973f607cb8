"""From evidence to a score: three small logistic heads.

`scripts/fit_matcher.py` fits the weights of the nearnesses. The biases, and the weights of what
the lexicons say, are set by the balance of misses and false prompts that a table would want.
"""

import math
from collections.abc import Mapping
from typing import Literal, TypeAlias

Head: TypeAlias = Literal["sense", "meaning", "custom"]

WEIGHTS: Mapping[Head, Mapping[str, float]] = {
    # Is this `check` word used in the card's sense?
    "sense": {"topic": 8, "decoy": -4, "rivals": -4, "word": 4, "doubt": -2.5, "bias": -1.5},
    # Does a sentence with no telling word mention the card all the same?
    "meaning": {"topic": 12, "example": 9, "decoy": -3, "rivals": -13.5, "weak": 2.8, "bias": -6.1},
    # Does it mention a card of which only the title is known?
    "custom": {"topic": 7.5, "word": 5, "rivals": -7.5, "title": 3.2, "weak": 2, "bias": -2.6},
}
HIGHEST = 0.9  # A judgement never outranks a sure word.


def score(head: Head, evidence: Mapping[str, float]) -> float:
    weights = WEIGHTS[head]
    logit = weights["bias"] + sum(weights[name] * value for name, value in evidence.items())
    return min(HIGHEST, 1 / (1 + math.exp(-logit)))
