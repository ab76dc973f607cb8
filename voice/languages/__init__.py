"""The data of each language, in a folder named by its code. It is the same for every game."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

FOLDER = Path(__file__).parent
_KINDS = {
    str: "text",
    list: "a list of texts",
    dict: "a table",
    bool: "true or false",
    int: "a number",
}

Value = TypeVar("Value")


class LanguageError(ValueError):
    """A language's data is absent or malformed. The message names the file and the cause."""


@cache
def codes() -> tuple[str, ...]:
    return tuple(sorted({path.parent.name for path in FOLDER.glob("*/*.toml")}))


def folder_of(code: str) -> Path:
    if code not in codes():
        raise LanguageError(f"Speech in {code!r} is not understood, only in: {', '.join(codes())}")
    return FOLDER / code


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except OSError as error:
        raise LanguageError(f"{short_name(path)}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise LanguageError(f"{short_name(path)}: {error}") from error


def value_of(table: dict[str, Any], key: str, default: Value) -> Value:
    """The value under a key, which must be of the default's type. A list must hold texts."""
    value: Value = table.get(key, default)
    items = value if isinstance(value, list) else ()
    if type(value) is not type(default) or not all(isinstance(item, str) for item in items):
        raise LanguageError(f"{key} must be {_KINDS[type(default)]}")
    return value


def texts_of(table: dict[str, Any], key: str) -> dict[str, str]:
    """The table of texts under a key."""
    inner: dict[str, Any] = value_of(table, key, {})
    return {name: value_of(inner, name, "") for name in inner}


def tables_of(table: dict[str, Any], key: str) -> dict[str, dict[str, Any]]:
    """The table of tables under a key."""
    inner: dict[str, Any] = value_of(table, key, {})
    return {name: value_of(inner, name, {}) for name in inner}


def short_name(path: Path) -> str:
    return "/".join(path.parts[-2:])
