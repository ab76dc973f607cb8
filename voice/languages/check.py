"""Names what a language lacks, by comparing its files with those of a complete language."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from voice.languages import FOLDER, read_toml, short_name

REFERENCE = "en"


def missing(lang: str, games: Iterable[Callable[[str], Path | None]] = ()) -> list[str]:
    """One line for each absent file, key, lexicon or command. Raises `LanguageError` on bad TOML.

    Each of `games` gives a game's file of commands in a language.
    """
    lines = [*missing_speech(lang), *_missing_morphology(lang)]
    if concepts := sorted(_concepts(REFERENCE) - _concepts(lang)):
        lines.append(f"{lang}/lexicons has no lexicon for: {', '.join(concepts)}")
    for commands_in in games:
        if reference := commands_in(REFERENCE):
            lines.extend(_missing_commands(lang, commands_in(lang), reference))
    return lines


def missing_speech(lang: str) -> list[str]:
    path = FOLDER / lang / "speech.toml"
    if not path.is_file():
        return [f"{short_name(path)} is absent"]
    lacking = _keys(read_toml(FOLDER / REFERENCE / path.name), 2) - _keys(read_toml(path), 2)
    return [f"{short_name(path)} has no {key}" for key in sorted(lacking)]


def _missing_morphology(lang: str) -> Iterator[str]:
    path = FOLDER / lang / "morphology.toml"
    if not path.is_file():
        yield f"{short_name(path)} is absent"
    elif "dictionary" not in read_toml(path):
        yield f"{short_name(path)} has no dictionary"


def _concepts(lang: str) -> set[str]:
    files = (FOLDER / lang / "lexicons").glob("*.toml")
    return {
        lexicon.get("concept", title)
        for path in files
        for title, lexicon in read_toml(path).items()
    }


def _missing_commands(lang: str, path: Path | None, reference: Path) -> Iterator[str]:
    name = "/".join(lang if part == REFERENCE else part for part in reference.parts[-5:])
    if path is None:
        yield f"{name} is absent"
        return
    wanted, given = (
        _keys({"commands": data.get("commands", {})}, 2) | _keys(data.get("spotting", {}), 3)
        for data in (read_toml(reference), read_toml(path))
    )
    yield from (f"{name} has no {key}" for key in sorted(wanted - given))


def _keys(data: Mapping[str, Any], depth: int) -> set[str]:
    """The dotted keys of nested tables, down to this depth."""
    keys = set()
    for key, value in data.items():
        nested = depth > 1 and isinstance(value, dict)
        keys |= {f"{key}.{inner}" for inner in _keys(value, depth - 1)} if nested else {key}
    return keys
