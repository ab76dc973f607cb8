"""`igroskaz deck`: check, list or print a deck."""

import argparse
from pathlib import Path

from igroskaz.cli.arguments import add_json, add_lang
from igroskaz.plugin_api.registry import PLUGINS, default_plugin


def configure(parser: argparse.ArgumentParser) -> None:
    files = {name: plugin.deck_command.file_help for name, plugin in PLUGINS.items()}
    about = "; ".join(f"for {name}, {file}" for name, file in files.items() if file)
    parser.add_argument("deck", nargs="?", metavar="FILE", help=about)
    parser.add_argument("--game", choices=list(PLUGINS), default=default_plugin().name)
    for plugin in PLUGINS.values():
        plugin.deck_command.add_deck_flags(parser)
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
    PLUGINS[args.game].deck_command.show(args)
    return 0
