"""Weighs one sample of speech against the prints, and says whose it is if that is clear."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voice.speakers.prints import Gallery, Print
from voice.speakers.samples import Sample, likeness

# Evidence is a log likelihood ratio of a player against an unknown voice. It is zero at the even
# likeness, and grows by the gain for each unit above it, in samples that are long enough.
EVEN_LIKENESS = 0.45
GAIN = 26.0
# The same for the floor holder putting on a voice, which keeps only a trace of their own.
DISGUISED_LIKENESS = 0.2
DISGUISED_GAIN = 20.0
DISGUISED_ODDS = 0.1

# Prior odds against one listening player.
UNKNOWN_ODDS = 0.5
FLOOR_ODDS = 10.0
BRIEF_SECONDS = 1.0  # Speech this short may well be a shout, so the floor says less about it.
BRIEF_FLOOR_ODDS = 1.5

SURE = 0.85  # The probability at which a speaker is named.
RULED_OUT = 0.1  # The probability below which a player is said not to have spoken.


@dataclass(frozen=True)
class Guess:
    speaker: str | None = None  # None if unsure, or if it was none of the players.
    ruled_out: frozenset[str] = frozenset()  # The players who surely did not say it.


@dataclass(frozen=True)
class Floor:
    """Who is expected to be talking."""

    name: str | None = None
    # They have been recognised in this turn. Until then, an unknown voice may be their real one.
    is_confirmed: bool = False


def evidence(
    samples: Sequence[Sample], names: Sequence[str], gallery: Gallery, floor: Floor
) -> NDArray[np.float64]:
    """A row for each sample, with a column for each name and a last one for an unknown voice."""
    table = np.zeros((len(samples), len(names) + 1))
    reliability = np.array([sample.reliability for sample in samples])
    for column, name in enumerate(names):
        if not (known := gallery.prints.get(name)):
            continue
        alike = likeness(samples, [known.sample], gallery.centre)[:, 0]
        weight = reliability * known.sample.reliability
        score = GAIN * weight * (alike - EVEN_LIKENESS)
        if name == floor.name:
            disguised = DISGUISED_GAIN * weight * np.minimum(alike - DISGUISED_LIKENESS, 0)
            is_checked = known.is_trusted and floor.is_confirmed
            score = np.maximum(score, disguised + math.log(DISGUISED_ODDS) if is_checked else 0)
        table[:, column] = score
    return table


def guess(sample: Sample, names: Collection[str], gallery: Gallery, floor: Floor) -> Guess:
    # The players with no print share the chance of an unknown voice, unless one has the floor.
    candidates = [name for name in names if name in gallery.prints or name == floor.name]
    floor_odds = BRIEF_FLOOR_ODDS if sample.seconds < BRIEF_SECONDS else FLOOR_ODDS
    odds = [floor_odds if name == floor.name else 1.0 for name in candidates] + [UNKNOWN_ODDS]
    scores = evidence([sample], candidates, gallery, floor)[0]
    logits = scores + np.log(odds)
    *chances, unknown = np.exp(logits - np.logaddexp.reduce(logits))
    chance = dict(zip(candidates, chances, strict=True))
    for name, score in zip(candidates, scores, strict=False):
        known = gallery.prints.get(name)
        if known and known.is_trusted and chance[name] >= SURE and score > 0:
            if _is_denied(sample, known, gallery):
                return Guess()
            return Guess(name, frozenset(names) - {name})
    for name in names:
        if not (name in gallery.prints and gallery.prints[name].is_trusted):
            chance[name] = chance.get(name, 0.0) + unknown
    return Guess(None, frozenset(name for name in names if chance[name] < RULED_OUT))


def _is_denied(sample: Sample, known: Print, gallery: Gallery) -> bool:
    """Whether it sounds more like speech that the player disowned than like their print."""
    own, *denied = likeness([sample], [known.sample, *known.denials], gallery.centre)[0]
    return bool(denied) and max(denied) > own
