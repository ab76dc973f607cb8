"""`igroskaz models`: download the models, or carry them to a machine with no access to the hub."""

import argparse
import sys
from pathlib import Path

from igroskaz.cli.arguments import add_lang
from igroskaz.words import say
from models import collection, hub


def configure(parser: argparse.ArgumentParser) -> None:
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--to", type=Path, metavar="DIR", help="also copy them into this folder")
    way.add_argument(
        "--from", type=Path, metavar="DIR", dest="source", help="take them from this folder"
    )
    add_lang(parser)


def run(args: argparse.Namespace) -> int:
    if args.source:
        collection.load_from(args.source)
    else:
        collection.fetch_everything()
    if args.to:
        collection.copy_to(args.to, hub.needed())
    lacking = hub.missing(hub.needed())
    key = "lacking" if lacking else "copied" if args.to else "ready"
    said = say(args.lang, f"console.models.{key}", names=", ".join(lacking), folder=args.to)
    print(said, file=sys.stderr)
    return 1 if lacking else 0
