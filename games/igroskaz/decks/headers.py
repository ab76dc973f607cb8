"""What the headers, kinds and marks of a deck file mean, from `languages/`."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from games.titles import plain

FOLDER = Path(__file__).parent / "languages"
_ASIDE = re.compile(r"\([^()]*\)")  # As in "Interrupt (yes/no)".
_SIGNS = re.compile(r"[\W_]+")


@cache
def languages() -> tuple[dict[str, Any], ...]:
    files = sorted(FOLDER.glob("*.toml"))
    return tuple(tomllib.loads(path.read_text(encoding="utf-8")) for path in files)


def kind_of(word: str) -> str | None:
    """One of the five kinds, or "ending"."""
    return _look_up("kinds", word)[1]


def list_of(key: str) -> str | None:
    """Either "cards" or "endings"."""
    return _look_up("lists", key)[1]


def fields_of(headers: Sequence[str]) -> dict[str, int]:
    """Which of these headers holds each field that is there."""
    ranked = [(*_look_up("fields", header), index) for index, header in enumerate(headers)]
    fields: dict[str, int] = {}
    for _, field, index in sorted(ranked, key=lambda found: found[0]):
        if field:
            fields.setdefault(field, index)
    return fields


def is_yes(mark: str) -> bool | None:
    """None if it is neither yes nor no. A blank is no."""
    key = plain(mark).rstrip(".!\N{VARIATION SELECTOR-16}")
    if any(key in language["yes"] for language in languages()):
        return True
    return False if not mark or any(key in language["no"] for language in languages()) else None


def _look_up(table: str, word: str) -> tuple[int, str | None]:
    return _meanings(table).get(_key(word), (0, None))


@cache
def _meanings(table: str) -> dict[str, tuple[int, str]]:
    """Each word's place in its list, and its meaning."""
    return {
        _key(word): (rank, meaning)
        for language in languages()
        for meaning, words in language[table].items()
        for rank, word in enumerate(words)
    }


def _key(word: str) -> str:
    return _SIGNS.sub("", _ASIDE.sub("", plain(word)))
