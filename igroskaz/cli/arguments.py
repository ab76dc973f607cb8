"""The arguments and output that several commands share."""

import argparse
import json
import locale
import os

from games.igroskaz.decks.builtin_decks import plain
from igroskaz.plugins.igroskaz.deck_files import SHELF, add_deck, chosen_deck
from igroskaz.words import LANGUAGES
from voice.events import CardText, Table


class BadInput(Exception):
    """Something that the user gave cannot be used. The message is one line that names the cause."""


def add_lang(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang", choices=LANGUAGES, default=system_language(), help="default: from the locale"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_table(parser: argparse.ArgumentParser) -> None:
    add_lang(parser)
    parser.add_argument("--cards", metavar='"A,B"', help="titles to listen for; default: the deck")
    add_deck(parser)
    parser.add_argument("--players", metavar='"X,Y"', help="the names at the table")


def table_from(args: argparse.Namespace) -> Table:
    """The table that `add_table`'s arguments describe. An unknown title is a custom card."""
    whole = SHELF.whole(chosen_deck(args), args.lang)
    cards = [CardText(card.title, card.words) for card in whole.cards]
    if args.cards is not None:
        deck = {plain(card.title): card for card in cards}
        wanted = {plain(title): title for title in _listed(args.cards)}
        if not wanted:
            raise BadInput("--cards names no card")
        cards = [deck.get(key, CardText(title)) for key, title in wanted.items()]
    return Table(args.lang, tuple(_listed(args.players or "")), tuple(cards))


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def system_language() -> str:
    """The user's language if the game speaks it, and else English."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    # Windows sets none of these, and calls its locales "Russian_Russia".
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    language = locale.normalize(name.split("_")[0].lower()).split("_")[0]
    return language if language in LANGUAGES else "en"


def _listed(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",") if item.strip()]
