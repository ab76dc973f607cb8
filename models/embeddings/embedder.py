"""Sentence and word vectors from a multilingual MiniLM. Torch is imported only by `load`."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from models.embeddings.tokenizer import Tokenizer
from models.embeddings.vector_cache import VectorCache
from models.hub import EMBEDDINGS_FILES, EMBEDDINGS_REPO, ModelError, cache_dir, fetch

Vectors: TypeAlias = NDArray[np.float32]

MAX_TOKENS = 128  # The model was trained on no more.
BATCH_TEXTS = 16
HELD_TEXTS = 400  # The vectors of all their tokens are in memory at once.
WHOLE = "\0"  # Before a text, it is the cache's key for the text's one vector.
VOCABULARY = "embeddings.word_embeddings.weight"
CACHE_FORMAT = 1  # Raise it when the same text would get other vectors.
FINGERPRINT_TEXT = "The old king had three daughters. Жил-был царь."
# Int8 rounding on another processor leaves the cosine above 0.99; another model is far below.
SAME_MODEL_COSINE = 0.95


@dataclass(frozen=True)
class Encoding:
    """A text as the network read it."""

    tokens: Vectors  # One row for each token, in its context.
    spans: NDArray[np.int64]  # Where each token starts and ends in the text.

    def whole(self) -> Vectors:
        """The unit vector of the text."""
        return unit(self.tokens.mean(axis=0))

    def part(self, start: int, end: int) -> Vectors:
        """The unit vector of some characters, in their context."""
        inside = (self.spans[:, 0] < end) & (self.spans[:, 1] > start)
        return unit(self.tokens[inside].mean(axis=0)) if inside.any() else self.whole()


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


class Embedder:
    def __init__(self, folder: Path, cache: Path) -> None:
        self._tokenizer = Tokenizer(folder / "tokenizer.json", cache / f"pieces-{folder.name}.npy")
        self._vocabulary = _Rows(folder / "model.safetensors", VOCABULARY)
        self._network = _load_network(folder)
        self._cache = VectorCache(cache / f"vectors-{folder.name}-{CACHE_FORMAT}.sqlite")
        self._folder = folder
        # Whatever is fitted on this model's vectors stores this, for `check_matches`.
        self.fingerprint = self._encode(FINGERPRINT_TEXT).whole()

    @classmethod
    def load(cls) -> "Embedder":
        """Download the model if it is not here yet, and load it. Raises `ModelError`."""
        from safetensors import SafetensorError

        folder = fetch(EMBEDDINGS_REPO, EMBEDDINGS_FILES)
        try:
            return cls(folder, cache_dir())
        except (OSError, ValueError, KeyError, struct.error, SafetensorError) as error:
            raise ModelError(f"cannot load the model in {folder}: {error}") from error

    def encode(self, text: str) -> Encoding:
        """Read a text, up to its first `MAX_TOKENS` tokens."""
        return self._encode(text)

    def check_matches(self, fingerprint: Vectors) -> None:
        """Raises `ModelError` unless this is the model that gave the fingerprint."""
        own = self.fingerprint
        if own.shape != fingerprint.shape or own @ fingerprint < SAME_MODEL_COSINE:
            raise ModelError(
                f"the model in {self._folder} is not the one that the shipped vectors "
                "were made with: delete that folder, and it will be downloaded again"
            )

    def encode_examples(self, texts: Sequence[str]) -> list[Encoding]:
        """Read texts that the next start will need too, and keep their vectors on disk."""
        split = {text: self._tokenizer.split(text, MAX_TOKENS) for text in texts}
        kept = self._cache.get(split)
        missing = sorted((len(split[text][0]), text) for text in split if text not in kept)
        # Texts of one length need no padding, which would spoil the scale of int8 activations.
        for _, group in groupby(missing, key=lambda item: item[0]):
            same = [text for _, text in group]
            for first in range(0, len(same), BATCH_TEXTS):
                batch = same[first : first + BATCH_TEXTS]
                vectors = self._run([split[text][0] for text in batch]).astype(np.float16)
                fresh = dict(zip(batch, vectors, strict=True))
                self._cache.put(fresh)
                kept |= fresh
        return [
            Encoding(kept[text].astype(np.float32).reshape(len(ids), -1), np.array(spans))
            for text in texts
            for ids, spans in [split[text]]
        ]

    def embed_examples(self, texts: Sequence[str]) -> Vectors:
        """The `whole` vector of each text. Once they are on disk, this is far quicker to read."""
        kept = self._cache.get(WHOLE + text for text in texts)
        missing = [text for text in dict.fromkeys(texts) if WHOLE + text not in kept]
        for first in range(0, len(missing), HELD_TEXTS):
            batch = missing[first : first + HELD_TEXTS]
            fresh = {
                WHOLE + text: encoding.whole().astype(np.float16)
                for text, encoding in zip(batch, self.encode_examples(batch), strict=True)
            }
            self._cache.put(fresh)
            kept |= fresh
        return np.array([kept[WHOLE + text] for text in texts], np.float32)

    def _encode(self, text: str) -> Encoding:
        ids, spans = self._tokenizer.split(text, MAX_TOKENS)
        return Encoding(self._run([ids])[0], np.array(spans))

    def _run(self, batch: list[list[int]]) -> Vectors:
        import torch

        inputs = torch.from_numpy(np.stack([self._vocabulary.read(ids) for ids in batch]))
        with torch.inference_mode():
            vectors: Vectors = self._network(inputs_embeds=inputs).last_hidden_state.numpy()
        return vectors


class _Rows:
    """A float32 matrix that stays in its safetensors file: the vocabulary is 380 MB of the 470.

    Rows are read, not mapped, because the system maps whole blocks around each row that is touched.
    """

    def __init__(self, path: Path, name: str) -> None:
        with path.open("rb") as file:
            (header_bytes,) = struct.unpack("<Q", file.read(8))
            entry = json.loads(file.read(min(header_bytes, path.stat().st_size)))[name]
        self._path = path
        self._start = 8 + header_bytes + entry["data_offsets"][0]
        self._width = entry["shape"][1]

    def read(self, ids: Sequence[int]) -> Vectors:
        rows = np.empty((len(ids), self._width), np.float32)
        with self._path.open("rb", buffering=0) as file:
            for row, index in zip(rows, ids, strict=True):
                file.seek(self._start + index * row.nbytes)
                file.readinto(row.data)
        return rows


def _load_network(folder: Path) -> Any:
    import torch
    from safetensors import safe_open
    from transformers.models.bert.configuration_bert import BertConfig
    from transformers.models.bert.modeling_bert import BertModel

    from models.int8 import quantise_layers

    config = BertConfig.from_json_file(folder / "config.json")
    config.vocab_size = 1
    config._attn_implementation = "sdpa"
    with torch.device("meta"):  # Random weights would take a second, only to be replaced.
        network: Any = BertModel(config, add_pooling_layer=False)
    network.eval()
    with safe_open(folder / "model.safetensors", "pt") as file:
        weights = {
            name: file.get_tensor(name) for name in network.state_dict() if name != VOCABULARY
        }
        weights[VOCABULARY] = torch.zeros(1, config.hidden_size)
        network.load_state_dict(weights, assign=True)
        quantise_layers(network)
        for parameter in network.parameters():
            parameter.data = parameter.data.clone()  # So that the file can be unmapped.
    places = torch.arange(config.max_position_embeddings)[None]
    network.embeddings.position_ids = places
    network.embeddings.token_type_ids = torch.zeros_like(places)
    return network
