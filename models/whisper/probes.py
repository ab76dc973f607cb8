"""Lays out several probes as one pass of the decoder."""

from collections.abc import Sequence

import torch
from torch import Tensor

from models.whisper.published import TOKENS_PER_SECOND
from models.whisper.transcript import Fit, Probe
from models.whisper.vocabulary import Vocabulary
from models.whisper.weights import WINDOW_POSITIONS

UNLIKELY_RANK = 100  # Of the token from which a margin is measured.


def _audible(start: float, end: float, padding: int) -> Tensor:
    """A mask of the positions between two times, and of the padding from that position on."""
    positions = torch.arange(WINDOW_POSITIONS)
    first, last = round(start * TOKENS_PER_SECOND), round(end * TOKENS_PER_SECOND)
    mask: Tensor = (positions >= padding) | ((positions >= first) & (positions < last))
    return mask


class ProbeBatch:
    """A row for each token. Probes that open with the same tokens share those rows."""

    def __init__(self, probes: Sequence[Probe], vocabulary: Vocabulary) -> None:
        self._probes = probes
        self.tokens: list[int] = []
        self.places: list[int] = []  # Each token's index in its own text.
        self._openings: list[range] = []  # The rows of each probe's opening,
        self._own: list[range] = []  # and those that predict its text.
        self._targets = [vocabulary.encode(probe.text)[: probe.tokens] for probe in probes]
        shared: dict[tuple[int, ...], range] = {}
        for probe, target in zip(probes, self._targets, strict=True):
            *opening, last = vocabulary.opening(probe.prompt)
            if (key := tuple(opening)) not in shared:
                shared[key] = self._add(opening, 0)
            self._openings.append(shared[key])
            self._own.append(self._add([last, *target[:-1]], len(opening)))

    @property
    def scored_rows(self) -> list[int]:
        return [row for rows in self._own for row in rows]

    def sees(self) -> Tensor:
        """For each row, the rows before it in its own text."""
        mask = torch.zeros(len(self.tokens), len(self.tokens), dtype=torch.bool)
        for opening, own in zip(self._openings, self._own, strict=True):
            rows = torch.tensor([*opening, *own])
            mask[rows[:, None], rows] = True
        return mask.tril_()

    def hears(self, padding: int) -> Tensor:
        """For each row, its part of the sound, and the padding."""
        mask = torch.ones(len(self.tokens), WINDOW_POSITIONS, dtype=torch.bool)
        for probe, own in zip(self._probes, self._own, strict=True):
            mask[own.start : own.stop] = _audible(probe.start, probe.end, padding)
        return mask

    def fits(self, logprobs: Tensor) -> list[Fit]:
        """From the log probabilities of all tokens after each of the `scored_rows`."""
        own = logprobs[range(len(logprobs)), [token for each in self._targets for token in each]]
        margins = own - logprobs.topk(UNLIKELY_RANK + 1).values[:, -1]
        parts = torch.split(torch.stack([own, margins], dim=1), [len(t) for t in self._targets])
        return [Fit(*part.sum(dim=0).tolist()) for part in parts]

    def _add(self, tokens: list[int], place: int) -> range:
        self.tokens += tokens
        self.places += range(place, place + len(tokens))
        return range(len(self.tokens) - len(tokens), len(self.tokens))
