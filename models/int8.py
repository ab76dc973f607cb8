"""Layers with int8 weights. Only this and `arithmetic` use torch's deprecated quantisation."""

import warnings
from typing import Any

import torch
from torch import Tensor, nn

from models import arithmetic

# An x86 without VNNI sums pairs of products in 16 bits, so one factor must keep to 7. torch takes
# that bit from the inputs, whose outliers need it most; the weights hardly miss it.
LARGEST = 64


def quantise(weight: Tensor) -> tuple[Tensor, Tensor]:
    """A matrix as int8, and the scale of each of its rows."""
    scale = weight.abs().amax(dim=1).clamp(min=1e-8) / LARGEST
    return (weight / scale[:, None]).round_().to(torch.int8), scale


def quantise_layers(network: nn.Module) -> None:
    """Convert every plain linear layer, in place, unless floating point is faster here."""
    if arithmetic.chosen().name == arithmetic.FLOAT:
        return
    quantisation: Any = torch.ao.quantization
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        scheme = {nn.Linear: quantisation.per_channel_dynamic_qconfig}
        quantisation.quantize_dynamic(network, scheme, inplace=True)
    if arithmetic.chosen().name == "qnnpack":
        for layer in network.modules():
            if isinstance(layer, torch.ao.nn.quantized.dynamic.Linear):
                # From version 4 a layer asks for 7-bit inputs. qnnpack only warns of that.
                layer.version = 3


class Int8Linear(nn.Module):
    """A linear layer that quantises its input on the fly."""

    def __init__(self, weight: Tensor, scale: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self._multiply = arithmetic.multiplier(arithmetic.chosen().name, weight, scale, bias)

    def forward(self, x: Tensor) -> Tensor:
        return self._multiply(x)


class Int8Embedding(nn.Module):
    """A table of vectors at a quarter of the size."""

    def __init__(self, weight: Tensor, scale: Tensor) -> None:
        super().__init__()
        self._weight, self._scale = weight, scale

    def forward(self, tokens: Tensor) -> Tensor:
        return self._weight[tokens] * self._scale[tokens, None]
