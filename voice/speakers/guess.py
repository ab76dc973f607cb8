"""Weighs one sample of speech against the prints, and says whose it is if that is clear."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voice.speakers.prints import Gallery, Print
from voice.speakers.samples import Sample, likeness

# Evidence is a log likelihood ratio of a player against an unknown voice. It is zero at the even
# likeness, and grows by the gain for each unit above it. Both are for long samples.
EVEN_LIKENESS = 0.34
GAIN = 45.0
SHORT_ALLOWANCE = 0.25  # The even likeness is this much lower for a sample of no length.
# While the floor holder's own voice is not known, another player must be this much more alike.
NEWCOMER_MARGIN = 0.15
# The same for the floor holder putting on a voice, which keeps only a trace of their own.
DISGUISED_LIKENESS = 0.2
DISGUISED_GAIN = 20.0
DISGUISED_ODDS = 0.1

# Prior odds against one listening player.
UNKNOWN_ODDS = 0.5
UNLEARNT_ODDS = 3.0  # Added for each player with no print, whose voice may resemble anyone's.
FLOOR_ODDS = 10.0
BRIEF_SECONDS = 1.0  # Speech this short may well be a shout, so the floor says less about it.
BRIEF_FLOOR_ODDS = 0.7
OWNER_ODDS = 100.0

MIXED_SHARE = 0.3  # A second under another voice tells as much as this many alone.

SURE = 0.85  # The probability at which a speaker is named,
BRIEF_SURE = 0.94  # and the same for brief speech, which may well be a command.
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
    owns_microphone: bool = False  # It is their own phone, so even one word is likely theirs.


def evidence(
    samples: Sequence[Sample], names: Sequence[str], gallery: Gallery, floor: Floor
) -> NDArray[np.float64]:
    """A row for each sample, with a column for each name and a last one for an unknown voice."""
    table = np.zeros((len(samples), len(names) + 1))
    if not gallery.prints:
        return table
    is_newcomer = floor.name is not None and not gallery.trusts(floor.name)
    is_checked = floor.is_confirmed and not is_newcomer
    columns = [column for column, name in enumerate(names) if name in gallery.prints]
    voices = [gallery.prints[names[column]].sample for column in columns]
    # A voice that was also heard outside this player's turns is not one that they put on.
    if is_checked:
        voices += [one.sample for one in gallery.strangers if one.floor != floor.name]
    if not voices:
        return table
    reliability = np.array([[sample.reliability] for sample in samples])
    weight = reliability * [voice.reliability for voice in voices]
    alike = likeness(samples, voices, gallery.centre)
    even = EVEN_LIKENESS - SHORT_ALLOWANCE * (1 - reliability) + NEWCOMER_MARGIN * is_newcomer
    scores = GAIN * weight * (alike - even)
    table[:, columns] = scores[:, : len(columns)]
    table[:, -1] = scores[:, len(columns) :].max(axis=1, initial=0)
    if floor.name in names and (column := names.index(floor.name)) in columns:
        own = columns.index(column)
        trace = DISGUISED_GAIN * weight[:, own] * np.minimum(alike[:, own] - DISGUISED_LIKENESS, 0)
        least = trace + math.log(DISGUISED_ODDS) if is_checked else 0
        table[:, column] = np.maximum(table[:, column], least)
    return table


def guess(sample: Sample, names: Collection[str], gallery: Gallery, floor: Floor) -> Guess:
    # The players with no print share the chance of an unknown voice, unless one has the floor.
    candidates = [name for name in sorted(names) if name in gallery.prints or name == floor.name]
    is_brief = sample.seconds < BRIEF_SECONDS
    floor_odds, sure = (BRIEF_FLOOR_ODDS, BRIEF_SURE) if is_brief else (FLOOR_ODDS, SURE)
    floor_odds = OWNER_ODDS if floor.owns_microphone else floor_odds
    odds = [floor_odds if name == floor.name else 1.0 for name in candidates]
    odds.append(UNKNOWN_ODDS + UNLEARNT_ODDS * (len(names) - len(candidates)))
    scores = evidence([sample], candidates, gallery, floor)[0]
    logits = scores + np.log(odds)
    *chances, unknown = np.exp(logits - np.logaddexp.reduce(logits))
    chance = dict(zip(candidates, chances, strict=True))
    for name, score in zip(candidates, scores, strict=False):
        if gallery.trusts(name) and chance[name] >= sure and score > 0:
            if _is_denied(sample, gallery.prints[name], gallery):
                return Guess()
            return Guess(name, frozenset(names) - {name})
    # Whoever cannot be recognised yet may be any voice that is not clearly somebody else's.
    unknown += sum(chance[name] for name in candidates if not gallery.trusts(name))
    chance = {name: chance[name] if gallery.trusts(name) else unknown for name in names}
    if is_brief:
        # A shout sounds unlike the same person's talk, so an unknown voice may be anybody's. Only
        # the floor holder, who has listeners, is not expected to shout.
        for name in names:
            if name != floor.name or len(names) == 1:
                chance[name] += unknown
    return Guess(None, frozenset(name for name in names if chance[name] < RULED_OUT))


def guess_through(talker: str, sample: Sample, names: Collection[str], gallery: Gallery) -> Guess:
    """Whose the other voice is, in a sample that also holds the talker's."""
    along = gallery.prints[talker].sample.vector - gallery.centre

    def without_talker(mixed: Sample) -> Sample:
        vector = mixed.vector - gallery.centre
        return Sample(vector - along * (vector @ along) / (along @ along), mixed.seconds)

    others = {
        name: Print(without_talker(known.sample), known.is_trusted)
        for name, known in gallery.prints.items()
        if name != talker
    }
    rest = Sample(without_talker(sample).vector, MIXED_SHARE * sample.seconds)
    speaker = guess(rest, set(names) - {talker}, Gallery(others), Floor()).speaker
    return Guess(speaker, frozenset(names) - {speaker} if speaker else frozenset({talker}))


def _is_denied(sample: Sample, known: Print, gallery: Gallery) -> bool:
    """Whether it sounds more like speech that the player disowned than like their print."""
    own, *denied = likeness([sample], [known.sample, *known.denials], gallery.centre)[0]
    return bool(denied) and max(denied) > own
