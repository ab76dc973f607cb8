"""A deck to print: two-sided cards, laid out on sheets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

# The area that fits on both A4 and Letter, inside a home printer's margins and the cutting marks.
WIDTH_MM, HEIGHT_MM = 180, 252


@dataclass(frozen=True)
class Side:
    shape: str  # A macro in the game's `sides.html`.
    parts: dict[str, Any]  # Its arguments.


@dataclass(frozen=True)
class Pack:
    width_mm: int  # Of a card.
    height_mm: int
    cards: Sequence[tuple[Side, Side]]  # Each one's front and back.
    templates: Path  # The folder with the game's `sides.html` and `sides.css`.
    symbols: Path | None = None  # An SVG file whose parts the sides use by id.

    @property
    def columns(self) -> int:
        return WIDTH_MM // self.width_mm

    @property
    def rows(self) -> int:
        return HEIGHT_MM // self.height_mm

    def pages(self) -> Iterator[tuple[bool, list[Side]]]:
        """For each printed page: whether it is the back of a sheet, and the card sides on it."""
        on_a_sheet = self.columns * self.rows
        for first in range(0, len(self.cards), on_a_sheet):
            cards = self.cards[first : first + on_a_sheet]
            yield False, [front for front, _ in cards]
            yield True, [back for _, back in cards]


Packer: TypeAlias = Callable[[Any, Path | None], Pack]
"""Takes a game's deck, and the data folder that keeps the host's own pictures."""
