"""Fits the reading of everyday wordings: writes `intents.npz` beside each `intents.toml`.

The languages are fitted together, since they share the embeddings. It needs only the repository.
"""

import argparse
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, dropout

from models.embeddings.embedder import Embedder, Vectors
from scripts.train.example_regression import as_bytes
from scripts.train.intent_examples import Example, commands_file, examples_of
from voice.commands.intent_model import FILE_NAME, TALE, TALK, gram_inputs, gram_weight
from voice.languages import codes

NETWORKS, HIDDEN = 4, 40
EPOCHS, BATCH, LEARNING_RATE, WEIGHT_DECAY = 8, 128, 0.01, 0.05
GRAM_DROPOUT, VECTOR_DROPOUT, HIDDEN_DROPOUT = 0.4, 0.15, 0.2
VECTOR_GAIN = 5  # Without it the n-grams are learnt first, and the embedding is hardly used.
WEIGHT_LEVELS, EXAMPLE_LEVELS = 40, 15  # On each side of 0. Fewer make a smaller file.
LEAST_EXAMPLES = 3  # That have an n-gram, for it to be known.

Arrays = dict[str, NDArray[Any]]


class Networks(torch.nn.Module):
    """Several networks of one hidden layer, trained side by side. `IntentModel` runs them."""

    def __init__(self, grams: int, width: int, labels: int) -> None:
        super().__init__()
        self.grams = torch.nn.EmbeddingBag(grams, NETWORKS * HIDDEN, mode="sum", sparse=True)
        torch.nn.init.normal_(self.grams.weight, std=0.01)
        self.vector = torch.nn.Linear(width, NETWORKS * HIDDEN)
        self.output = torch.nn.Parameter(torch.randn(HIDDEN, NETWORKS, labels) * 0.1)
        self.bias = torch.nn.Parameter(torch.zeros(NETWORKS, labels))

    def forward(
        self, grams: Sequence[tuple[torch.Tensor, ...]], vectors: torch.Tensor
    ) -> torch.Tensor:
        rows, inputs = (torch.cat(each) for each in zip(*grams, strict=True))
        offsets = torch.tensor([0, *(len(each[0]) for each in grams[:-1])]).cumsum(0)
        hidden = self.grams(rows, offsets, per_sample_weights=dropout(inputs, GRAM_DROPOUT))
        hidden = hidden + self.vector(dropout(vectors * VECTOR_GAIN, VECTOR_DROPOUT))
        hidden = dropout(hidden.relu(), HIDDEN_DROPOUT).view(-1, NETWORKS, HIDDEN)
        return (torch.einsum("bnh,hnl->bnl", hidden, self.output) + self.bias).transpose(1, 2)


def train(
    examples: Sequence[Example], centred: Vectors, known: Mapping[str, int], labels: list[str]
) -> Networks:
    torch.manual_seed(0)
    networks = Networks(len(known), centred.shape[1], len(labels))
    grams = [tuple(map(torch.tensor, gram_inputs(each.sentence, known))) for each in examples]
    targets = torch.tensor([[labels.index(each.label)] * NETWORKS for each in examples])
    dense = [each for name, each in networks.named_parameters() if name != "grams.weight"]
    optimisers = [
        torch.optim.AdamW(dense, LEARNING_RATE, weight_decay=WEIGHT_DECAY),
        torch.optim.SparseAdam(networks.grams.parameters(), LEARNING_RATE),
    ]
    steps = EPOCHS * math.ceil(len(examples) / BATCH)
    schedules = [torch.optim.lr_scheduler.LinearLR(each, 1, 0, steps) for each in optimisers]
    vectors = torch.from_numpy(centred)
    for _ in range(EPOCHS):
        for batch in torch.split(torch.randperm(len(examples)), BATCH):
            networks.zero_grad()
            logits = networks([grams[row] for row in batch], vectors[batch])
            torch.autograd.backward(cross_entropy(logits, targets[batch]))
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                schedule.step()
    return networks.requires_grad_(False)


def network_arrays(networks: Networks, rows: list[int]) -> Arrays:
    """With the weights of these n-grams alone."""
    gram_weights = networks.grams.weight[rows].numpy().reshape(-1, NETWORKS, HIDDEN)
    scale = np.abs(gram_weights).max() / WEIGHT_LEVELS
    vector_weights = networks.vector.weight.T.reshape(-1, NETWORKS, HIDDEN) * VECTOR_GAIN
    return {
        "gram_weights": np.round(gram_weights / scale).astype(np.int8),
        "gram_scale": np.array(scale, np.float32),
        "vector_weights": vector_weights.numpy().astype(np.float16),
        "hidden_bias": networks.vector.bias.view(NETWORKS, HIDDEN).numpy(),
        "output_weights": networks.output.numpy(),
        "output_bias": networks.bias.numpy(),
    }


def example_arrays(
    examples: Sequence[Example], centred: Vectors, grams: list[str], labels: list[str]
) -> Arrays:
    rows = {gram: row for row, gram in enumerate(grams)}
    own = [gram_inputs(each.sentence, rows)[0] for each in examples]
    return {
        "examples": np.round(as_bytes(centred)[0] * (EXAMPLE_LEVELS / 127)).astype(np.int8),
        "example_labels": np.array([labels.index(each.label) for each in examples], np.uint8),
        "example_grams": np.concatenate(own).astype(np.uint16),
        "example_sizes": np.array([len(each) for each in own], np.uint16),
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    embedder = Embedder.load()
    examples = [each for lang in codes() for each in examples_of(lang)]
    vectors = embedder.embed_examples([each.sentence.plain for each in examples])
    centre = vectors.mean(axis=0)
    labels = sorted({each.label for each in examples})
    counts = Counter(gram for each in examples for gram in each.sentence.grams)
    common = sorted(gram for gram, count in counts.items() if count >= LEAST_EXAMPLES)
    known = {gram: row for row, gram in enumerate(common)}
    networks = train(examples, vectors - centre, known, labels)
    for lang in codes():
        own = {row: each for row, each in enumerate(examples) if each.lang == lang}
        grams = sorted(
            {gram for each in own.values() for gram in each.sentence.grams} & known.keys()
        )
        rarity = [gram_weight(gram) * math.log(len(examples) / counts[gram]) for gram in grams]
        commands = {row: each for row, each in own.items() if each.label not in (TALE, TALK)}
        arrays = {
            "labels": np.array(labels),
            "fingerprint": embedder.fingerprint,
            "centre": centre,
            "grams": np.array(grams),
            "rarity": np.array(rarity, np.float16),
            **network_arrays(networks, [known[gram] for gram in grams]),
            **example_arrays([*commands.values()], vectors[[*commands]] - centre, grams, labels),
        }
        np.savez_compressed(commands_file(lang).with_name(FILE_NAME), allow_pickle=False, **arrays)
        print(f"{lang}: {len(own)} examples, of which {len(commands)} are commands")


if __name__ == "__main__":
    main()
