"""Whisper's text decoder over a preallocated cache, which can be rewound to drop a wrong draft."""

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from models.speech.weights import Network


class CachedDecoder:
    """openai-whisper's own cache grows by copying, and takes only one new token at a time."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._blocks = list(network.decoder.blocks)
        self._heads: int = self._blocks[0].attn.n_head
        self.capacity, width = network.decoder.positional_embedding.shape
        shape = (len(self._blocks), 1, self._heads, self.capacity, width // self._heads)
        self._keys, self._values = torch.empty(shape), torch.empty(shape)
        self._queries = torch.empty(shape)  # What each token asked of the sound, for word times.
        self._sound: list[tuple[Tensor, Tensor]] = []
        self.length = 0  # Tokens in the cache. Lower it to take tokens back.

    def begin(self, sound: Tensor) -> None:
        """Start on a newly encoded window."""
        self.length = 0
        self._sound = [
            (
                self._split(block.cross_attn.key(sound)).contiguous(),
                self._split(block.cross_attn.value(sound)).contiguous(),
            )
            for block in self._blocks
        ]

    def feed(self, tokens: list[int]) -> Tensor:
        """Append tokens in one pass, and give the state after each."""
        decoder = self._network.decoder
        start, end = self.length, self.length + len(tokens)
        x = (
            decoder.token_embedding(torch.tensor([tokens]))
            + decoder.positional_embedding[start:end]
        )
        causal = torch.ones(len(tokens), end, dtype=torch.bool).tril_(start)
        for layer, block in enumerate(self._blocks):
            keys, values = self._keys[layer, :, :, :end], self._values[layer, :, :, :end]
            y = block.attn_ln(x)
            keys[:, :, start:] = self._split(block.attn.key(y))
            values[:, :, start:] = self._split(block.attn.value(y))
            y = scaled_dot_product_attention(self._split(block.attn.query(y)), keys, values, causal)
            x = x + block.attn.out(self._join(y))

            queries = self._split(block.cross_attn.query(block.cross_attn_ln(x)))
            self._queries[layer, :, :, start:end] = queries
            y = scaled_dot_product_attention(queries, *self._sound[layer])
            x = x + block.cross_attn.out(self._join(y))

            x = x + block.mlp(block.mlp_ln(x))
        self.length = end
        states: Tensor = decoder.ln(x)[0]
        return states

    def attention(self, start: int, end: int, positions: int) -> Tensor:
        """Where in the first positions of the sound these tokens looked: head, token, position."""
        scores = [
            self._queries[layer, 0, head, start:end] @ self._sound[layer][0][0, head, :positions].T
            for layer, head in self._network.alignment_heads
        ]
        return torch.softmax(torch.stack(scores) * self._queries.shape[-1] ** -0.5, dim=-1)

    def _split(self, x: Tensor) -> Tensor:
        return torch.transpose(x.view(1, x.shape[1], self._heads, -1), 1, 2)

    def _join(self, x: Tensor) -> Tensor:
        return x.transpose(1, 2).flatten(start_dim=2)
