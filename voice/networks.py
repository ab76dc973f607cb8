"""Loads the networks, and fits them to a table. Only calling into this imports torch."""

import functools
import os
from typing import TYPE_CHECKING

from models.hub import DEFAULT_WHISPER, fetch_whisper
from models.speech.transcript import Transcriber
from voice.commands.reader import CommandReader
from voice.events import CardText, Table
from voice.matching.matcher import Matcher
from voice.streaming.listener import Understanding

if TYPE_CHECKING:
    from models.embeddings import Embedder

REMEMBERED_TEXTS = 64  # Previews repeat themselves, and the final text repeats the last of them.
REMEMBERED_DECKS = 4


def wait_passively() -> None:
    """Keep torch's idle threads from spinning on the cores. It reads this as it is imported."""
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


def load_recogniser(model: str | None = None) -> Transcriber:
    """Whisper, warm. Raises `ModelError`."""
    size = model or DEFAULT_WHISPER
    fetch_whisper(size)  # A failed download is told before the seconds that torch takes.
    wait_passively()
    from models.speech.recogniser import Recogniser

    recogniser = Recogniser(size)
    recogniser.warm_up()
    return recogniser


def load_embedder() -> "Embedder":
    """Raises `ModelError`."""
    wait_passively()
    from models.embeddings import Embedder

    return Embedder.load()


def understand(table: Table, embedder: "Embedder | None") -> Understanding:
    reader = CommandReader(table)
    matcher = _matcher(table.lang, table.cards, embedder)
    return Understanding(
        table.lang,
        reader.prompt(),
        functools.lru_cache(REMEMBERED_TEXTS)(reader.read),
        functools.lru_cache(REMEMBERED_TEXTS)(matcher.match),
    )


@functools.lru_cache(REMEMBERED_DECKS)
def _matcher(lang: str, cards: tuple[CardText, ...], embedder: "Embedder | None") -> Matcher:
    """Players come and go far more often than the deck changes."""
    return Matcher(lang, cards, embedder)
