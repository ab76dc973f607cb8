"""Every word that a player reads, from the shared `languages/` folder and each game's own."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "languages"
LANGUAGES = tuple(sorted(path.name for path in FOLDER.iterdir() if path.is_dir()))
FALLBACK = "en"  # So that an unfinished language can still be told what it lacks.
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_folders = [FOLDER]


def add_folder(folder: Path) -> None:
    """Also read the files in `folder/LANG/`."""
    if folder not in _folders:
        _folders.append(folder)
        words.cache_clear()


def folders() -> tuple[Path, ...]:
    return tuple(_folders)


@cache
def words(lang: str) -> dict[str, Any]:
    """All the files of a language, as one tree."""
    tree: dict[str, Any] = {}
    for folder in _folders:
        for path in sorted((folder / lang).glob("*.toml")):
            _merge(tree, tomllib.loads(path.read_text(encoding="utf-8")))
    return tree


def say(lang: str, key: str, /, **values: object) -> str:
    """The text under a dotted key, with its `{placeholders}` filled in, or the key's last part."""
    text: Any = words(lang)
    for part in key.split("."):
        text = text.get(part) if isinstance(text, dict) else None
    if not isinstance(text, str):
        if lang != FALLBACK:
            return say(FALLBACK, key, **values)
        return key.rpartition(".")[2].replace("_", " ")
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


def _merge(tree: dict[str, Any], more: dict[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, dict):
            _merge(tree.setdefault(key, {}), value)
        else:
            tree[key] = value
