"""Measures the reading of everyday wordings, and the false moves that it makes on real talk."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.embeddings.embedder import Embedder
from scripts.eval.matcher import DATA, print_row
from scripts.eval.tsv import read_rows
from voice.commands.reader import CommandReader
from voice.reading import Command
from voice.table import CardText, Table

WORDINGS = Path(__file__).with_name("intent_wordings.tsv")
PLAYERS = {"en": ("Lena", "Peter"), "ru": ("Лена", "Петя")}
REAL_SETS = [
    ("talk/en", "en"),
    ("mentions/tales-en", "en"),
    ("mentions/tales-ru", "ru"),
    ("voices/clips", "en"),
    ("voices/clips", "ru"),
    ("speech/clips", "en"),
    ("speech/clips", "ru"),
]


def reader_of(lang: str) -> CommandReader:
    cards = tuple(CardText(card.title) for card in builtin(lang).cards)
    return CommandReader(Table(lang, PLAYERS[lang], cards, commands=PLUGIN.commands(lang)))


def verdict(commands: Sequence[Command], label: str) -> str:
    """A label is a command and then any of its values, such as "applaud 2"."""
    first = min(commands, key=lambda command: command.doubtful, default=None)
    if first is None:
        return "missed"
    name, *values = label.split()
    if first.command == name and set(values) <= set(map(str, first.public_fields().values())):
        return "asked" if first.doubtful else "right"
    return "missed" if first.doubtful else "wrong"


def real_lines(data: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Each set's name, language and lines. None of them is a command of the game."""
    for name, lang in REAL_SETS:
        rows = read_rows(data / f"{name}.tsv")
        lines = [row["text"] for row in rows if row.get("lang", lang) == lang]
        yield f"{name} {lang}", lang, lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, default=DATA, help="holds talk/, mentions/ and voices/"
    )
    parser.add_argument("--templates", action="store_true", help="the templates alone: no model")
    args = parser.parse_args()
    embedder = None if args.templates else Embedder.load()
    readers = {lang: reader_of(lang) for lang in PLAYERS}
    errors = []
    totals: dict[str, Counter[str]] = {}
    for row in read_rows(WORDINGS):
        commands = readers[row["lang"]].read(row["text"], embedder=embedder).commands
        result = verdict(commands, row["label"])
        totals.setdefault(f"{row['part']} {row['lang']}", Counter())[result] += 1
        if result != "right" and row["part"] == "tuning":
            errors.append(f"{result} {row['label']}: {row['text']}")
    for name, counts in totals.items():
        shares = (
            f"{each} {counts[each] / counts.total():.0%}" for each in ("right", "asked", "wrong")
        )
        print_row(f"{name} ({counts.total()})", list(shares))
    for name, lang, lines in real_lines(args.data) if args.data.is_dir() else ():
        read = [(line, readers[lang].read(line, embedder=embedder).commands) for line in lines]
        moved = [line for line, commands in read if not all(each.doubtful for each in commands)]
        asked = sum(bool(commands) for _, commands in read) - len(moved)
        print_row(name, [f"lines {len(lines)}", f"moves {len(moved)}", f"asked {asked}"])
        errors += [f"false move: {line}" for line in moved]
    print(*errors, sep="\n")


if __name__ == "__main__":
    main()
