"""All the models at once: fetching them, and carrying them to another machine in a folder."""

import shutil
import sys
from pathlib import Path

from models import hub
from models.download import has_digest, partial_file
from models.hub import PINS, WEIGHTS, ModelError
from models.speakers import weights as voice_weights


def fetch_everything() -> None:
    hub.fetch_all()
    try:
        voice_weights.fetch()
    except ModelError as error:  # A game can be played without telling voices apart.
        print(f"igroskaz: {error}", file=sys.stderr)


def copy_to(folder: Path, repos: list[str]) -> None:
    """Write each model into a subfolder of its name. What is not here yet is downloaded first."""
    for repo in repos:
        source = hub.fetch(repo, PINS[repo].files)
        _copy(repo, source, folder / repo.partition("/")[2])
    if voices := voice_weights.cached():
        _copy_file(voices, folder / voices.name)


def load_from(folder: Path) -> list[str]:
    """Copy every pinned model under this folder into the cache, and say which they were.

    A model is known by its weights, so files saved from a mirror do as well as `copy_to`'s.
    """
    if not folder.is_dir():
        raise ModelError(f"there is no folder {folder}")
    by_size, loaded = {pin.weights_bytes: repo for repo, pin in PINS.items()}, []
    for weights in sorted(path for path in folder.rglob(WEIGHTS) if path.is_file()):
        repo = by_size.get(weights.stat().st_size)
        if repo is None or repo in loaded:
            continue
        if not has_digest(weights, PINS[repo].weights_sha256):
            raise ModelError(f"{weights} is damaged, or is not the weights of {repo}")
        _copy(repo, weights.parent, hub.snapshot(repo, PINS[repo].revision))
        loaded.append(repo)
    for voices in folder.rglob(voice_weights.FILE):
        if has_digest(voices, voice_weights.SHA256):
            _copy_file(voices, hub.cache_dir() / voices.name)
    if not loaded:
        raise ModelError(f"{folder} holds no whole {WEIGHTS} of {', '.join(hub.needed())}")
    return loaded


def _copy(repo: str, source: Path, target: Path) -> None:
    if lacking := [name for name in PINS[repo].files if not (source / name).is_file()]:
        raise ModelError(f"{source} lacks {', '.join(lacking)} of {repo}")
    for name in PINS[repo].files:
        _copy_file(source / name, target / name)


def _copy_file(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, partial_file(target))
        partial_file(target).replace(target)
    except OSError as error:
        raise ModelError(f"cannot copy {source} to {target}: {error.strerror or error}") from error
