"""`igroskaz deck --print`: a deck as cards to print."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from igroskaz import catalogue
from igroskaz.cli.arguments import BadInput
from igroskaz.plugins.igroskaz.deck_files import SHELF, chosen_deck
from igroskaz.plugins.imaginarium.deck_command import read_folder
from igroskaz.printing.page import as_html
from igroskaz.words import say


def write(args: argparse.Namespace) -> int:
    target: Path = args.print
    if args.json or args.players is not None:
        raise BadInput(say(args.lang, "printing.alone"))
    if target.suffix.lower() not in (".html", ".htm"):
        # `--print my-deck.csv` is an easy slip, and would write over the deck.
        raise BadInput(say(args.lang, "printing.not_html", file=target))
    with TemporaryDirectory() as copies:
        pack = catalogue.PACKERS[args.game](_deck(args, Path(copies)), Path(copies))
    try:
        target.write_text(as_html(pack, args.game, args.lang), encoding="utf-8")
    except OSError as error:
        why = say(args.lang, "printing.cannot_write", file=target, reason=error.strerror)
        raise BadInput(why) from None
    print(say(args.lang, "printing.saved", file=target), file=sys.stderr)
    return 0


def _deck(args: argparse.Namespace, copies: Path) -> Any:
    """However few its cards: they may be meant to join a box."""
    if args.game == "igroskaz":
        return SHELF.whole(chosen_deck(args), args.lang)
    if args.deck is None:
        return catalogue.GAMES[args.game].deck(args.lang)
    if args.game != "imaginarium":
        raise BadInput(say(args.lang, "errors.deck_not_for_game"))
    read = read_folder(Path(args.deck), args.lang, copies)
    if not read.deck.pictures:
        raise BadInput(say(args.lang, "printing.no_pictures", folder=args.deck))
    for skipped in read.skipped:
        print(skipped.message(args.lang), file=sys.stderr)
    return read.deck
