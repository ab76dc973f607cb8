"""The three dice, and the 27 houses that they describe."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

DICE = {
    "walls": ("brick", "logs", "stone"),
    "roof": ("red", "blue", "yellow"),
    "detail": ("chimney", "ladder", "flowers"),
}
# A house's id is its features, as in "logs-red-ladder".
FEATURES = {
    "-".join(faces): dict(zip(DICE, faces, strict=True)) for faces in product(*DICE.values())
}
RESCUE = "rescue"  # The card marked "?".
COLUMNS = 7
RESCUE_PLACE = COLUMNS + 3  # Row 2, column 4.


@dataclass(frozen=True)
class Deck:
    """It is the same in every language."""

    houses: tuple[str, ...] = tuple(FEATURES)


def matching(faces: Mapping[str, str]) -> list[str]:
    """The houses that a roll describes, wherever they are."""
    return [house for house, features in FEATURES.items() if faces.items() <= features.items()]
