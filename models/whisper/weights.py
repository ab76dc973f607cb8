"""Turns the published Whisper weights into openai-whisper's network, in int8."""

import contextlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from models.hub import WHISPER_SIZES, ModelError, cache_dir, fetch_whisper
from models.int8 import Int8Embedding, Int8Linear, quantise
from models.whisper.checkpoint import read_checkpoint
from models.whisper.published import TOKENS_PER_SECOND, AudioEncoder, TextDecoder
from models.whisper.transcript import WINDOW_SECONDS

FORMAT = 2  # Of the converted file: raise it whenever `convert` changes.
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
# Projections of one input, which become one layer called `together`.
JOINED = {"attn": ("query", "key", "value"), "cross_attn": ("key", "value")}
OUTPUT_WEIGHT = "proj_out.weight"  # A copy of the token embedding, which some checkpoints hold.
# What unreadable files, and settings or tensors of the wrong shape, raise.
DAMAGE = (OSError, ValueError, SafetensorError, KeyError, TypeError, AttributeError, RuntimeError)


@dataclass(frozen=True)
class Network:
    """Whisper with a short window."""

    encoder: AudioEncoder
    decoder: TextDecoder
    head: Int8Linear  # From the decoder's state to a score for every token.
    alignment_heads: tuple[tuple[int, int], ...]  # The (layer, head) pairs that follow the speech.
    languages: int  # See `Checkpoint`.
    file: Path  # Of the converted weights.

    def remembered(self, name: str, compute: Callable[[], Tensor]) -> Tensor:
        """A tensor that depends only on the weights, and is kept beside them."""
        path = self.file.with_suffix(f".{name}.safetensors")
        return _kept(path, lambda: {name: compute()})[name]


class _Unfilled(TorchFunctionMode):
    """Skips random weights. The meta device would too, but imports a compiler for two seconds."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(func, "__name__", ""), kwargs or {}
        if name in ("normal_", "uniform_", "kaiming_uniform_"):
            return args[0] if args else kwargs["tensor"]
        return func(*args, **kwargs)


def load_network(model: str) -> Network:
    """`model` is a size, a name on the hub or a folder. Raises `ModelError`."""
    folder = fetch_whisper(model)
    try:
        checkpoint = read_checkpoint(folder)
        is_pinned = model in WHISPER_SIZES  # Then its folder is named after its revision.
        name = f"{model}-{folder.name[:12]}" if is_pinned else checkpoint.fingerprint
        cached = cache_dir() / f"whisper-{name}-int8-{FORMAT}.safetensors"
        parts = _assemble(checkpoint.config, converted(checkpoint.weights, cached))
    except DAMAGE as error:
        is_fetched = folder.parent.name == "snapshots"
        cure = f"delete {folder.parents[1]} and start again" if is_fetched else f"check {folder}"
        cause = " ".join(str(error).split())[:200]
        raise ModelError(f"the speech model is damaged ({cause}): {cure}") from error
    return Network(*parts, checkpoint.alignment_heads, checkpoint.languages, cached)


def converted(originals: Sequence[Path], cached: Path) -> dict[str, Tensor]:
    """The converted weights, from the cache if it holds an intact copy."""
    return _kept(cached, lambda: {k: v for path in originals for k, v in convert(path).items()})


def _kept(cached: Path, make: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
    with contextlib.suppress(OSError, SafetensorError):
        return load_file(cached)
    tensors = make()
    partial = cached.with_suffix(f".{os.getpid()}.part")
    try:
        save_file(tensors, partial)
        partial.replace(cached)
    except (OSError, SafetensorError):  # A full disk only makes the next start slower.
        partial.unlink(missing_ok=True)
    return tensors


def renamed(key: str) -> str:
    for old, new in RENAMES:
        key = key.replace(old, new)
    return key


def convert(original: Path) -> dict[str, Tensor]:
    with safe_open(original, "pt") as file:
        keys = sorted(set(file.keys()) - {OUTPUT_WEIGHT})
    tensors = {}
    for key in keys:
        name = renamed(key)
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
    config: dict[str, int], tensors: dict[str, Tensor]
) -> tuple[AudioEncoder, TextDecoder, Int8Linear]:
    width = config["d_model"]
    with _Unfilled():  # Memory that is never written costs nothing.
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
    layers: dict[str, list[str]] = {}  # Each new layer, with those that it stands for.
    for name in [name for name, layer in whole.named_modules() if isinstance(layer, nn.Linear)]:
        parent, _, own = name.rpartition(".")
        is_joined = own in JOINED.get(parent.rpartition(".")[2], ())
        layers.setdefault(f"{parent}.together" if is_joined else name, []).append(name)
        whole.set_submodule(name, nn.Identity())
    with ThreadPoolExecutor(torch.get_num_threads()) as packers:
        head = packers.submit(Int8Linear, vocabulary, scale, None)
        packed = packers.map(lambda parts: _linear(tensors, parts), layers.values())
        for name, layer in zip(layers, packed, strict=True):
            whole.set_submodule(name, layer)
    # Strict loading proves that every layer was either converted or filled.
    whole.load_state_dict({name: tensor.clone() for name, tensor in tensors.items()}, assign=True)
    whole.requires_grad_(False).eval()
    return encoder, decoder, head.result()


def _linear(tensors: dict[str, Tensor], names: list[str]) -> Int8Linear:
    """One layer that gives the outputs of these side by side. Their tensors are taken out."""
    weights = [tensors.pop(f"{name}.weight") for name in names]
    scales = [tensors.pop(f"{name}.scale") for name in names]
    biases = [tensors.pop(f"{name}.bias", torch.zeros(len(weights[0]))) for name in names]
    return Int8Linear(torch.cat(weights), torch.cat(scales), torch.cat(biases))
