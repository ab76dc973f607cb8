"""Attention to the window of sound, which takes about a third of an update."""

import torch
from torch import Tensor

# Where the processor multiplies bfloat16 itself, that takes half the time. Elsewhere it is slow.
SOUND_TYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def attend(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    """For a few queries, plain products are quicker than torch's fused kernel."""
    scaled = (queries * queries.shape[-1] ** -0.5).to(keys.dtype)
    return ((scaled @ keys.mT).softmax(dim=-1) @ values).float()
