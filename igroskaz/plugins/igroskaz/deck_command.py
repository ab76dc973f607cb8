"""Igroskaz's decks on the command line: `--deck`, `--add` and `igroskaz deck`."""

import argparse
import sys
from pathlib import Path

from games.igroskaz.cards import KINDS, Deck
from games.igroskaz.deck_source import players_served
from games.igroskaz.rules.seats import PLAYERS
from igroskaz.console import BadInput, print_json
from igroskaz.plugin_api.deck_command import DeckCommand
from igroskaz.plugins.igroskaz.deck_files import DECKS, chosen_deck, playable_deck, too_small
from igroskaz.words import say


class StoryDeckCommand(DeckCommand):
    file_help = f"a workbook, a CSV or TOML file, or one of: {', '.join(DECKS.names)}"

    def add_host_flags(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--deck", metavar="FILE", help=self.file_help)
        self.add_deck_flags(parser)

    def add_deck_flags(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--add", action="store_true", help="add the file's cards to the built-in deck"
        )

    def host_deck(self, args: argparse.Namespace, data_dir: Path) -> Deck:
        return playable_deck(args)

    def whole_deck(self, args: argparse.Namespace, data_dir: Path | None) -> Deck:
        return DECKS.whole(chosen_deck(args), args.lang)

    def show(self, args: argparse.Namespace) -> None:
        if args.players is not None and args.players not in PLAYERS:
            raise BadInput(
                say(args.lang, "errors.bad_player_count", min=PLAYERS[0], max=PLAYERS[-1])
            )
        deck = DECKS.whole(chosen_deck(args), args.lang)
        if args.players and (shortage := too_small(deck, args.players, args.lang)):
            raise BadInput(f"{args.deck}: {shortage}")
        if args.json:
            print_json(DECKS.listing(deck))
        else:
            _print(deck, args.lang)
        if deck.name:
            print(_size(deck, args.lang), file=sys.stderr)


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
