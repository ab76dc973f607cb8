"""Cuts sound into short frames, and marks those that hold a voice."""

import math
from dataclasses import dataclass

import numpy as np

from models.activity import FRAME_SAMPLES, VoiceDetector
from models.whisper.transcript import SAMPLE_RATE, Samples

FRAME_SECONDS = FRAME_SAMPLES / SAMPLE_RATE
VOICE_BEGINS = 0.5
VOICE_ENDS = 0.35  # Lower, so that a voice near the threshold does not flicker.


@dataclass(frozen=True)
class Frame:
    samples: Samples
    at: float  # When it began, on the clock of its source.
    voice: float  # The detector's score, from 0 to 1.
    voiced: bool
    decibels: float  # Relative to full scale.


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


class Framer:
    """Frames the consecutive blocks of one stream."""

    def __init__(self) -> None:
        self._detect = VoiceDetector()
        self._rest: Samples = np.zeros(0, dtype=np.float32)
        self._voiced = False
        self._latest = -math.inf

    def __call__(self, block: Samples, end: float) -> list[Frame]:
        """The frames that this block completes. It ended at the time `end`."""
        samples = np.concatenate([self._rest, block])
        start = end - len(samples) / SAMPLE_RATE
        whole = len(samples) // FRAME_SAMPLES * FRAME_SAMPLES
        self._rest = samples[whole:]
        return [
            self._frame(samples[at : at + FRAME_SAMPLES], start + at / SAMPLE_RATE)
            for at in range(0, whole, FRAME_SAMPLES)
        ]

    def _frame(self, samples: Samples, at: float) -> Frame:
        voice = self._detect(samples)
        self._voiced = voice >= (VOICE_ENDS if self._voiced else VOICE_BEGINS)
        self._latest = max(self._latest, at)
        power = float(np.square(samples, dtype=np.float64).mean())
        return Frame(samples, self._latest, voice, self._voiced, 10 * math.log10(power + 1e-10))
