"""`igroskaz deck`: check, list or print a deck."""

import argparse
import sys
from pathlib import Path

from games.igroskaz.cards import KINDS, Deck
from games.igroskaz.deck_source import players_served
from games.igroskaz.rules.seats import PLAYERS
from igroskaz.cli.arguments import BadInput, add_json, add_lang, print_json
from igroskaz.plugins.igroskaz.deck_files import (
    DECK_HELP,
    SHELF,
    add_adding,
    chosen_deck,
    too_small,
)
from igroskaz.plugins.imaginarium import deck_command
from igroskaz.words import say

GAMES = ("igroskaz", "imaginarium", "novosely")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deck",
        nargs="?",
        metavar="FILE",
        help=f"{DECK_HELP}; for Imaginarium, a folder of pictures",
    )
    parser.add_argument("--game", choices=GAMES, default=GAMES[0])
    add_adding(parser)
    parser.add_argument("--players", type=int, metavar="N", help="fail unless it serves so many")
    add_lang(parser)
    add_json(parser)
    parser.add_argument(
        "--print", type=Path, metavar="FILE.html", help="write it as cards to print"
    )


def run(args: argparse.Namespace) -> int:
    if args.print:
        from igroskaz.cli import deck_print  # Listing a deck needs none of its slow imports.

        return deck_print.write(args)
    if args.game == "novosely":
        raise BadInput(say(args.lang, "printing.only_to_print"))
    if args.game == "imaginarium":
        return deck_command.list_deck(args)
    if args.players is not None and args.players not in PLAYERS:
        raise BadInput(say(args.lang, "errors.bad_player_count", min=PLAYERS[0], max=PLAYERS[-1]))
    deck = SHELF.whole(chosen_deck(args), args.lang)
    if args.players and (shortage := too_small(deck, args.players, args.lang)):
        raise BadInput(f"{args.deck}: {shortage}")
    if args.json:
        print_json(SHELF.listing(deck))
    else:
        _print(deck, args.lang)
    if deck.name:
        print(_size(deck, args.lang), file=sys.stderr)
    return 0


def _print(deck: Deck, lang: str) -> None:
    kinds = {kind: say(lang, f"igroskaz.kinds.{kind}") for kind in KINDS}
    ending, interrupt = say(lang, "console.deck.ending"), say(lang, "console.deck.interrupt")
    width = max(map(len, [*kinds.values(), ending]))
    for card in deck.cards:
        mark = f" ({interrupt})" if card.interrupt else ""
        words = f": {', '.join(card.words)}" if card.words else ""
        print(f"{kinds[card.kind]:{width}} {card.title}{mark}{words}")
    for each in deck.endings:
        print(f"{ending:{width}} {each.text}")


def _size(deck: Deck, lang: str) -> str:
    if shortage := too_small(deck, PLAYERS[0], lang):
        return f"{shortage} {say(lang, 'console.deck.add_hint')}"
    size = {"cards": len(deck.cards), "endings": len(deck.endings)}
    return say(lang, "console.deck.serves", players=players_served(deck), **size)
