"""Igroskaz's decks for the lobby: the built-in ones, and those read from a file."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from games.deck_source import FILE_BYTES, DeckError, Reading
from games.game import Json
from games.igroskaz.cards import Deck
from games.igroskaz.decks.builtin_decks import NAMES, whole
from games.igroskaz.decks.csv_rows import read_table
from games.igroskaz.decks.file_text import decode
from games.igroskaz.decks.rows import Row, deck_of, quoted
from games.igroskaz.decks.toml_rows import is_toml, read_toml
from games.igroskaz.decks.workbook_rows import is_workbook, read_workbook
from games.igroskaz.rules import seats

IGNORED_NAMED = 10


class IgroskazDecks:
    names: tuple[str, ...] = NAMES

    def read(self, content: bytes, file_name: str, lang: str) -> Reading[Deck]:
        if len(content) > FILE_BYTES:
            raise DeckError("too_large", most=FILE_BYTES // 2**20)
        file = PurePath(file_name)
        rows, ignored = _rows(content, file, lang)
        names = dict.fromkeys(filter(None, map(quoted, ignored)))
        return Reading(deck_of(rows, quoted(file.stem) or "?"), tuple(names)[:IGNORED_NAMED])

    def choose(self, builtin: str | None, own: Deck | None) -> Deck:
        return replace(own or Deck((), ()), adds_to=builtin)

    def whole(self, chosen: Deck, lang: str) -> Deck:
        return whole(chosen, lang)

    def summary(self, chosen: Deck, lang: str) -> Json:
        deck = whole(chosen, lang)
        return {
            "name": chosen.name or None,
            "builtin": chosen.adds_to,
            "cards": len(deck.cards),
            "endings": len(deck.endings),
            "players": players_served(deck),
        }

    def listing(self, deck: Deck) -> Json:
        return {
            "cards": [
                {"id": card.id, "title": card.title, "kind": card.kind, "interrupt": card.interrupt}
                | ({"words": list(card.words)} if card.words else {})
                for card in deck.cards
            ],
            "endings": [{"id": ending.id, "text": ending.text} for ending in deck.endings],
        }

    def check(self, deck: Deck, players: int) -> None:
        seats.check_deck(deck, max(players, seats.PLAYERS[0]))


def _rows(content: bytes, file: PurePath, lang: str) -> tuple[Iterable[Row | DeckError], list[str]]:
    if is_workbook(content):
        return read_workbook(content)
    text = decode(content)
    if is_toml(text) or file.suffix.lower() == ".toml":
        return read_toml(text, lang)
    return read_table(text)


def players_served(deck: Deck) -> int:
    """The largest table that can be dealt from it, or 0."""
    return max((count for count in seats.PLAYERS if seats.is_enough(deck, count)), default=0)
