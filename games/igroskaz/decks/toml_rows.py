"""The rows of a deck in TOML: plain, or with a title in each language as the built-in ones have."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from games.deck_source import DeckError
from games.igroskaz.decks.headers import fields_of, list_of
from games.igroskaz.decks.rows import ROWS, Row, quoted

MOST_KEY_PARTS = 16  # `tomllib` takes time and memory by the square of a dotted key's length.
MOST_KEYS = 40 * ROWS  # Each takes it about a kilobyte.

_HEADING = re.compile(r"""^[ \t]*\[\[?[ \t"']*(\w+)[ \t"']*\]""", re.MULTILINE)
_ARRAY = re.compile(r"""^[ \t"']*(\w+)[ \t"']*=[ \t]*\[""", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MOST_KEY_PARTS}}}")
_FAULTY_LINE = re.compile(r"at line (\d+)")


def is_toml(text: str) -> bool:
    keys = (found[1] for pattern in (_HEADING, _ARRAY) for found in pattern.finditer(text))
    return any(map(list_of, keys))


def read_toml(text: str, lang: str) -> tuple[list[Row | DeckError], list[str]]:
    """Its rows, each numbered by its first line, or their mistakes; and the unused keys."""
    _check_size(text)
    parsed = _parse(text)
    lists = {k: v if isinstance(v, list) else [v] for k, v in parsed.items() if list_of(k)}
    if sum(map(len, lists.values())) > ROWS:
        raise DeckError("too_many_rows", most=ROWS)
    rows: list[tuple[int, Row | DeckError]] = []
    ignored = [key for key in parsed if key not in lists]
    headings: dict[str, list[int]] = defaultdict(list)
    for found in _HEADING.finditer(text):
        headings[found[1]].append(found.start())
    for key, entries in lists.items():
        for line, entry in zip(_lines(text, key, entries, headings[key]), entries, strict=True):
            table = entry if isinstance(entry, dict) else {"title": entry}
            keys = list(table)
            used = {field: keys[index] for field, index in fields_of(keys).items()}
            ignored += [name for name in keys if name not in used.values()]
            try:
                fields = {field: _text(table[k], lang, line, k) for field, k in used.items()}
            except DeckError as mistake:
                rows.append((line, mistake))
                continue
            if list_of(key) == "endings":
                fields.setdefault("kind", "ending")
            rows.append((line, Row(line, **fields)))
    return [row for _, row in sorted(rows, key=lambda found: found[0])], ignored


def _check_size(text: str) -> None:
    """Refuse, before parsing, a file that would take the parser much time or memory."""
    syntax = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if deep := _DEEP_KEY.search(syntax):
        raise DeckError("deep_key", syntax.count("\n", 0, deep.start()) + 1, most=MOST_KEY_PARTS)
    if len(_HEADING.findall(syntax)) > ROWS or sum(map(syntax.count, ".=[{")) > MOST_KEYS:
        raise DeckError("too_many_rows", most=ROWS)


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        found = _FAULTY_LINE.search(str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        raise DeckError("bad_toml", line, text=quoted(lines[line - 1])) from None


def _lines(text: str, key: str, entries: list[Any], starts: list[int]) -> Iterator[int]:
    """Where each entry begins: at its heading, or in an array where its first value stands."""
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
