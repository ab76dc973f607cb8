"""Whisper's audio encoder, run only over the part of the window that is new.

A window no longer than the speech makes the decoder loop: it was trained on recordings that end in
padding. But padding is much the same whatever was said before it, so it is encoded once and kept.
Sound that was encoded a moment ago can be kept in the same way.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear, pad

from models.whisper.attention import SOUND_TYPE, attend
from models.whisper.weights import WINDOW_POSITIONS, Network

PADDING_LEVEL = -0.7  # The spectrogram's value in the padding, after speech of a usual loudness.
ROWS_AT_ONCE = 128  # The wide middle of a block then stays in the processor's cache.


class CachedEncoder:
    """Holds what every layer of the encoder and of the decoder attends to in one window."""

    def __init__(self, network: Network) -> None:
        self._network = network
        encoder, decoder = network.encoder, network.decoder
        self._heads: int = encoder.blocks[0].attn.n_head
        width = encoder.positional_embedding.shape[1]
        layers = len(encoder.blocks) + len(decoder.blocks)
        # Layer, key or value, batch, head, position, feature.
        shape = (layers, 2, 1, self._heads, WINDOW_POSITIONS, width // self._heads)
        self._memory = torch.empty(shape, dtype=SOUND_TYPE)
        self.sound = self._memory[len(encoder.blocks) :]  # The decoder's part.
        self._padding = network.remembered("padding", self._encode_padding)
        self._used = WINDOW_POSITIONS  # From here on, the memory holds the padding.

    def encode(self, spectrogram: Tensor, start: int, end: int) -> None:
        """Encode these positions anew. Those before are kept, and those after become padding."""
        self._memory[..., end : self._used, :] = self._padding[..., end : self._used, :]
        self._used = end
        self._run(spectrogram, start, end)

    def _encode_padding(self) -> Tensor:
        bands = self._network.encoder.conv1.in_channels
        self._run(torch.full((1, bands, 2 * WINDOW_POSITIONS), PADDING_LEVEL), 0, WINDOW_POSITIONS)
        return self._memory.half()

    def _run(self, spectrogram: Tensor, start: int, end: int) -> None:
        encoder = self._network.encoder
        x = self._embed(spectrogram, start, end)
        for memory, block in zip(self._memory, encoder.blocks, strict=False):
            projected = self._split(block.attn.together(block.attn_ln(x)))
            memory[..., start:end, :] = projected[1:]
            y = attend(projected[0], memory[0], memory[1])
            x += block.attn.out(y.transpose(1, 2).flatten(start_dim=2))
            for rows in x.tensor_split(-(-x.shape[1] // ROWS_AT_ONCE), dim=1):
                rows += block.mlp(block.mlp_ln(rows))
        x = encoder.ln_post(x)
        for memory, block in zip(self.sound, self._network.decoder.blocks, strict=True):
            memory[..., start:end, :] = self._split(block.cross_attn.together(x))

    def _embed(self, spectrogram: Tensor, start: int, end: int) -> Tensor:
        encoder = self._network.encoder
        # A position is two columns wide, and each convolution looks one column to either side.
        columns = pad(spectrogram[..., : 2 * end + 1], (2, 1)).mT[:, 2 * start : 2 * end + 3]
        x = _convolve(columns, encoder.conv1)
        if start == 0:
            x[:, 0] = 0
        placed: Tensor = _convolve(x, encoder.conv2) + encoder.positional_embedding[start:end]
        return placed

    def _split(self, x: Tensor) -> Tensor:
        """Projections that lie side by side, as projection, batch, head, position, feature."""
        return x.view(1, x.shape[1], -1, self._heads, self._memory.shape[-1]).permute(2, 0, 3, 1, 4)


def _convolve(x: Tensor, layer: nn.Conv1d) -> Tensor:
    """As a plain product, since torch would compile and keep a convolution for each length."""
    windows = x.unfold(1, layer.kernel_size[0], layer.stride[0]).flatten(start_dim=2)
    return gelu(linear(windows, layer.weight.flatten(start_dim=1), layer.bias))
