"""A game's decks on the command line."""

import argparse
from pathlib import Path
from typing import Any

from igroskaz.console import BadInput
from igroskaz.words import say


class DeckCommand:
    """This one suits a game that has only its built-in deck. Every method may raise BadInput."""

    file_help = ""  # What FILE is in `igroskaz deck FILE`.

    def add_host_flags(self, parser: argparse.ArgumentParser) -> None:
        """The flags by which a host chooses this game's deck."""

    def add_deck_flags(self, parser: argparse.ArgumentParser) -> None:
        """More flags of `igroskaz deck`."""

    def host_deck(self, args: argparse.Namespace, data_dir: Path) -> Any:
        """The deck that the host's flags choose, or None for the built-in one."""
        return None

    def whole_deck(self, args: argparse.Namespace, data_dir: Path | None) -> Any:
        """Every card of the deck that `args.deck` names, or None for the built-in one."""
        if args.deck is not None:
            raise BadInput(say(args.lang, "errors.deck_not_for_game"))
        return None

    def show(self, args: argparse.Namespace) -> None:
        """Check the deck that `args.deck` names, and list its cards."""
        raise BadInput(say(args.lang, "printing.only_to_print"))
