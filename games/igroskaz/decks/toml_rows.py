"""The rows of a deck in TOML: plain, or with a title in each language as the built-in ones have."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from games.deck_source import DeckError
from games.igroskaz.decks.headers import fields_of, list_of
from games.igroskaz.decks.rows import ROWS, Row, quoted

_HEADING = re.compile(r"""^[ \t]*\[\[?[ \t"']*(\w+)[ \t"']*\]""", re.MULTILINE)
_ARRAY = re.compile(r"""^[ \t"']*(\w+)[ \t"']*=[ \t]*\[""", re.MULTILINE)
_FAULTY_LINE = re.compile(r"at line (\d+)")


def is_toml(text: str) -> bool:
    keys = (found[1] for pattern in (_HEADING, _ARRAY) for found in pattern.finditer(text))
    return any(map(list_of, keys))


def read_toml(text: str, lang: str) -> tuple[list[Row], list[str]]:
    """Its rows, each numbered by its first line, and the keys that mean nothing."""
    # Parsing is slow, so a file with too much in it is refused first.
    if len(_HEADING.findall(text)) > ROWS:
        raise DeckError("too_many_rows", most=ROWS)
    rows, ignored = [], []
    for key, value in _parse(text).items():
        if list_of(key) is None:
            ignored.append(key)
            continue
        entries = value if isinstance(value, list) else [value]
        if len(entries) > ROWS:
            raise DeckError("too_many_rows", most=ROWS)
        for line, entry in zip(_lines(text, key, entries), entries, strict=True):
            table = entry if isinstance(entry, dict) else {"title": entry}
            keys = list(table)
            used = {field: keys[index] for field, index in fields_of(keys).items()}
            ignored += [name for name in keys if name not in used.values()]
            fields = {field: _text(table[name], lang, line, name) for field, name in used.items()}
            if list_of(key) == "endings":
                fields.setdefault("kind", "ending")
            rows.append(Row(line, **fields))
    return sorted(rows, key=lambda row: row.number), ignored


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        found = _FAULTY_LINE.search(str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        raise DeckError("bad_toml", line, text=quoted(lines[line - 1])) from None


def _lines(text: str, key: str, entries: list[Any]) -> Iterator[int]:
    """Where each entry begins: at its heading, or in an array where its first value stands."""
    starts = [found.start() for found in _HEADING.finditer(text) if found[1] == key]
    if len(starts) != len(entries):
        starts, at = [], max(text.find(key), 0)
        for entry in entries:
            first = next(iter(entry.values()), "") if isinstance(entry, dict) else entry
            at = max(text.find(str(first), at + 1), at)
            starts.append(at)
    line, counted = 1, 0
    for start in starts:
        line, counted = line + text.count("\n", counted, start), start
        yield line


def _text(value: Any, lang: str, line: int, key: str) -> str:
    if isinstance(value, dict):
        value = value.get(lang, next(iter(value.values()), ""))
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise DeckError("bad_value", line, key=quoted(key))
    return ", ".join(map(str, items))
