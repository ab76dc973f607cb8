"""Finds what a language lacks, by comparing its data with the English data."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from igroskaz import words
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.refusal import malformed
from voice.languages import check

MODEL = "en"
NAMED_AT_ONCE = 8


def require(lang: str) -> None:
    """Refuse a language that could fail in the middle of a game."""
    if lacking := missing(lang):
        more = ["…"] if len(lacking) > NAMED_AT_ONCE else []
        named = ", ".join([*lacking[:NAMED_AT_ONCE], *more])
        raise malformed("language_incomplete", lang=lang, missing=named)


@cache
def missing(lang: str) -> tuple[str, ...]:
    """Files, keys of words, and decks."""
    if lang == MODEL:
        return ()
    files = [name for folder in words.folders() for name in _missing_files(folder, lang)]
    keys = sorted(set(_keys(words.words(MODEL))) - set(_keys(words.words(lang))))
    of_voice = check.missing(lang, [plugin.commands for plugin in PLUGINS.values()])
    return (*files, *of_voice, *_missing_decks(lang), *keys)


def _missing_files(folder: Path, lang: str) -> Iterator[str]:
    """In subfolders only: the files of words may be divided in any way."""
    for model in sorted((folder / MODEL).glob("*/**/*.toml")):
        wanted = folder / lang / model.relative_to(folder / MODEL)
        if not wanted.is_file():
            yield wanted.relative_to(folder.parents[1]).as_posix()


def _missing_decks(lang: str) -> Iterator[str]:
    for name, plugin in PLUGINS.items():
        try:
            plugin.rules.deck(lang)
        except KeyError:
            yield f"games/{name}/decks"
            continue
        if source := plugin.decks:
            for deck in source.names:
                try:
                    source.whole(source.choose(deck, None), lang)
                except KeyError:
                    yield f"games/{name}/decks/{deck}"


def _keys(tree: Any, key: str = "") -> Iterator[str]:
    # Languages have different plural forms, so a table of them counts as one text.
    if not isinstance(tree, dict) or "other" in tree:
        yield key
        return
    for name, branch in tree.items():
        yield from _keys(branch, f"{key}.{name}" if key else name)
