"""The arguments that several commands share."""

import argparse
import locale
import os
from pathlib import Path
from typing import Any

from games.titles import plain
from igroskaz.console import BadInput
from igroskaz.plugin_api.plugin import GamePlugin
from igroskaz.plugin_api.registry import default_plugin
from igroskaz.words import LANGUAGES
from voice.table import CardText, Table


def add_lang(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang", choices=LANGUAGES, default=system_language(), help="default: from the locale"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        metavar="NAME",
        help="tiny, base, small, or any Whisper by its hub name or folder; "
        "default: small, or base if the machine is slow",
    )


def add_table(parser: argparse.ArgumentParser) -> None:
    add_lang(parser)
    parser.add_argument("--cards", metavar='"A,B"', help="titles to listen for; default: the deck")
    default_plugin().deck_command.add_host_flags(parser)
    parser.add_argument("--players", metavar='"X,Y"', help="the names at the table")


def table_from(args: argparse.Namespace) -> Table:
    """The table that `add_table`'s arguments describe. An unknown title is a custom card."""
    plugin = default_plugin()
    cards = list(plugin.referee.cards(named_deck(plugin, args)))
    if args.cards is not None:
        deck = {plain(card.title): card for card in cards}
        wanted = {plain(title): title for title in _listed(args.cards)}
        if not wanted:
            raise BadInput("--cards names no card")
        cards = [deck.get(key, CardText(title)) for key, title in wanted.items()]
    players = tuple(_listed(args.players or ""))
    return Table(args.lang, players, tuple(cards), commands=plugin.commands(args.lang))


def named_deck(plugin: GamePlugin, args: argparse.Namespace, data_dir: Path | None = None) -> Any:
    """Every card of the deck that `args.deck` names, or else of the game's built-in one."""
    deck = plugin.deck_command.whole_deck(args, data_dir)
    return plugin.rules.deck(args.lang) if deck is None else deck


def system_language() -> str:
    """The user's language if the game speaks it, and else English."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    # Windows sets none of these, and calls its locales "Russian_Russia".
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    language = locale.normalize(name.split("_")[0].lower()).split("_")[0]
    return language if language in LANGUAGES else "en"


def _listed(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",") if item.strip()]
