"""Downloads one file of the hub, going on from where an earlier attempt stopped.

`huggingface_hub` resumes only within one run, and deletes what it has when that run ends.
"""

import hashlib
from http import HTTPStatus
from pathlib import Path

ATTEMPTS = 5  # In a row that bring no new bytes.
TIMEOUT_SECONDS = 60
CHUNK_BYTES = 256 * 1024


class DamagedDownload(Exception):
    """The whole file arrived, and it is not the one that was asked for."""


def partial_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def has_digest(path: Path, sha256: str) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


def download(url: str, path: Path, size: int, sha256: str | None) -> None:
    """The file gets its name only when it is whole."""
    import httpx2

    partial, failures = partial_file(path), 0
    path.parent.mkdir(parents=True, exist_ok=True)
    partial.touch()
    while (had := partial.stat().st_size) < size:
        try:
            _continue(url, partial, size)
        except httpx2.TransportError:
            if partial.stat().st_size <= had and failures + 1 == ATTEMPTS:
                raise
        failures = 0 if partial.stat().st_size > had else failures + 1
        if failures == ATTEMPTS:
            raise DamagedDownload(path.name)
    if partial.stat().st_size != size or (sha256 and not has_digest(partial, sha256)):
        partial.unlink()
        raise DamagedDownload(path.name)
    partial.replace(path)


def _continue(url: str, partial: Path, size: int) -> None:
    from huggingface_hub import get_session
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
    from tqdm import tqdm

    had = partial.stat().st_size
    headers = build_hf_headers() | {"accept-encoding": "identity"}
    if had:
        headers["range"] = f"bytes={had}-"
    with get_session().stream(
        "GET", url, headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True
    ) as response:
        response.raise_for_status()
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            had = 0
        # With `disable=None` the bar shows only in a terminal.
        bar = tqdm(total=size, initial=had, unit="B", unit_scale=True, leave=False, disable=None)
        with bar, partial.open("ab" if had else "wb") as file:
            for chunk in response.iter_bytes(CHUNK_BYTES):
                bar.update(file.write(chunk))
