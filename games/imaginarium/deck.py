"""Pictures as the rules know them, and the built-in deck. The image files are in the plugin."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "decks"
NAMES = ("dreams",)


@dataclass(frozen=True)
class Picture:
    id: str  # Also names its image.
    title: str
    dark: bool = False  # Gloomy or frightening: left out of the children's game.
    description: str = ""  # For screen readers and bots.
    themes: tuple[str, ...] = ()  # What a player might associate with it.


@dataclass(frozen=True)
class Deck:
    pictures: tuple[Picture, ...]
    adds_to: str | None = None  # A built-in deck that is played along with these pictures.


@cache
def builtin(lang: str, name: str = NAMES[0]) -> Deck:
    files = sorted((FOLDER / name).glob("*.toml"))
    tables = (tomllib.loads(path.read_text(encoding="utf-8")) for path in files)
    pictures = (
        Picture(
            row["id"],
            row["title"][lang],
            row["dark"],
            row["description"][lang],
            tuple(row["themes"][lang]),
        )
        for table in tables
        for row in table["pictures"]
    )
    return Deck(tuple(pictures))
