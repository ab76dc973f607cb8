"""Dynamic per-channel int8. Every use of torch's deprecated quantisation is in this file."""

import functools
import platform
import warnings
from typing import Any

import torch
from torch import Tensor, nn

LARGEST = 127
IS_X86 = platform.machine().lower() in ("x86_64", "amd64")

# Layers are packed in several threads, where `catch_warnings` is not safe.
warnings.filterwarnings("ignore", message=".*quantized tensor creation functions.*")


def quantise(weight: Tensor) -> tuple[Tensor, Tensor]:
    """A matrix as int8, and the scale of each of its rows."""
    scale = weight.abs().amax(dim=1).clamp(min=1e-8) / LARGEST
    return (weight / scale[:, None]).round_().to(torch.int8), scale


def quantise_layers(network: nn.Module) -> None:
    """Convert every plain linear layer, in place."""
    quantisation: Any = torch.ao.quantization
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        scheme = {nn.Linear: quantisation.per_channel_dynamic_qconfig}
        quantisation.quantize_dynamic(network, scheme, inplace=True)


class Int8Linear(nn.Module):
    """A linear layer that quantises its input on the fly."""

    def __init__(self, weight: Tensor, scale: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        if not IS_X86 and "qnnpack" in torch.backends.quantized.supported_engines:
            torch.backends.quantized.engine = "qnnpack"
        zeros = torch.zeros(len(scale), dtype=torch.long)
        quantised = torch._make_per_channel_quantized_tensor(weight, scale.double(), zeros, 0)
        self._packed = torch.ops.quantized.linear_prepack(quantised, bias)

    def forward(self, x: Tensor) -> Tensor:
        return self.multiply(x, seven_bits=_overflows())

    def multiply(self, x: Tensor, *, seven_bits: bool) -> Tensor:
        y: Tensor = torch.ops.quantized.linear_dynamic(x, self._packed, seven_bits)
        return y


@functools.cache
def _overflows() -> bool:
    """An x86 without VNNI sums pairs of products in 16 bits, so its inputs must keep to 7."""
    width = 64
    weight = torch.full((width, width), LARGEST, dtype=torch.int8)
    layer = Int8Linear(weight, torch.full((width,), 1 / LARGEST), None)
    sums = layer.multiply(torch.ones(width, width), seven_bits=False)
    return bool((sums - width).abs().max() > 1)


class Int8Embedding(nn.Module):
    """A table of vectors at a quarter of the size."""

    def __init__(self, weight: Tensor, scale: Tensor) -> None:
        super().__init__()
        self._weight, self._scale = weight, scale

    def forward(self, tokens: Tensor) -> Tensor:
        return self._weight[tokens] * self._scale[tokens, None]
