"""The parts of openai-whisper that are used, imported without its word aligner.

That brings in numba, which costs time and memory at every start, and `alignment` does its job.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

ALIGNER = "whisper.timing"


def _add_word_timestamps(**arguments: Any) -> None:
    """Whoever else uses openai-whisper in this process still gets the real thing."""
    import_module(ALIGNER).add_word_timestamps(**arguments)


if ALIGNER not in sys.modules:
    sys.modules[ALIGNER] = ModuleType(ALIGNER)
    vars(sys.modules[ALIGNER]).update(add_word_timestamps=_add_word_timestamps)
    try:
        import_module("whisper")
    finally:
        del sys.modules[ALIGNER]

from whisper.audio import N_SAMPLES_PER_TOKEN, TOKENS_PER_SECOND, log_mel_spectrogram  # noqa: E402
from whisper.model import AudioEncoder, TextDecoder  # noqa: E402
from whisper.tokenizer import Tokenizer, get_tokenizer  # noqa: E402

__all__ = [
    "N_SAMPLES_PER_TOKEN",
    "TOKENS_PER_SECOND",
    "AudioEncoder",
    "TextDecoder",
    "Tokenizer",
    "get_tokenizer",
    "log_mel_spectrogram",
]
