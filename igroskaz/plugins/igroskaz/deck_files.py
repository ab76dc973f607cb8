"""The deck that a command line names: a file, or a built-in deck."""

import argparse
import sys
from functools import partial
from pathlib import Path

from games.deck_source import FILE_BYTES, DeckError
from games.game import IllegalMove
from games.igroskaz.cards import Deck
from games.igroskaz.deck_source import IgroskazDecks
from igroskaz.console import BadInput
from igroskaz.words import say

DECKS = IgroskazDecks()


def chosen_deck(args: argparse.Namespace) -> Deck:
    """The deck that the flags choose. Its built-in cards are named by `adds_to`, not listed."""
    name, default = args.deck, DECKS.names[0]
    if name is None or (name.lower() in DECKS.names and not Path(name).is_file()):
        if args.add:
            raise BadInput(say(args.lang, "console.deck.add_alone"))
        return DECKS.choose((name or default).lower(), None)
    return DECKS.choose(default if args.add else None, _read(name, args.lang))


def playable_deck(args: argparse.Namespace) -> Deck:
    """The chosen deck, unless no table at all could play with it."""
    deck = chosen_deck(args)
    if shortage := too_small(DECKS.whole(deck, args.lang), 0, args.lang):
        raise BadInput(f"{args.deck}: {shortage} {say(args.lang, 'console.deck.add_hint')}")
    return deck


def too_small(deck: Deck, players: int, lang: str) -> str | None:
    """What a whole deck lacks for so many players, in words."""
    try:
        DECKS.check(deck, players)
    except IllegalMove as illegal:
        return say(lang, f"errors.{illegal.code}", **illegal.details)
    return None


def _read(name: str, lang: str) -> Deck:
    path = Path(name)
    try:
        with path.open("rb") as file:
            reading = DECKS.read(file.read(FILE_BYTES + 1), path.name, lang)
    except FileNotFoundError:
        cause = say(lang, "console.deck.missing", choices=", ".join(DECKS.names))
    except OSError as error:
        key = "folder" if path.is_dir() else "unreadable"
        cause = say(lang, f"console.deck.{key}", reason=error.strerror)
    except DeckError as error:
        cause = " ".join(error.sentences(partial(say, lang)))
    else:
        if reading.ignored:
            note = say(lang, "console.deck.ignored", names=", ".join(reading.ignored))
            print(f"{name}: {note}", file=sys.stderr)
        return reading.deck
    raise BadInput(f"{name}: {cause}")
