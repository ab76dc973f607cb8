"""What a game offers if its host may choose a deck, or bring one in a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from games.game import Choice, Json

Deck = TypeVar("Deck")

FILE_BYTES = 2 * 1024 * 1024


class DeckError(Exception):
    """A file that cannot be read as a deck. `row` is a row or a line, counted from 1."""

    def __init__(self, code: str, row: int | None = None, **details: Choice) -> None:
        super().__init__(code)
        self.code = code
        self.row = row
        self.details = details
        self.sheet: str | None = None  # Of a workbook that has several.
        self.others: tuple[DeckError, ...] = ()  # The further mistakes in the same file.

    def sentences(self, say: Callable[..., str]) -> list[str]:
        """Every mistake in words. `say` takes a key of the language files, and its values."""
        sentences = []
        for each in (self, *self.others):
            sentence = say(f"errors.deck_{each.code}", row=each.row, **each.details)
            if each.sheet:
                sentence = say("errors.deck_in_sheet", sheet=each.sheet, mistake=sentence)
            sentences.append(sentence)
        return sentences


@dataclass(frozen=True)
class Reading(Generic[Deck]):
    """A deck that was read from a file."""

    deck: Deck
    ignored: tuple[str, ...] = ()  # The columns or keys that mean nothing here.


class DeckSource(Protocol[Deck]):
    """A game's decks. A chosen deck only names the built-in cards that it includes, so that they
    follow the room's language; `whole` spells them out."""

    names: tuple[str, ...]  # Of the built-in decks, the default first.

    def read(self, content: bytes, file_name: str, lang: str) -> Reading[Deck]:
        """The host's own deck, or raise DeckError."""

    def choose(self, builtin: str | None, own: Deck | None) -> Deck:
        """A built-in deck, the host's own, or both together."""

    def whole(self, chosen: Deck, lang: str) -> Deck:
        """The deck to play with."""

    def summary(self, chosen: Deck, lang: str) -> Json:
        """Its `name`, `builtin` and size, and nothing of what is on its cards."""

    def listing(self, deck: Deck) -> Json:
        """Every card of a whole deck."""

    def check(self, deck: Deck, players: int) -> None:
        """Raise IllegalMove if a whole deck is too small for so many."""
