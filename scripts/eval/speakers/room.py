"""A simulated living room with one microphone, and people on chairs around it."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.random import Generator
from numpy.typing import NDArray

from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party.sound import loudness

SPEECH_RMS = 0.05  # Of a voice at the mean distance.
EARLY_REFLECTIONS = 6
EARLY_SECONDS = 0.02
TILT_DECIBELS = 1.0  # For each octave. A raised voice is brighter, and a turned head duller.
SPECTRUM_POINTS = 32
FREQUENCIES = np.geomspace(80, SAMPLE_RATE / 2, SPECTRUM_POINTS)


@dataclass(frozen=True)
class Chair:
    echo_seconds: float  # For the echo to fall by 60 dB.
    echo_decibels: float  # Relative to the direct sound.
    decibels: float  # Relative to the mean distance.

    @classmethod
    def anywhere(cls, echo_seconds: float, dice: Generator) -> "Chair":
        distance = dice.uniform(-4, 4)  # In decibels. A far chair is quieter and has more echo.
        return cls(echo_seconds, distance - 3, -distance)

    def hear(self, speech: Samples, dice: Generator) -> Samples:
        """As the microphone gets it. People move, so the echo is drawn anew each time."""
        length = round(self.echo_seconds * SAMPLE_RATE)
        response = dice.normal(size=length) * np.logspace(0, -3, length)
        early = dice.integers(40, round(EARLY_SECONDS * SAMPLE_RATE), EARLY_REFLECTIONS)
        response[:40] = 0
        response[early] += dice.normal(0, 5, EARLY_REFLECTIONS)
        response *= 10 ** (self.echo_decibels / 20) / np.linalg.norm(response)
        response[0] = 1
        tilt = dice.uniform(-TILT_DECIBELS, TILT_DECIBELS) * np.log2(FREQUENCIES)
        heard = _convolved(speech, equalised(response.astype(np.float32), tilt - tilt.mean()))
        gain = SPEECH_RMS * 10 ** ((self.decibels + dice.uniform(-2, 2)) / 20)
        return heard * np.float32(gain / loudness(heard[: len(speech)]))


def noise(length: int, decibels: float, dice: Generator) -> Samples:
    """Pink noise, this far below a voice at the mean distance."""
    white = dice.normal(size=length).astype(np.float32)
    pink = equalised(white, -3 * np.log2(FREQUENCIES / FREQUENCIES[0]))
    return pink * np.float32(SPEECH_RMS * 10 ** (-decibels / 20) / loudness(pink))


def spectrum(sound: Samples) -> NDArray[np.float64]:
    """The long-term level at each of `FREQUENCIES`, in decibels."""
    frames = sound[: len(sound) // 512 * 512].reshape(-1, 512) * np.hanning(512)
    power = np.square(np.abs(np.fft.rfft(frames))).mean(axis=0)
    levels = np.interp(FREQUENCIES, np.fft.rfftfreq(512, 1 / SAMPLE_RATE), 10 * np.log10(power))
    return np.convolve(np.pad(levels, 2, mode="edge"), np.full(5, 0.2), "valid")


def equalised(sound: Samples, decibels: NDArray[np.floating]) -> Samples:
    """With this gain at each of `FREQUENCIES`."""
    size = _fft_size(len(sound))
    gains = np.interp(np.fft.rfftfreq(size, 1 / SAMPLE_RATE), FREQUENCIES, decibels)
    shaped = np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (gains / 20), size)
    return shaped[: len(sound)].astype(np.float32)


def at_speed(sound: Samples, speed: float) -> Samples:
    """Played faster or slower, which also moves the pitch and the formants."""
    moved: Samples = soxr.resample(sound, SAMPLE_RATE * speed, SAMPLE_RATE)
    return moved


def _convolved(sound: Samples, response: Samples) -> Samples:
    length = len(sound) + len(response)
    size = _fft_size(length)
    wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)
    return wet[:length].astype(np.float32)


def _fft_size(length: int) -> int:
    return 1 << length.bit_length()
