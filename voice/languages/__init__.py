"""The data of each language, in a folder named by its code. It is the same for every game."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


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


def short_name(path: Path) -> str:
    return "/".join(path.parts[-2:])
