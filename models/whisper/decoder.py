"""Whisper's text decoder over a preallocated cache, which can be rewound to drop a wrong draft."""

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from models.whisper.attention import attend
from models.whisper.weights import Network


class CachedDecoder:
    """openai-whisper's own cache grows by copying, and takes only one new token at a time."""

    def __init__(self, network: Network, sound: Tensor) -> None:
        """`sound` is where the encoder keeps the keys and values of its window for each layer."""
        self._network = network
        self._blocks = list(network.decoder.blocks)
        self._heads: int = self._blocks[0].attn.n_head
        self.capacity, width = network.decoder.positional_embedding.shape
        shape = (1, self._heads, self.capacity, width // self._heads)
        self._memory = torch.empty(len(self._blocks), 2, *shape)
        # Each token's cross-attention queries, from which word times are found.
        self._queries = torch.empty(len(self._blocks), *shape)
        self._sound = [(keys, values) for keys, values in sound]
        self.tokens: list[int] = []  # In the cache. Delete from its end to take tokens back.

    def feed(self, tokens: list[int]) -> Tensor:
        """Append tokens in one pass, and give the state after each."""
        decoder = self._network.decoder
        count, start = len(tokens), len(self.tokens)
        end = start + count
        x = (
            decoder.token_embedding(torch.tensor([tokens]))
            + decoder.positional_embedding[start:end]
        )
        causal = torch.ones(count, end, dtype=torch.bool).tril_(start) if count > 1 else None
        for layer, block in enumerate(self._blocks):
            memory = self._memory[layer, ..., :end, :]
            projected = self._split(block.attn.together(block.attn_ln(x)))
            memory[..., start:, :] = projected[1:]
            y = scaled_dot_product_attention(projected[0], memory[0], memory[1], causal)
            x += block.attn.out(self._join(y))

            queries = self._split(block.cross_attn.query(block.cross_attn_ln(x)))[0]
            self._queries[layer, :, :, start:end] = queries
            y = attend(queries, *self._sound[layer])
            x += block.cross_attn.out(self._join(y))

            x += block.mlp(block.mlp_ln(x))
        self.tokens += tokens
        states: Tensor = decoder.ln(x)[0]
        return states

    def branch(self, tokens: list[int], places: list[int], sees: Tensor, hears: Tensor) -> Tensor:
        """The state after each token of several texts at once. The cache is left as it is.

        `places` has each token's index in its text. `sees` tells which of the tokens each one may
        attend to, and `hears` which positions of the sound.
        """
        decoder = self._network.decoder
        x = decoder.token_embedding(torch.tensor([tokens])) + decoder.positional_embedding[places]
        for block, (keys, values) in zip(self._blocks, self._sound, strict=True):
            projected = self._split(block.attn.together(block.attn_ln(x)))
            y = scaled_dot_product_attention(projected[0], projected[1], projected[2], sees)
            x += block.attn.out(self._join(y))
            queries = self._split(block.cross_attn.query(block.cross_attn_ln(x)))[0]
            x += block.cross_attn.out(self._join(attend(queries, keys, values, hears)))
            x += block.mlp(block.mlp_ln(x))
        states: Tensor = decoder.ln(x)[0]
        return states

    def attention(self, start: int, end: int, positions: int) -> Tensor:
        """Where in the first positions of the sound these tokens looked: head, token, position."""
        scores = [
            self._queries[layer, 0, head, start:end]
            @ self._sound[layer][0][0, head, :positions].float().T
            for layer, head in self._network.alignment_heads
        ]
        return torch.softmax(torch.stack(scores) * self._queries.shape[-1] ** -0.5, dim=-1)

    def _split(self, x: Tensor) -> Tensor:
        return x.view(1, x.shape[1], -1, self._heads, self._memory.shape[-1]).permute(2, 0, 3, 1, 4)

    def _join(self, x: Tensor) -> Tensor:
        return x.transpose(1, 2).flatten(start_dim=2)
