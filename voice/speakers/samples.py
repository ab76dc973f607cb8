"""Samples of a voice as vectors, and how alike two of them are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from models.whisper.transcript import Samples

Vector: TypeAlias = NDArray[np.float32]
Encode: TypeAlias = Callable[[Samples], Vector]

NOISE_SECONDS = 0.7  # In a sample this long, chance weighs as much as the voice.


@dataclass(frozen=True, eq=False)
class Sample:
    """The mean of the encoder's vectors over some speech."""

    vector: Vector
    seconds: float

    @property
    def reliability(self) -> float:
        """The share of the vector's energy that comes from the voice, and not from chance."""
        return self.seconds / (self.seconds + NOISE_SECONDS)


def pooled(samples: Sequence[Sample]) -> Sample:
    seconds = sum(sample.seconds for sample in samples)
    total = np.sum([sample.vector * sample.seconds for sample in samples], axis=0)
    return Sample(total / seconds, seconds)


def likeness(
    rows: Sequence[Sample], columns: Sequence[Sample], centre: Vector | float = 0.0
) -> NDArray[np.float64]:
    """For each pair: near 1 for one voice, and near 0 for two, however long the samples are.

    It is their cosine around `centre`, divided by the cosine that one voice would be expected to
    give at these lengths.
    """
    return _scaled(rows, centre) @ _scaled(columns, centre).T


def _scaled(samples: Sequence[Sample], centre: Vector | float) -> NDArray[np.float64]:
    vectors = np.array([sample.vector for sample in samples], dtype=np.float64) - centre
    lengths = np.linalg.norm(vectors, axis=1) * np.sqrt([each.reliability for each in samples])
    scaled: NDArray[np.float64] = vectors / np.maximum(lengths, 1e-9)[:, None]
    return scaled
