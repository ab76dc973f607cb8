"""`igroskaz deck`: list a deck."""

import argparse

from games.igroskaz.deck import builtin
from igroskaz.cli.arguments import add_json, add_lang, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=["igroskaz"], default="igroskaz")
    add_lang(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    deck = builtin(args.lang)
    if args.json:
        cards = [
            {"id": card.id, "title": card.title, "kind": card.kind, "interrupt": card.interrupt}
            for card in deck.cards
        ]
        endings = [{"id": ending.id, "text": ending.text} for ending in deck.endings]
        print_json({"cards": cards, "endings": endings})
        return 0
    for card in deck.cards:
        print(f"{card.kind:10}{card.title}{' (interrupt)' if card.interrupt else ''}")
    for ending in deck.endings:
        print(f"{'ending':10}{ending.text}")
    return 0
