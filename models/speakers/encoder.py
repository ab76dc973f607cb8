"""Turns a fraction of a second of speech into a unit vector. One voice gives similar vectors.

The features are the output of the GE2E network, and the mean and spread of the log spectrum. A
fitted projection then shrinks the directions in which one person's speech varies, such as the
vowel being said. `scripts/train/speakers.py` makes it.
"""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import normalize
from transformers.audio_utils import mel_filter_bank

from models.speakers import weights
from models.whisper.transcript import SAMPLE_RATE, Samples

PROJECTION = Path(__file__).with_name("projection.npz")
FFT_SAMPLES = 400
HOP_SAMPLES = 160
NETWORK_BANDS = 40
NETWORK_WIDTH = 256
NETWORK_LAYERS = 3
NETWORK_RMS = 10 ** (-30 / 20)  # The loudness at which the network was trained.
SPECTRUM_BANDS = 80
SPECTRUM_RANGE = 6  # Powers of ten below the peak. Anything weaker is the room's noise.
LOUDNESS_EXPONENT = 0.4  # Louder moments hold less echo, and weigh more by this power of energy.


class VoiceFeatures:
    """The features before the projection. Raises `ModelError` if the weights cannot be had."""

    def __init__(self) -> None:
        state = torch.load(weights.fetch(), map_location="cpu", weights_only=True)["model_state"]
        self._network = torch.nn.ModuleDict(
            {
                "lstm": torch.nn.LSTM(NETWORK_BANDS, NETWORK_WIDTH, NETWORK_LAYERS),
                "linear": torch.nn.Linear(NETWORK_WIDTH, NETWORK_WIDTH),
            }
        )
        self._network.load_state_dict({name: state[name] for name in self._network.state_dict()})
        self._window = torch.hann_window(FFT_SAMPLES)
        self._network_bands, self._spectrum_bands = map(_bands, (NETWORK_BANDS, SPECTRUM_BANDS))

    @torch.inference_mode()
    def __call__(self, samples: Samples) -> NDArray[np.float32]:
        sound = torch.from_numpy(samples)
        sound = sound * (NETWORK_RMS / sound.square().mean().sqrt().clamp(min=1e-6))
        spectrum = torch.stft(
            sound, FFT_SAMPLES, HOP_SAMPLES, window=self._window, return_complex=True
        )
        power = spectrum.abs().square().T
        return torch.cat([self._network_features(power), self._spectrum_features(power)]).numpy()

    def _network_features(self, power: torch.Tensor) -> torch.Tensor:
        # The network was trained on longer speech, so it hears this twice: once to settle.
        states, _ = self._network["lstm"]((power @ self._network_bands).repeat(2, 1))
        return normalize(self._network["linear"](states[len(power) :].mean(0)), dim=0)

    def _spectrum_features(self, power: torch.Tensor) -> torch.Tensor:
        bands = (power @ self._spectrum_bands).clamp(min=1e-10).log10()
        bands = bands.clamp(min=bands.max() - SPECTRUM_RANGE)
        shapes = bands - bands.mean(1, keepdim=True)
        shares = normalize(power.sum(1) ** LOUDNESS_EXPONENT, p=1, dim=0)
        mean = shares @ shapes
        return torch.cat([mean, (shares @ (shapes - mean).square()).sqrt()])


class VoiceEncoder:
    def __init__(self) -> None:
        self._features = VoiceFeatures()
        with np.load(PROJECTION) as fitted:
            self._mean, self._matrix = fitted["mean"], fitted["matrix"].astype(np.float32)

    def __call__(self, samples: Samples) -> NDArray[np.float32]:
        vector = (self._features(samples) - self._mean) @ self._matrix
        unit: NDArray[np.float32] = vector / np.linalg.norm(vector)
        return unit


def _bands(count: int) -> torch.Tensor:
    bins = FFT_SAMPLES // 2 + 1
    bank = mel_filter_bank(bins, count, 0, SAMPLE_RATE / 2, SAMPLE_RATE, "slaney", "slaney")
    return torch.from_numpy(bank).float()
