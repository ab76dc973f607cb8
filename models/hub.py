"""Fetching models from huggingface.co, once. Importing this module is cheap.

They are kept in Hugging Face's own cache, so a model that another program fetched is used as it is.
"""

import errno
import json
import logging
import os
import re
import sys
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from platformdirs import user_cache_path

from models.download import DamagedDownload, download, partial_file

WHISPER_SIZES = ("tiny", "base", "small")
WHISPER_NAME = re.compile(r"(tiny|base|small|medium)(\.en)?|large(-v\d)?(-turbo)?")
HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
DEFAULT_WHISPER = "small"  # `base` makes nearly twice the errors in Russian.
LIGHTER_WHISPER = "base"  # For a machine that cannot keep up, which may find that out offline.
WEIGHTS = "model.safetensors"
SHARD_INDEX = f"{WEIGHTS}.index.json"
WHISPER_FILES = ("config.json", "generation_config.json", WEIGHTS)
EMBEDDINGS_REPO = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EMBEDDINGS_FILES = (
    "config.json",
    WEIGHTS,
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
)
FROM_A_FOLDER = "load the models from a folder with “igroskaz models --from DIR”"
MEGABYTE = 10**6


class Pin(NamedTuple):
    """The matcher's fitted vectors, and every measured figure, belong to this commit of a model."""

    revision: str
    files: Sequence[str]
    weights_bytes: int
    weights_sha256: str


