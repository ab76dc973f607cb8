"""The data folder: a file for each room, the trash, the host's key, and a lock on it all."""

import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from igroskaz.refusal import Refusal
from igroskaz.storage import room_file

SUFFIX = ".sqlite"
TRASH_SECONDS = 30 * 24 * 3600
KEY_BYTES = 18
SCRATCH_PREFIX = ".igroskaz-scratch-"  # Of the folders in which files are prepared.
PRIVATE_FOLDER = 0o700  # The files hold every hand, so they are for their owner alone.


class RoomFiles:
    """A folder of rooms. All that belongs to a room is named by its code and a dot."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def codes(self) -> list[str]:
        """The latest saved first."""
        codes = (path.stem for path in self.path.glob(f"*{SUFFIX}"))
        return sorted(filter(is_code, codes), key=self.saved_at, reverse=True)

    def has(self, code: str) -> bool:
        return is_code(code) and self.file(code).exists()

    def file(self, code: str) -> Path:
        return self.path / f"{code}{SUFFIX}"

    def saved_at(self, code: str) -> float:
        """Unix time."""
        return max((time for time, _ in self.stamp(code)), default=0.0)

    def stamp(self, code: str) -> list[tuple[float, int]]:
        """The dates and sizes of a room's file and its journal. They change with its content."""
        file, found = self.file(code), []
        with suppress(OSError):
            found.append(file.stat())
            # Merely reading a room can leave an empty journal.
            found += [journal] if (journal := room_file.journal(file).stat()).st_size else []
        return [(each.st_mtime, each.st_size) for each in found]

    def erase(self, code: str) -> None:
        for path in self._parts(code):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def move(self, code: str, to: "RoomFiles") -> None:
        to.path.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        with suppress(Refusal):  # A damaged file's journal is moved beside it.
            room_file.absorb_journal(self.file(code))
        for path in self._parts(code):
            path.replace(to.path / path.name)

    def _parts(self, code: str) -> list[Path]:
        """With the room's own file last, so that an interrupted job can be done again."""
        return sorted(self.path.glob(f"{code}.*"), key=lambda path: path.suffix == SUFFIX)


class Folder:
    def __init__(self, path: Path) -> None:
        self.rooms = RoomFiles(path / "rooms")
        self.trash = RoomFiles(path / "trash")
        self.path = path
        self._lock = FileLock(path / "lock", blocking=False, thread_local=False)
        try:
            self.rooms.path.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise Refusal("folder_in_use", folder=path) from None
        except OSError as error:
            raise Refusal("folder_unusable", folder=path, reason=error.strerror) from None
        for left_by_a_kill in path.glob(f"{SCRATCH_PREFIX}*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)

    def codes(self) -> list[str]:
        return self.rooms.codes()

    def file(self, code: str) -> Path:
        return self.rooms.file(code)

    def host_key(self) -> str:
        """The same after a restart, so that an open table screen stays the host's."""
        file = self.path / "host-key"
        with suppress(OSError, ValueError):
            if len(key := file.read_text("ascii").strip()) >= KEY_BYTES:
                return key
        key = secrets.token_urlsafe(KEY_BYTES)
        with suppress(OSError):  # On a full disk the key lasts for this run.
            file.touch(mode=0o600)
            file.write_text(key, "ascii")
        return key

    def is_taken(self, code: str) -> bool:
        return self.rooms.has(code) or self.trash.has(code)

    def throw_away(self, code: str) -> None:
        self.rooms.move(code, self.trash)
        os.utime(self.trash.file(code))  # In the trash, a file's date is that of its deletion.

    def empty_old_trash(self) -> None:
        for code in self.trash.codes():
            if time.time() - self.trash.saved_at(code) > TRASH_SECONDS:
                self.trash.erase(code)

    def close(self) -> None:
        self._lock.release()


def is_code(code: str) -> bool:
    return code.isascii() and code.isalnum() and len(code) < 20
