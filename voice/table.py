"""What listening is told about a table. It is hashable, and is sent to the worker as it is."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class CardText:
    """A card as the matcher knows it."""

    title: str
    words: tuple[str, ...] = ()  # More words that mention it, from the deck's author.


@dataclass(frozen=True)
class Table:
    """Who is playing, and what to listen for."""

    lang: str
    players: tuple[str, ...] = ()
    cards: tuple[CardText, ...] = ()  # The whole deck: listening never learns who holds what.
    recording: bool = False  # Only then does any sound leave the worker.
    commands: Path | None = None  # The game's file of spoken commands in this language, if any.
