"""A folder of pictures on the command line: `--pictures`, and `deck --game imaginarium`."""

import argparse
import sys
from pathlib import Path

from games.imaginarium.dealing import PLAYERS, pictures_needed
from games.imaginarium.deck import Deck, builtin
from games.imaginarium.deck_source import ImaginariumDecks
from igroskaz.console import BadInput, print_json
from igroskaz.plugin_api.deck_command import DeckCommand
from igroskaz.plugins.imaginarium import picture_folder
from igroskaz.refusal import Refusal
from igroskaz.words import say

SKIPPED_IN_AN_ERROR = 3


class PictureDeckCommand(DeckCommand):
    file_help = "a folder of pictures"

    def add_host_flags(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--pictures", type=Path, metavar="DIR", help="your own, for Imaginarium"
        )

    def host_deck(self, args: argparse.Namespace, data_dir: Path) -> Deck | None:
        return own_deck(args.pictures, args.lang, data_dir) if args.pictures else None

    def whole_deck(self, args: argparse.Namespace, data_dir: Path | None) -> Deck | None:
        """The folder's pictures, however few, since they may be printed to join a boxed game."""
        if args.deck is None:
            return None
        read = read_folder(Path(args.deck), args.lang, data_dir)
        if not read.deck.pictures:
            raise BadInput(say(args.lang, "printing.no_pictures", folder=args.deck))
        for skipped in read.skipped:
            print(skipped.message(args.lang), file=sys.stderr)
        return read.deck

    def show(self, args: argparse.Namespace) -> None:
        list_deck(args)


def read_folder(folder: Path, lang: str, data_dir: Path | None) -> picture_folder.FolderContents:
    try:
        return picture_folder.read(folder, data_dir)
    except Refusal as refusal:
        raise BadInput(refusal.message(lang)) from None


def own_deck(folder: Path, lang: str, data_dir: Path | None = None, players: int = 2) -> Deck:
    """Says on standard error which files were skipped, and which tables it is too small for."""
    read = read_folder(folder, lang, data_dir)
    found, notes = len(read.deck.pictures), [each.message(lang) for each in read.skipped]
    needs = {each: pictures_needed("classic", each) for each in PLAYERS}
    short = ", ".join(
        say(lang, "console.pictures_for", count=count, players=each)
        for each, count in needs.items()
        if count > found
    )
    shortage = [say(lang, "console.pictures_short", found=found, needs=short)] if short else []
    if found < needs[players]:
        # Bad input is one line, and the skipped files may be its cause.
        too_few = say(lang, "errors.pictures_too_few", folder=folder, needed=needs[players])
        more = ["…"] if len(notes) > SKIPPED_IN_AN_ERROR else []
        raise BadInput(" ".join([too_few, *shortage, *notes[:SKIPPED_IN_AN_ERROR], *more]))
    for note in (*notes, *shortage):
        print(note, file=sys.stderr)
    return read.deck


def list_deck(args: argparse.Namespace) -> None:
    lang, players = args.lang, PLAYERS[0] if args.players is None else args.players
    if players not in PLAYERS:
        raise BadInput(say(lang, "errors.bad_player_count", min=PLAYERS[0], max=PLAYERS[-1]))
    deck = builtin(lang) if args.deck is None else own_deck(Path(args.deck), lang, None, players)
    if args.json:
        print_json(ImaginariumDecks().listing(deck))
        return
    width, dark = max(len(each.id) for each in deck.pictures), say(lang, "console.pictures_dark")
    for each in deck.pictures:
        print(f"{each.id:{width}}  {each.title}{f' ({dark})' if each.dark else ''}")
