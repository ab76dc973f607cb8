"""The built-in decks, and how a host's own cards join one of them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from games.igroskaz.cards import Card, Deck, Ending
from games.titles import plain

FOLDER = Path(__file__).parent
NAMES = ("fairy-tale", "detective", "science-fiction")


@cache
def builtin(lang: str, name: str = NAMES[0]) -> Deck:
    data = _data(name)
    cards = (
        Card(row["id"], row["title"][lang], row["kind"], row.get("interrupt", False))
        for row in data["cards"]
    )
    endings = (Ending(row["id"], row["text"][lang]) for row in data["endings"])
    return Deck(tuple(cards), tuple(endings))


@cache
def builtin_ids() -> dict[str, str]:
    """The id of every built-in story card, by its `plain` title in any language."""
    rows = (row for name in NAMES for row in _data(name)["cards"])
    return {plain(title): row["id"] for row in rows for title in row["title"].values()}


def whole(deck: Deck, lang: str) -> Deck:
    """With the built-in cards that it adds to. Where both have a card, the host's own stays."""
    if deck.adds_to is None:
        return deck
    base = builtin(lang, deck.adds_to)
    if not (deck.cards or deck.endings):
        return Deck(base.cards, base.endings, deck.name)
    ids = {card.id for card in deck.cards} | {ending.id for ending in deck.endings}
    titles = {plain(card.title) for card in deck.cards}
    texts = {plain(ending.text) for ending in deck.endings}
    cards = (c for c in base.cards if c.id not in ids and plain(c.title) not in titles)
    endings = (e for e in base.endings if e.id not in ids and plain(e.text) not in texts)
    return Deck((*cards, *deck.cards), (*endings, *deck.endings), deck.name)


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
