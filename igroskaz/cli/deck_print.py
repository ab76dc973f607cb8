"""`igroskaz deck --print`: a deck as cards to print."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from igroskaz.cli.arguments import named_deck
from igroskaz.console import BadInput
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.printing.page import as_html
from igroskaz.words import say


def write(args: argparse.Namespace) -> int:
    target: Path = args.print
    if args.json or args.players is not None:
        raise BadInput(say(args.lang, "printing.alone"))
    if target.suffix.lower() not in (".html", ".htm"):
        # `--print my-deck.csv` is an easy slip, and would write over the deck.
        raise BadInput(say(args.lang, "printing.not_html", file=target))
    plugin = PLUGINS[args.game]
    if plugin.packer is None:
        raise BadInput(say(args.lang, "errors.nothing_to_print"))
    with TemporaryDirectory() as copies:
        pack = plugin.packer(named_deck(plugin, args, Path(copies)), Path(copies))
    try:
        target.write_text(as_html(pack, args.game, args.lang), encoding="utf-8")
    except OSError as error:
        why = say(args.lang, "printing.cannot_write", file=target, reason=error.strerror)
        raise BadInput(why) from None
    print(say(args.lang, "printing.saved", file=target), file=sys.stderr)
    return 0
