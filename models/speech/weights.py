"""Turns the published Whisper weights into openai-whisper's network, in int8."""

import contextlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from whisper.audio import TOKENS_PER_SECOND
from whisper.model import AudioEncoder, TextDecoder

from models.hub import ModelError, cache_dir, fetch_whisper
from models.speech.int8 import Int8Embedding, Int8Linear, quantise
from models.speech.transcript import WINDOW_SECONDS

FORMAT = 1  # Of the converted file: raise it whenever `convert` changes.
WINDOW_POSITIONS = WINDOW_SECONDS * TOKENS_PER_SECOND
# From the names of transformers to those of openai-whisper, applied in this order.
RENAMES = (
    ("model.", ""),
    (".layers.", ".blocks."),
    (".self_attn_layer_norm.", ".attn_ln."),
    (".encoder_attn_layer_norm.", ".cross_attn_ln."),
    (".final_layer_norm.", ".mlp_ln."),
    (".self_attn.", ".attn."),
    (".encoder_attn.", ".cross_attn."),
    (".q_proj.", ".query."),
    (".k_proj.", ".key."),
    (".v_proj.", ".value."),
    (".out_proj.", ".out."),
    (".fc1.", ".mlp.0."),
    (".fc2.", ".mlp.2."),
    (".embed_positions.weight", ".positional_embedding"),
    (".embed_tokens.", ".token_embedding."),
    ("encoder.layer_norm.", "encoder.ln_post."),
    ("decoder.layer_norm.", "decoder.ln."),
)


@dataclass(frozen=True)
class Network:
    """Whisper with a short window."""

    encoder: AudioEncoder
    decoder: TextDecoder
    head: Int8Linear  # From the decoder's state to a score for every token.
    alignment_heads: tuple[tuple[int, int], ...]  # The (layer, head) pairs that follow the speech.


def load_network(size: str) -> Network:
    folder = fetch_whisper(size)
    try:
        config = json.loads((folder / "config.json").read_bytes())
        heads = json.loads((folder / "generation_config.json").read_bytes())["alignment_heads"]
        cached = cache_dir() / f"whisper-{size}-{folder.name[:12]}-int8-{FORMAT}.safetensors"
        tensors = converted(folder / "model.safetensors", cached)
    except (OSError, ValueError, SafetensorError) as error:
        raise ModelError(
            f"the speech model is damaged ({error}): delete {folder.parents[1]} and start again"
        ) from error
    return _assemble(config, tensors, tuple((layer, head) for layer, head in heads))


def converted(original: Path, cached: Path) -> dict[str, Tensor]:
    """The converted weights, from the cache if it holds a sound copy."""
    with contextlib.suppress(OSError, SafetensorError):
        return load_file(cached)
    tensors = convert(original)
    partial = cached.with_suffix(f".{os.getpid()}.part")
    try:
        save_file(tensors, partial)
        partial.replace(cached)
    except (OSError, SafetensorError):  # A full disk only makes the next start slower.
        partial.unlink(missing_ok=True)
    return tensors


def convert(original: Path) -> dict[str, Tensor]:
    with safe_open(original, "pt") as file:
        keys = list(file.keys())
    tensors = {}
    for key in keys:
        name = key
        for old, new in RENAMES:
            name = name.replace(old, new)
        # Opened anew for each tensor, or the pages of the whole file would pile up in memory.
        with safe_open(original, "pt") as file:
            tensor = file.get_tensor(key).to(torch.float32, copy=True)
        if name == "encoder.positional_embedding":
            tensors[name] = tensor[:WINDOW_POSITIONS].clone()
        elif tensor.ndim == 2 and name.endswith(".weight"):
            tensors[name], tensors[name.removesuffix("weight") + "scale"] = quantise(tensor)
        else:
            tensors[name] = tensor
    return tensors


def _assemble(
    config: dict[str, int], tensors: dict[str, Tensor], heads: tuple[tuple[int, int], ...]
) -> Network:
    width = config["d_model"]
    with torch.device("meta"):  # No memory is spent on weights that are about to be replaced.
        encoder = AudioEncoder(
            config["num_mel_bins"],
            WINDOW_POSITIONS,
            width,
            config["encoder_attention_heads"],
            config["encoder_layers"],
        )
        decoder = TextDecoder(
            config["vocab_size"],
            config["max_target_positions"],
            width,
            config["decoder_attention_heads"],
            config["decoder_layers"],
        )
    # What stays is copied, so that the file can leave memory.
    vocabulary = tensors.pop("decoder.token_embedding.weight").clone()
    scale = tensors.pop("decoder.token_embedding.scale").clone()
    decoder.token_embedding = Int8Embedding(vocabulary, scale)
    whole = nn.ModuleDict({"encoder": encoder, "decoder": decoder})
    for name in [name for name, layer in whole.named_modules() if isinstance(layer, nn.Linear)]:
        bias = tensors.pop(f"{name}.bias", None)
        layer = Int8Linear(
            tensors.pop(f"{name}.weight"),
            tensors.pop(f"{name}.scale"),
            None if bias is None else bias.clone(),
        )
        whole.set_submodule(name, layer)
    # Strict loading proves that every layer was either converted or filled.
    whole.load_state_dict({name: tensor.clone() for name, tensor in tensors.items()}, assign=True)
    whole.requires_grad_(False).eval()
    return Network(encoder, decoder, Int8Linear(vocabulary, scale, None), heads)
