"""Brings sound of any rate and any number of channels to what the networks hear."""

import numpy as np
import soxr

from models.whisper.transcript import SAMPLE_RATE, Samples

CANCELLED = 0.05  # A mix with less than this share of the best channel's power has lost the voice.


class Converter:
    """Converts the consecutive blocks of one stream."""

    def __init__(self, rate: float) -> None:
        self._resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1, dtype="float32")

    def __call__(self, block: Samples) -> Samples:
        """Mono at 16 kHz, from a block with a column for each channel."""
        samples: Samples = self._resampler.resample_chunk(mono(block))
        return samples

    def flush(self) -> Samples:
        samples: Samples = self._resampler.resample_chunk(np.zeros(0, np.float32), last=True)
        return samples


def mono(block: Samples) -> Samples:
    """The mix of the channels, or the loudest if the others are dead or wired the other way."""
    block = np.nan_to_num(block, posinf=0, neginf=0)
    mix: Samples = block.mean(axis=1, dtype=np.float32)
    powers = np.square(block, dtype=np.float64).sum(axis=0)
    if np.square(mix, dtype=np.float64).sum() < CANCELLED * powers.max():
        return np.ascontiguousarray(block[:, powers.argmax()])
    return mix
