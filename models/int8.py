"""Dynamic per-channel int8. Every use of torch's deprecated quantisation is in this file."""

import platform
import warnings
from typing import Any

import torch
from torch import Tensor, nn

# An x86 without VNNI sums pairs of products in 16 bits, so one factor must keep to 7. torch takes
# that bit from the inputs, whose outliers need it most; the weights hardly miss it.
LARGEST = 64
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
        y: Tensor = torch.ops.quantized.linear_dynamic(x, self._packed, reduce_range=False)
        return y


class Int8Embedding(nn.Module):
    """A table of vectors at a quarter of the size."""

    def __init__(self, weight: Tensor, scale: Tensor) -> None:
        super().__init__()
        self._weight, self._scale = weight, scale

    def forward(self, tokens: Tensor) -> Tensor:
        return self._weight[tokens] * self._scale[tokens, None]
