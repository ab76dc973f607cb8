"""Attention to the window of sound, which takes about a third of an update."""

import torch
from torch import Tensor
from torch.nn.functional import pad

# Where the processor multiplies bfloat16 itself, that takes half the time. Elsewhere it is slow.
SOUND_TYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
# torch compiles a product for each new shape, and keeps it. So shapes must be few.
MOST_ROWS, ROW_STEP = 96, 8


def attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None = None) -> Tensor:
    """For a few queries, plain products are quicker than torch's fused kernel.

    `mask` tells which keys each query may attend to.
    """
    scaled = (queries * queries.shape[-1] ** -0.5).to(keys.dtype)
    count = scaled.shape[-2]
    if count > ROW_STEP:
        scaled = pad(scaled, (0, 0, 0, -count % ROW_STEP))
    parts = []
    for first in range(0, count, MOST_ROWS):
        scores = scaled[..., first : first + MOST_ROWS, :] @ keys.mT
        if mask is not None:
            hidden = ~mask[first : first + MOST_ROWS]
            scores[..., : len(hidden), :].masked_fill_(hidden, -torch.inf)
        parts.append(scores.softmax(dim=-1) @ values)
    return torch.cat(parts, dim=-2)[..., :count, :].float()
