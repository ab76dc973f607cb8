"""A deck as it goes to paper: two-sided cards, laid out on sheets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

# What is left of both A4 and Letter, inside a home printer's margins and the cutting marks.
WIDTH_MM, HEIGHT_MM = 180, 252


@dataclass(frozen=True)
class Side:
    shape: str  # A macro in `sides.html`.
    parts: dict[str, Any]  # Its arguments.


@dataclass(frozen=True)
class Pack:
    width_mm: int  # Of a card.
    height_mm: int
    cards: Sequence[tuple[Side, Side]]  # Each one's front and back.
    symbols: Path | None = None  # A drawing whose parts the sides name.
    back: Path | None = None  # A drawing that the back of every card shares.

    @property
    def columns(self) -> int:
        return WIDTH_MM // self.width_mm

    @property
    def rows(self) -> int:
        return HEIGHT_MM // self.height_mm

    def pages(self) -> Iterator[tuple[bool, list[Side]]]:
        """Whether it is the back of a sheet, and its sides. A back is read from right to left."""
        on_a_sheet = self.columns * self.rows
        for first in range(0, len(self.cards), on_a_sheet):
            cards = self.cards[first : first + on_a_sheet]
            yield False, [front for front, _ in cards]
            yield True, [back for _, back in cards]


Packer: TypeAlias = Callable[[Any, Path | None], Pack]
"""Takes a game's deck, and the data folder that keeps the host's own pictures."""