PINS = {
    "openai/whisper-tiny": Pin(
        "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        WHISPER_FILES,
        151_061_672,
        "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
    ),
    "openai/whisper-base": Pin(
        "e37978b90ca9030d5170a5c07aadb050351a65bb",
        WHISPER_FILES,
        290_403_936,
        "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    ),
    "openai/whisper-small": Pin(
        "973afd24965f72e36ca33b3055d56a652f456b4d",
        WHISPER_FILES,
        966_995_080,
        "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
    ),
    EMBEDDINGS_REPO: Pin(
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        EMBEDDINGS_FILES,
        470_641_600,
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    ),
}
REVISIONS = {repo: pin.revision for repo, pin in PINS.items()}


class ModelError(Exception):
    """A model cannot be had. The message is one line that names the cause."""


def needed(model: str | None = None) -> list[str]:
    """The pinned models that a party uses with this choice of Whisper, the most urgent first."""
    if model is None:
        return [whisper_repo(DEFAULT_WHISPER), EMBEDDINGS_REPO, whisper_repo(LIGHTER_WHISPER)]
    return [*([whisper_repo(model)] if model in WHISPER_SIZES else []), EMBEDDINGS_REPO]


def missing(repos: Iterable[str]) -> list[str]:
    return [repo for repo in repos if not cached(repo, PINS[repo].files)]


def fetch_all(model: str | None = None) -> None:
    """Download those of the `needed` models that are not here yet."""
    for repo in needed(model):
        fetch(repo, PINS[repo].files)


def progress(repos: Iterable[str]) -> tuple[int, int]:
    """The bytes of these models' weights that are here, and their whole size."""
    done = total = 0
    for repo in repos:
        weights = snapshot(repo, PINS[repo].revision) / WEIGHTS
        total += PINS[repo].weights_bytes
        done += _size(partial_file(weights)) or _size(weights)
    return done, total


def fetch_whisper(model: str) -> Path:
    """The folder of a checkpoint that is given by its size, its name on the hub, or its folder."""
    if not WHISPER_NAME.fullmatch(model) and Path(model).is_dir():
        return Path(model).resolve()
    repo = whisper_repo(model)
    if repo in PINS:
        return fetch(repo, WHISPER_FILES)
    if index := cached(repo, [SHARD_INDEX]):
        return fetch(repo, ["config.json", *_shards(index)])
    if folder := cached(repo, ["config.json", WEIGHTS]):
        return folder
    folder = _download(
        repo, [*WHISPER_FILES, SHARD_INDEX], optional=[*WHISPER_FILES[1:], SHARD_INDEX]
    )
    if (folder / SHARD_INDEX).exists():
        return fetch(repo, _shards(folder))
    if not (folder / WEIGHTS).exists():
        raise ModelError(f"{repo} has no {WEIGHTS}: it must be in the format of transformers")
    return folder


def whisper_repo(model: str) -> str:
    if WHISPER_NAME.fullmatch(model):
        return f"openai/whisper-{model}"
    if not HUB_NAME.fullmatch(model):
        raise ModelError(
            f"no speech model is called {model!r}: choose {', '.join(WHISPER_SIZES)}, "
            "a name on the hub such as openai/whisper-large-v3-turbo, or a folder"
        )
    return model


def fetch(repo: str, files: Sequence[str]) -> Path:
    """The folder that holds these files of a model. The network is touched only if one is missing.

    The folder is named after the model's revision.
    """
    return cached(repo, files) or _download(repo, files)


def cached(repo: str, files: Sequence[str]) -> Path | None:
    """That folder, if all the files are here already."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(repo, name, revision=REVISIONS.get(repo)) for name in files]
    if all(isinstance(path, str) for path in found):
        return Path(str(found[0])).parents[files[0].count("/")]
    return None


def snapshot(repo: str, revision: str) -> Path:
    """Where the cache keeps, or would keep, a revision's files."""
    return _repo_folder(repo) / "snapshots" / revision


def cache_dir() -> Path:
    """Where converted weights are kept. All of it can be made again, so it is safe to delete."""
    folder = Path(os.environ.get("IGROSKAZ_CACHE") or user_cache_path("igroskaz", appauthor=False))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ModelError(f"cannot make the cache folder {folder}: {error.strerror}") from error
    return folder


def _download(repo: str, files: Sequence[str], optional: Sequence[str] = ()) -> Path:
    from filelock import FileLock

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It would report every retry.
    try:
        _repo_folder(repo).mkdir(parents=True, exist_ok=True)
        with FileLock(_repo_folder(repo) / "igroskaz.lock"):
            return cached(repo, files) or _download_missing(repo, files, optional)
    except Exception as error:  # The hub lets through whatever its HTTP clients raise.
        raise ModelError(f"cannot download {repo}: {_cause(error)}") from error


def _download_missing(repo: str, files: Sequence[str], optional: Sequence[str]) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    revision, found = REVISIONS.get(repo), {}
    for name in files:
        try:
            found[name] = get_hf_file_metadata(hf_hub_url(repo, name, revision=revision))
        except HfHubHTTPError as error:  # A mirror's 404 lacks the hub's own error code.
            if name not in optional or error.response.status_code != HTTPStatus.NOT_FOUND:
                raise
        revision = revision or found[name].commit_hash
    if not re.fullmatch("[0-9a-f]{40}", revision or ""):
        raise DamagedDownload(files[0])
    folder = snapshot(repo, str(revision))
    wanted = {name: about for name, about in found.items() if not (folder / name).exists()}
    size = sum((about.size or 0) - _size(partial_file(folder / n)) for n, about in wanted.items())
    print(f"Fetching {repo}, only this once: {size / MEGABYTE:,.0f} MB...", file=sys.stderr)
    if repo not in PINS:
        (_repo_folder(repo) / "refs").mkdir(exist_ok=True)
        (_repo_folder(repo) / "refs" / "main").write_text(folder.name, encoding="ascii")
    for name, about in wanted.items():
        # The tag of a large file is its SHA-256.
        digest = about.etag if re.fullmatch("[0-9a-f]{64}", about.etag or "") else None
        download(hf_hub_url(repo, name, revision=revision), folder / name, about.size or 0, digest)
    return folder


def _shards(folder: Path) -> list[str]:
    try:
        names = sorted(set(json.loads((folder / SHARD_INDEX).read_bytes())["weight_map"].values()))
        if names and all(re.fullmatch(r"\w[\w.-]*", name) for name in names):
            return names
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise ModelError(f"{folder / SHARD_INDEX} does not list the model's files")


def _repo_folder(repo: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE) / f"models--{repo.replace('/', '--')}"


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _cause(error: BaseException) -> str:
    from huggingface_hub import constants

    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES, errno.EROFS):
        return f"{error.strerror} in {constants.HF_HUB_CACHE}"
    if isinstance(error, DamagedDownload):
        return f"{error} arrived damaged; try again"
    for link in (error, error.__cause__):
        if status := getattr(getattr(link, "response", None), "status_code", None):
            cure = "try again later" if status >= 429 else "check the name"
            return f"{constants.ENDPOINT} answered with error {status}; {cure}, or {FROM_A_FOLDER}"
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set, and the model is not in the cache"
    if proxy := _proxy(constants.ENDPOINT):
        return f"no connection to {constants.ENDPOINT} through the proxy {proxy}"
    return f"no connection to {constants.ENDPOINT}; connect to the internet, or {FROM_A_FOLDER}"


def _proxy(endpoint: str) -> str | None:
    """The proxy in use, without its password."""
    proxies, parts = getproxies(), urlsplit(endpoint)
    if proxy_bypass(parts.hostname or ""):
        return None
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    return proxy and re.sub(r"(?<=//).*@|^[^/]*@", "", proxy)
