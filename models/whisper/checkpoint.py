"""Reads what a Whisper checkpoint in the format of transformers says about itself."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from models.hub import ModelError

# The number of language tokens tells the three published vocabularies apart, by their size.
LANGUAGES_BY_VOCABULARY = {51_864: 0, 51_865: 99, 51_866: 100}
MEL_BANDS = (80, 128)


@dataclass(frozen=True)
class Checkpoint:
    config: dict[str, int]
    weights: tuple[Path, ...]  # One file, or the shards of a large model.
    alignment_heads: tuple[tuple[int, int], ...]  # The (layer, head) pairs that follow the speech.

    @property
    def languages(self) -> int:
        """How many language tokens it has; 0 for a model that knows only English."""
        return LANGUAGES_BY_VOCABULARY[self.config["vocab_size"]]

    @property
    def fingerprint(self) -> str:
        """It changes when the weights are replaced."""
        files = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in self.weights]
        return hashlib.sha256(json.dumps(files).encode()).hexdigest()[:12]


def read_checkpoint(folder: Path) -> Checkpoint:
    """Raises `ModelError` for another kind of model, and the readers' errors for a damaged one."""
    if not (folder / "config.json").is_file():
        raise ModelError(f"{folder} has no config.json: it must be in the format of transformers")
    config = json.loads((folder / "config.json").read_bytes())
    if config.get("model_type") != "whisper":
        raise ModelError(f"{folder} holds no Whisper, but a {config.get('model_type')!r} model")
    vocabulary, bands = config["vocab_size"], config["num_mel_bins"]
    if vocabulary not in LANGUAGES_BY_VOCABULARY or bands not in MEL_BANDS:
        shape = f"{vocabulary} tokens and {bands} mel bands"
        raise ModelError(f"{folder} has {shape}, unlike any published Whisper")
    whole = folder / "model.safetensors"
    weights = [whole] if whole.is_file() else sorted(folder.glob("model-*-of-*.safetensors"))
    if not weights:
        raise ModelError(f"{folder} has no {whole.name}: it must be in the format of transformers")
    return Checkpoint(config, tuple(weights), _alignment_heads(folder, config))


def _alignment_heads(folder: Path, config: dict[str, int]) -> tuple[tuple[int, int], ...]:
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    generation = folder / "generation_config.json"
    settings = json.loads(generation.read_bytes()) if generation.is_file() else {}
    listed = tuple((layer, head) for layer, head in settings.get("alignment_heads") or ())
    # A distilled model may still list the heads of its teacher.
    if listed and all(layer < layers and head < heads for layer, head in listed):
        return listed
    return tuple((layer, head) for layer in range(layers // 2, layers) for head in range(heads))
