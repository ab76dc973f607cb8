"""The cards of Igroskaz."""

from dataclasses import dataclass
from typing import Literal, get_args

Kind = Literal["character", "object", "place", "event", "state"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Card:
    """A story card."""

    id: str
    title: str  # No two cards of a deck share one.
    kind: Kind
    interrupt: bool = False  # It can also challenge a card of its kind.
    words: tuple[str, ...] = ()  # More words that mention it, from the deck's author.


@dataclass(frozen=True)
class Ending:
    """A sentence that a player steers the tale toward."""

    id: str
    text: str


@dataclass(frozen=True)
class Deck:
    """Story cards and endings in one language."""

    cards: tuple[Card, ...]
    endings: tuple[Ending, ...]
    name: str = ""  # Of the host's file.
    adds_to: str | None = None  # A built-in deck that is played along with these cards.
