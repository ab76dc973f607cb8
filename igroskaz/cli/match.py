"""`igroskaz match`: the mentions and the command in each line of standard input."""

import argparse
import codecs
import io
import sys
from collections.abc import Iterator
from dataclasses import asdict

from igroskaz.cli.arguments import add_json, add_table, table_from
from igroskaz.console import print_json
from voice.matching.thresholds import NORMAL
from voice.reading import Command, Match


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)
    add_json(parser)
    parser.add_argument(
        "--keywords", action="store_true", help="use the lexicons alone, and load no model"
    )


def run(args: argparse.Namespace) -> int:
    from models.embeddings.embedder import Embedder
    from voice.commands.reader import CommandReader
    from voice.matching.matcher import Matcher

    table = table_from(args)
    embedder = None if args.keywords else Embedder.load()
    reader = CommandReader(table)
    matcher = Matcher(table.lang, table.cards, embedder)
    for text in _lines():
        reading = reader.read(text, embedder=embedder)
        matches = matcher.match(reading.narration, table.players)
        mentions = [match for match in matches if match.score >= NORMAL]
        command = next((each for each in reading.commands if not each.doubtful), None)
        if args.json:
            print_json(
                {
                    "text": text,
                    "mentions": [asdict(mention) for mention in mentions],
                    "command": command.public_fields() if command else None,
                }
            )
        else:
            print(_describe(mentions, command), flush=True)
    return 0


def _lines() -> Iterator[str]:
    """Standard input as UTF-8 whatever the locale, or as the UTF-16 that Windows tools write."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        start = stream.buffer.peek(2)[:2] if isinstance(stream.buffer, io.BufferedReader) else b""
        wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream.reconfigure(
            encoding="utf-16" if wide else "utf-8-sig", errors="replace", newline="\n"
        )
    for line in stream or ():
        yield line.rstrip("\r\n")


def _describe(mentions: list[Match], command: Command | None) -> str:
    parts = [f"{match.card} ({match.words}, {match.score:.2f})" for match in mentions]
    if command:
        fields = " ".join(
            str(value) for value in command.public_fields().values() if value is not None
        )
        parts.insert(0, f"[{fields}]")
    return "; ".join(parts) or "-"
