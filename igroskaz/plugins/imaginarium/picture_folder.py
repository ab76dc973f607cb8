"""The host's own pictures: a folder is read into a deck, and copies are kept for the screens.

A copy is named by the hash of its source, so saved games find it whatever becomes of the folder.
"""

import os
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b, file_digest
from pathlib import Path, PurePath
from tempfile import NamedTemporaryFile

from games.imaginarium.deck import Deck, Picture
from igroskaz.plugins.imaginarium import photo
from igroskaz.refusal import Refusal

SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".heic", ".heif"}
DARK_FOLDER = "dark"
MOST_PICTURES = 500
TITLE_CHARACTERS = 60
NAME_BYTES = 12
THREADS = 4


@dataclass(frozen=True)
class FolderContents:
    deck: Deck
    skipped: tuple[Refusal, ...]  # One for each skipped file, naming it.


def copy_of(data_dir: Path, picture: str) -> Path:
    return data_dir / "pictures" / f"{picture}.jpg"


def copies_for(deck: Deck, data_dir: Path) -> list[Path]:
    """The stored files of a chosen deck, which lists only the host's own pictures."""
    return [copy_of(data_dir, picture.id) for picture in deck.pictures]


def read(folder: Path, data_dir: Path | None = None) -> FolderContents:
    """With no data folder the pictures are only checked."""
    paths = _listed(folder)
    pictures: dict[str, Picture] = {}
    skipped: list[Refusal] = []
    # Pillow warns of sizes and odd tags that `photo` deals with.
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(THREADS) as pool:
        while paths and len(pictures) < MOST_PICTURES:
            batch, paths = (
                paths[: MOST_PICTURES - len(pictures)],
                paths[MOST_PICTURES - len(pictures) :],
            )
            taken = pool.map(lambda path: store(path, data_dir), batch)
            for path, id in zip(batch, taken, strict=True):
                name = printable(path.relative_to(folder).as_posix())
                if isinstance(id, photo.Unusable):
                    skipped.append(Refusal(f"picture_{id.code}", file=name))
                elif id in pictures:
                    skipped.append(Refusal("picture_twice", file=name))
                else:
                    pictures[id] = Picture(id, title_of(path), dark=path.parent != folder)
    if paths:
        skipped.append(Refusal("pictures_left_over", most=MOST_PICTURES, count=len(paths)))
    return FolderContents(Deck(tuple(pictures.values())), tuple(skipped))


def _listed(folder: Path) -> list[Path]:
    """The files, with the dark ones first, so that a picture in both folders counts as dark."""
    try:
        paths = sorted(folder.iterdir())
        darks = [path for path in paths if path.name.lower() == DARK_FOLDER and path.is_dir()]
        dark = [path for each in darks for path in sorted(each.iterdir())]
    except OSError as error:
        raise Refusal("pictures_unreadable", folder=folder, reason=error.strerror) from None
    return [path for path in (*dark, *paths) if path not in darks and path.name[0] != "."]


def store(path: Path, data_dir: Path | None) -> str | photo.Unusable:
    """Store a copy of the picture and return its id, or return why it cannot be used."""
    try:
        if path.suffix.lower() not in SUFFIXES or not path.is_file():
            return photo.Unusable("other_kind")
        with path.open("rb") as file:
            id = file_digest(file, lambda: blake2b(digest_size=NAME_BYTES)).hexdigest()
        if data_dir and copy_of(data_dir, id).exists():
            return id
        card = photo.prepare(path)
    except OSError:
        return photo.Unusable("broken")
    except photo.Unusable as unusable:
        return unusable
    if data_dir:
        _keep(card, copy_of(data_dir, id))
    return id


def _keep(card: bytes, path: Path) -> None:
    """Write atomically, since an existing copy is never checked or written again."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(card)
            file.flush()
            os.fsync(file.fileno())
        # Windows refuses while another thread puts a second copy of the picture in place.
        with suppress(PermissionError):
            Path(file.name).replace(path)
    except OSError as error:
        raise Refusal("folder_unusable", folder=path.parent, reason=error.strerror) from None


def title_of(file: PurePath) -> str:
    return printable(file.stem)[:TITLE_CHARACTERS]


def printable(name: str) -> str:
    """A file's name may hold line breaks, and bytes that are in no encoding."""
    return "".join(char if char.isprintable() else "?" for char in name)
