"""Finds where the voice changes within a row of words."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voice.speakers.segments import Segment
from voice.timed_words import TimedWord, ends_sentence

# What a change of speaker costs, in units of evidence. It is dear inside a sentence, and gets
# cheaper with the length of the pause before the word, down to the cost after a full stop.
MID_SENTENCE_COST = 7.0
SENTENCE_END_COST = 0.7
FULL_PAUSE_SECONDS = 0.35
SLACK_SECONDS = 0.05  # Each word is widened by this much, because its times are rough.


def overlaps(words: Sequence[TimedWord], segments: Sequence[Segment]) -> NDArray[np.float64]:
    """The seconds that each word (a row) shares with each segment (a column)."""
    starts = np.maximum.outer([w.start - SLACK_SECONDS for w in words], [s.start for s in segments])
    ends = np.minimum.outer([w.end + SLACK_SECONDS for w in words], [s.end for s in segments])
    shared = np.maximum(ends - starts, 0)
    lengths = np.array([segment.sample.seconds for segment in segments])
    limited: NDArray[np.float64] = shared * lengths / np.maximum(shared.sum(axis=0), lengths)
    return limited


def change_costs(words: Sequence[TimedWord]) -> list[float]:
    """The cost of a change of speaker before each word but the first."""
    costs = []
    for last, word in pairwise(words):
        pause = 1.0 if ends_sentence(last) else (word.start - last.end) / FULL_PAUSE_SECONDS
        costs.append(float(np.interp(pause, (0, 1), (MID_SENTENCE_COST, SENTENCE_END_COST))))
    return costs


def likeliest_speakers(evidence: NDArray[np.float64], costs: Sequence[float]) -> list[int]:
    """The column of `evidence` for each of its rows, by Viterbi's algorithm."""
    totals, steps = evidence[0], []
    for row, cost in zip(evidence[1:], costs, strict=True):
        changed = totals.max() - cost
        steps.append(np.where(totals >= changed, np.arange(len(totals)), totals.argmax()))
        totals = np.maximum(totals, changed) + row
    path = [int(totals.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]
