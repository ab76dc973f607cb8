"""Fetching models from huggingface.co, once. Importing this module is cheap."""

import errno
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

WHISPER_SIZES = ("tiny", "base", "small")
DEFAULT_WHISPER = "small"  # `base` makes nearly twice the errors in Russian.
LIGHTER_WHISPER = "base"  # For a machine that cannot keep up, which may find that out offline.
WHISPER_FILES = ("config.json", "generation_config.json", "model.safetensors")
EMBEDDINGS_REPO = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EMBEDDINGS_FILES = (
    "config.json",
    "model.safetensors",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
)
# The matcher's fitted vectors, and every measured figure, belong to these commits of the models.
REVISIONS = {
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    EMBEDDINGS_REPO: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}


class ModelError(Exception):
    """A model cannot be had. The message is one line that names the cause."""


def fetch_all() -> None:
    """Download every default model that is not here yet."""
    fetch_whisper(DEFAULT_WHISPER)
    fetch_whisper(LIGHTER_WHISPER)
    fetch(EMBEDDINGS_REPO, EMBEDDINGS_FILES)


def fetch_whisper(size: str) -> Path:
    return fetch(whisper_repo(size), WHISPER_FILES)


def whisper_repo(size: str) -> str:
    if size not in WHISPER_SIZES:
        raise ModelError(f"no speech model is called {size!r}: choose {', '.join(WHISPER_SIZES)}")
    return f"openai/whisper-{size}"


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


def cache_dir() -> Path:
    """Where converted weights are kept. All of it can be made again, so it is safe to delete."""
    folder = Path(os.environ.get("IGROSKAZ_CACHE") or user_cache_path("igroskaz", appauthor=False))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ModelError(f"cannot make the cache folder {folder}: {error.strerror}") from error
    return folder


def _download(repo: str, files: Sequence[str]) -> Path:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It would report every retry.
    try:
        first = Path(hf_hub_download(repo, files[0], revision=REVISIONS.get(repo)))
        print(f"Fetching {repo}, only this once...", file=sys.stderr)
        for name in files[1:]:
            hf_hub_download(repo, name, revision=REVISIONS.get(repo))
    except Exception as error:  # The hub lets through whatever its HTTP clients raise.
        raise ModelError(f"cannot download {repo}: {_cause(error)}") from error
    return first.parents[files[0].count("/")]


def _cause(error: BaseException) -> str:
    from huggingface_hub import constants

    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES, errno.EROFS):
        return f"{error.strerror} in {constants.HF_HUB_CACHE}"
    for link in (error, error.__cause__):
        if status := getattr(getattr(link, "response", None), "status_code", None):
            return f"{constants.ENDPOINT} answered with error {status}; try again later"
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set, and the model is not in the cache"
    return f"no connection to {constants.ENDPOINT}; the first start needs the internet"
