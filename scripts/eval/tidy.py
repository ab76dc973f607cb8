"""Measure what the book's tidying removes from real speech, and how many real words it harms.

    python -m scripts.eval.tidy [--data FOLDER] [--show]

The rules were tuned on the first 600 turns of the table talk and on the meetings EN2001a, EN2001e
and EN2003a. Only the rest is measured here. A word is harmed if it is removed or changed and
`tidy_labels.tsv` does not mark it. Printed tales have no disfluencies, so any change harms them.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from igroskaz.book.misheard import Spellings
from voice.text.disfluencies import find_disfluencies
from voice.text.words import folded_words, split_words

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
LABELS = Path(__file__).with_name("tidy_labels.tsv")
FIRST_HELD_OUT_LINE = 602
MEETINGS = ("EN2002a", "EN2002b", "EN2004a")
LINES_IN_A_TALE = 100  # Misheard names are looked for among this many lines.
KINDS = ("filler", "stutter", "false_start")


@dataclass(frozen=True)
class Line:
    source: str
    number: int
    text: str


def lines_of(source: str, path: Path, first: int = 2) -> Iterator[Line]:
    header, *rows = (row.split("\t") for row in path.read_text(encoding="utf-8").splitlines())
    column = header.index("text")
    return (Line(source, n, row[column]) for n, row in enumerate(rows, 2) if n >= first)


def labels() -> dict[tuple[str, int, int], str]:
    """The kind of each marked word, by its source, line and index."""
    rows = [row.split("\t") for row in LABELS.read_text().splitlines() if row[0] != "#"]
    return {
        (source, int(line), int(word) + n): kind
        for source, line, kind, word, count in rows[1:]
        for n in range(int(count))
    }


def measure(lines: list[Line], lang: str, *, show: bool) -> Counter[str]:
    marked, counts = labels(), Counter[str]()
    for start in range(0, len(lines), LINES_IN_A_TALE):
        tale = lines[start : start + LINES_IN_A_TALE]
        spellings = Spellings([line.text for line in tale], [], set(), lang)
        for line in tale:
            found = find_disfluencies(line.text, lang)
            mended = folded_words(spellings.mended(line.text, lambda title: False))
            for n, word in enumerate(split_words(line.text)):
                kind = marked.get((line.source, line.number, n), "real")
                gone = word.text != mended[n] or any(f.start <= word.start < f.end for f in found)
                counts.update([kind, f"{kind} gone"] if gone else [kind])
                if show and gone and kind == "real":
                    print(f"  {word.text}: {line.text[max(word.start - 40, 0) : word.end + 40]}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--show", action="store_true", help="print each harmed word")
    args = parser.parse_args()
    if not args.data.is_dir():
        parser.error(f"{args.data} is not a folder")
    ami, tales = args.data / "voices" / "ami", args.data / "mentions"
    sets = {
        ("Table talk", "en"): lines_of("talk", args.data / "talk" / "en.tsv", FIRST_HELD_OUT_LINE),
        ("Meetings", "en"): (
            line for name in MEETINGS for line in lines_of(name, ami / f"{name}_0-30s.turns.tsv")
        ),
        ("Printed tales", "en"): lines_of("tales", tales / "tales-en.tsv"),
        ("Printed tales", "ru"): lines_of("tales", tales / "tales-ru.tsv"),
        ("Recorded sentences", "ru"): (
            line
            for line in lines_of("clips", args.data / "voices" / "clips.tsv")
            if not line.text.isascii()
        ),
    }
    for (name, lang), lines in sets.items():
        counts = measure(list(lines), lang, show=args.show)
        gone = ", ".join(f"{kind} {counts[f'{kind} gone']} of {counts[kind]}" for kind in KINDS)
        print(f"{name}, {lang}: removed {gone}; harmed {counts['real gone']} of {counts['real']}")


if __name__ == "__main__":
    main()
