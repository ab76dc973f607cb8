"""Chooses how linear layers multiply on this machine: by one of torch's int8 engines, or in float.

Which is fastest depends on the processor, so each is timed once, and the choice is kept on disk.
"""

import contextlib
import functools
import hashlib
import json
import platform
import threading
import time
import warnings
from collections.abc import Callable
from dataclasses import asdict, dataclass

import torch
from torch import Tensor

from models.hub import ModelError, cache_dir

FLOAT = "float"
# The order of preference. "fbgemm" is left out, since "x86" is the same code for these layers.
ENGINES = ("x86", "qnnpack", "onednn")
# A later way must be this much faster. Float needs four times the memory, and timing is noisy.
WORTHWHILE_SPEEDUP = 1.25
# The workload is a second of sound through a wide layer of Whisper `small`, then a few tokens.
# There are several layers, since the real weights do not fit into the processor's cache either.
WIDTH, HIDDEN, LAYERS, ROWS = 768, 3072, 6, (50, 1, 1, 1)
REPEATS = 5
GREATEST_ERROR = 0.05

Multiply = Callable[[Tensor], Tensor]

# Layers are packed in several threads, where `catch_warnings` is not safe.
warnings.filterwarnings("ignore", message=".*quantized tensor creation functions.*")
_choosing = threading.Lock()


@dataclass(frozen=True)
class Arithmetic:
    name: str
    seconds: dict[str, float]  # What the workload took, by each way that works here.


def chosen() -> Arithmetic:
    """The way for this machine. torch's engine is set to it, before any layer is packed."""
    with _choosing:
        return _chosen()


def multiplier(way: str, weight: Tensor, scale: Tensor, bias: Tensor | None) -> Multiply:
    """Applies int8 weights with a scale for each row. torch's engine must be set to `way`."""
    if way == FLOAT:
        whole = weight * scale[:, None]
        return lambda x: torch.nn.functional.linear(x, whole, bias)
    zeros = torch.zeros(len(scale), dtype=torch.long)
    quantised = torch._make_per_channel_quantized_tensor(weight, scale.double(), zeros, 0)
    packed = torch.ops.quantized.linear_prepack(quantised, bias)
    return lambda x: torch.ops.quantized.linear_dynamic(x, packed, reduce_range=False)


def fastest(seconds: dict[str, float]) -> str:
    """`seconds` is in the order of preference."""
    best = next(iter(seconds))
    for way, taken in seconds.items():
        if taken * WORTHWHILE_SPEEDUP < seconds[best]:
            best = way
    return best


def time_each_way() -> dict[str, float]:
    """The ways take turns and their best times count, so that a busy moment decides nothing."""
    ways = {way: layers for way in _available() if (layers := _working_layers(way))}
    inputs = [torch.ones(rows, WIDTH).cumsum(1) for rows in ROWS]
    seconds = dict.fromkeys(ways, float("inf"))
    for _ in range(REPEATS):
        for way, layers in ways.items():
            began = time.perf_counter()
            for x in inputs:
                for layer in layers:
                    layer(x)
            seconds[way] = min(seconds[way], time.perf_counter() - began)
    return seconds


@functools.cache
def _chosen() -> Arithmetic:
    machine = [torch.__version__, platform.machine(), torch.backends.cpu.get_cpu_capability()]
    name = f"arithmetic-{hashlib.sha256(str(machine).encode()).hexdigest()[:12]}.json"
    arithmetic = None
    with contextlib.suppress(ModelError, OSError, ValueError, TypeError):
        arithmetic = Arithmetic(**json.loads((cache_dir() / name).read_bytes()))
    if arithmetic is None or arithmetic.name not in _available():
        seconds = time_each_way()
        arithmetic = Arithmetic(fastest(seconds), seconds)
        with contextlib.suppress(ModelError, OSError):
            (cache_dir() / name).write_text(json.dumps(asdict(arithmetic)), encoding="utf-8")
    _use(arithmetic.name)
    return arithmetic


def _available() -> list[str]:
    return [*(e for e in ENGINES if e in torch.backends.quantized.supported_engines), FLOAT]


def _use(way: str) -> None:
    if way != FLOAT:
        torch.backends.quantized.engine = way


def _working_layers(way: str) -> list[Multiply]:
    """None, if torch lists an engine that fails or gives wrong sums on this processor."""
    random = torch.Generator().manual_seed(0)
    weight = torch.randint(-64, 65, (HIDDEN, WIDTH), dtype=torch.int8, generator=random)
    scale, x = torch.full([HIDDEN], 0.01), torch.randn(2, WIDTH, generator=random)
    right = multiplier(FLOAT, weight, scale, None)(x)
    try:
        _use(way)
        layers = [multiplier(way, weight, scale, None) for _ in range(LAYERS)]
        error = (layers[0](x) - right).norm() / right.norm()
    except RuntimeError:
        return []
    return layers if error < GREATEST_ERROR else []
