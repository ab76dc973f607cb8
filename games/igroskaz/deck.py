"""The built-in decks."""

import tomllib
from functools import cache
from pathlib import Path

from games.igroskaz.cards import Card, Deck, Ending

FOLDER = Path(__file__).parent / "decks"


@cache
def builtin(lang: str, name: str = "fairy-tale") -> Deck:
    data = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    cards = (
        Card(row["id"], row["title"][lang], row["kind"], row.get("interrupt", False))
        for row in data["cards"]
    )
    endings = (Ending(row["id"], row["text"][lang]) for row in data["endings"])
    return Deck(tuple(cards), tuple(endings))
