"""Finds when each token was said, from where the decoder looked as it wrote it."""

import numpy as np
from numpy.typing import NDArray

LAST_TOKENS = 4
REACH_POSITIONS = 35  # 0.7 s past the last place that the decoder looked at.


def token_starts(attention: NDArray[np.float32]) -> list[int]:
    """The position at which each token begins, given attention by head, token and position.

    This is dynamic time warping. openai-whisper's own takes seconds to compile at every start.
    """
    # Whisper may stop early. The last word must not be stretched over the sound that it left out.
    # Some heads rest at the start of the window, so it is those further on that count.
    reach = int(np.percentile(attention[:, :-1][:, -LAST_TOKENS:].argmax(axis=2), 85))
    attention = attention[:, :, : reach + REACH_POSITIONS]
    spread = attention.std(axis=1, keepdims=True) + 1e-9
    fit = ((attention - attention.mean(axis=1, keepdims=True)) / spread).mean(axis=0)
    tokens, positions = fit.shape
    gathered = np.pad(fit.cumsum(axis=1), ((0, 0), (1, 0)))
    # entries[t, p] is the best fit with token t starting at p, less what t would gather before p.
    entries = np.empty_like(gathered)
    best = gathered[0]
    for token in range(1, tokens):
        entries[token] = best - gathered[token]
        best = gathered[token] + np.maximum.accumulate(entries[token])
    starts = [0] * tokens
    position = positions
    for token in range(tokens - 1, 0, -1):
        position = starts[token] = int(entries[token, : position + 1].argmax())
    return starts
