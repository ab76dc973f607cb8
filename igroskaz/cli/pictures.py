"""A folder of pictures on the command line: `--pictures`, and `deck --game imaginarium`."""

import argparse
import sys
from pathlib import Path

from games.game import IllegalMove, Setup
from games.imaginarium.dealing import PLAYERS, pictures_needed, start
from games.imaginarium.deck import Deck, builtin
from igroskaz.cli.arguments import BadInput, print_json
from igroskaz.refusal import Refusal
from igroskaz.words import say


def own_deck(folder: Path, lang: str, data_dir: Path | None = None) -> Deck:
    """Says on standard error which files were skipped, and how many players it cannot seat."""
    from igroskaz.storage import album

    try:
        read = album.read(folder, data_dir)
    except Refusal as refusal:
        raise BadInput(refusal.message(lang)) from None
    found, notes = len(read.deck.pictures), [each.message(lang) for each in read.skipped]
    needs = {players: pictures_needed("classic", players) for players in PLAYERS}
    short = ", ".join(f"{players}: {count}" for players, count in needs.items() if count > found)
    if found < album.FEWEST:
        # Bad input is one line, and the skipped files may be its cause.
        values = {"folder": folder, "found": found, "needed": album.FEWEST, "needs": short}
        raise BadInput(" ".join([say(lang, "errors.pictures_too_few", **values), *notes]))
    if short:
        notes.append(say(lang, "console.pictures_short", found=found, needs=short))
    for note in notes:
        print(note, file=sys.stderr)
    return read.deck


def list_deck(args: argparse.Namespace) -> int:
    deck = builtin(args.lang) if args.deck is None else own_deck(Path(args.deck), args.lang)
    if args.players is not None:
        try:
            start(Setup(args.players), deck)
        except IllegalMove as illegal:
            raise BadInput(say(args.lang, f"errors.{illegal.code}", **illegal.details)) from None
    if args.json:
        print_json(
            {"cards": [{"id": p.id, "title": p.title, "dark": p.dark} for p in deck.pictures]}
        )
        return 0
    width = max(len(picture.id) for picture in deck.pictures)
    for picture in deck.pictures:
        print(f"{picture.id:{width}}  {picture.title}{' (dark)' if picture.dark else ''}")
    return 0
