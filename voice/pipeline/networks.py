"""Loads the networks. Importing this module does not import torch."""

import functools
import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from models.heap import give_back_memory
from models.hub import DEFAULT_WHISPER, LIGHTER_WHISPER, fetch_whisper
from models.whisper.transcript import Transcriber
from voice.background import in_background
from voice.commands.expected import Expected
from voice.commands.grammar import grammar_of
from voice.commands.reader import CommandReader
from voice.pipeline.understanding import Understanding
from voice.reading import Match
from voice.recognition.model_fallback import ModelFallback
from voice.speakers.samples import Encode
from voice.table import Table

if TYPE_CHECKING:
    from models.embeddings.embedder import Embedder

REMEMBERED_TEXTS = 64  # Previews repeat themselves, and the final text repeats the last of them.
SWITCH_SECONDS = 0.0002


def limit_threads() -> None:
    """Stop the networks' idle threads from spinning. It works only before torch is imported."""
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


def switch_threads_often() -> None:
    """A token takes 200 calls to torch, and after each a busy thread could hold the GIL 5 ms."""
    sys.setswitchinterval(SWITCH_SECONDS)


def load_recogniser(model: str | None = None) -> Transcriber:
    """Whisper, warmed up. Raises `ModelError`."""
    size = model or DEFAULT_WHISPER
    fetch_whisper(size)  # Report a failed download before the slow import of torch.
    limit_threads()
    from models.whisper.transcriber import WhisperTranscriber

    recogniser = WhisperTranscriber(size)
    give_back_memory()
    recogniser.warm_up()
    return recogniser


def with_fallback(recogniser: Transcriber, on_change: Callable[[bool], None]) -> Transcriber:
    """The recogniser, or a lighter one whenever the machine cannot keep up with it."""
    load = functools.partial(load_recogniser, LIGHTER_WHISPER)
    return ModelFallback(recogniser, lambda: in_background(load), on_change)


def load_embedder() -> "Embedder":
    """Raises `ModelError`."""
    limit_threads()
    from models.embeddings.embedder import Embedder

    embedder = Embedder.load()
    give_back_memory()
    return embedder


def load_voice_encoder() -> Encode:
    """Raises `ModelError`."""
    limit_threads()
    from models.speakers.encoder import VoiceEncoder

    return VoiceEncoder()


def understand(
    table: Table,
    match: Callable[[str], Sequence[Match]],
    embedder: Callable[[], "Embedder | None"] = lambda: None,
) -> Understanding:
    """`embedder` gives None for as long as it has not loaded."""
    reader = CommandReader(table)
    return Understanding(
        lang=table.lang,
        prompt=reader.prompt(),
        read=functools.lru_cache(REMEMBERED_TEXTS)(reader.read),
        read_final=lambda text: reader.read(text, embedder=embedder()),
        match=match,
        commands_like=Expected(table).like,
        is_part_of_tale=reader.is_part_of_tale,
        shouts=grammar_of(table.commands).shouts,
    )
