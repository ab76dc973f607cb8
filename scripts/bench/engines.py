"""Three ways to run the same Whisper. Each is imported only in the process that measures it."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from models.hub import WHISPER_FILES, cache_dir, fetch, fetch_whisper
from models.whisper.transcript import Samples, Word

Decode: TypeAlias = Callable[[Samples, str], str]

TOKENIZER_FILES = ("tokenizer.json", "tokenizer_config.json", "preprocessor_config.json")


class Ours:
    """Keeps the words of the update before, as a draft."""

    def __init__(self, size: str) -> None:
        from voice.pipeline import networks

        self._recogniser = networks.load_recogniser(size)
        self._draft: tuple[Word, ...] = ()

    def update(self, samples: Samples, lang: str, *, first: bool, rough: bool) -> None:
        draft = () if first else self._draft
        self._draft = self._recogniser.transcribe(samples, lang, draft=draft, rough=rough).words


def openai_whisper(size: str, threads: int) -> Decode:
    """As it comes, but for the language, and for weights that are taken from the same file."""
    import torch
    from safetensors.torch import load_file
    from whisper.model import ModelDimensions, Whisper

    from models.whisper.weights import renamed

    torch.set_num_threads(threads)
    folder = fetch_whisper(size)
    config = json.loads((folder / "config.json").read_bytes())
    width = config["d_model"]
    model = Whisper(
        ModelDimensions(
            *(config["num_mel_bins"], config["max_source_positions"], width),
            *(config["encoder_attention_heads"], config["encoder_layers"]),
            *(config["vocab_size"], config["max_target_positions"], width),
            *(config["decoder_attention_heads"], config["decoder_layers"]),
        )
    )
    weights = load_file(folder / "model.safetensors")
    model.load_state_dict({renamed(key): tensor for key, tensor in weights.items()})
    return lambda samples, lang: str(model.transcribe(samples, language=lang, fp16=False)["text"])


def faster_whisper(size: str, threads: int) -> Decode:
    from faster_whisper import WhisperModel

    model: Any = WhisperModel(
        str(converted(size)), device="cpu", compute_type="int8", cpu_threads=threads
    )

    def decode(samples: Samples, lang: str) -> str:
        segments, _ = model.transcribe(samples, language=lang, beam_size=1, temperature=0)
        return "".join(segment.text for segment in segments)

    return decode


def converted(size: str) -> Path:
    """The weights as CTranslate2's converter writes them."""
    folder = cache_dir() / f"ctranslate2-{size}"
    if not (folder / "tokenizer.json").exists():
        original = fetch(f"openai/whisper-{size}", (*WHISPER_FILES, *TOKENIZER_FILES))
        command = [
            *(sys.executable, "-m", "ctranslate2.converters.transformers", "--force"),
            *("--model", str(original), "--output_dir", str(folder), "--quantization", "int8"),
            *("--copy_files", "preprocessor_config.json", "tokenizer.json"),
        ]
        subprocess.run(command, check=True, stdout=sys.stderr)
    return folder


RIVALS = {"openai-whisper": openai_whisper, "faster-whisper": faster_whisper}
