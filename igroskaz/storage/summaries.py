"""A cache of what lists show of each room, so that a list need not open every file."""

import json
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from igroskaz.storage.rooms_folder import PRIVATE_FOLDER, RoomsFolder

_lock = threading.Lock()


def summaries(
    files: RoomsFolder, kind: str, codes: Iterable[str], summarise: Callable[[Path], Any]
) -> dict[str, Any]:
    """By code. A summary is JSON, and is made again when its file has changed or it was None."""
    cache = _folder(files) / f"{files.path.name}-{kind}.json"
    with _lock:
        stored = _load(cache)
        known, found = dict(stored), {}
        for code in codes:
            stamp = str(files.stamp(code))
            if known.get(code, [None])[0] == stamp:
                found[code] = known[code][1]
            elif (summary := summarise(files.file(code))) is not None:
                known[code], found[code] = [stamp, summary], summary
        if known != stored:
            _store(cache, known)
    return found


def forget(files: RoomsFolder, code: str) -> None:
    """A deleted room leaves no names behind."""
    with _lock:
        for cache in _folder(files).glob(f"{files.path.name}-*.json"):
            known = _load(cache)
            if known.pop(code, None):
                _store(cache, known)


def _folder(files: RoomsFolder) -> Path:
    return files.path.with_name("cache")


def _load(cache: Path) -> dict[str, list[Any]]:
    try:
        return {
            code: [stamp, said] for code, (stamp, said) in json.loads(cache.read_bytes()).items()
        }
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _store(cache: Path, known: dict[str, list[Any]]) -> None:
    with suppress(OSError):  # Without the cache, lists are only slower.
        cache.parent.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        cache.write_text(json.dumps(known), "ascii")
