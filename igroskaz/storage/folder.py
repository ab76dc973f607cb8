"""The data folder: a file for each room, the trash, the host's key, and a lock on it all."""

import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from igroskaz.refusal import Refusal
from igroskaz.storage import summaries
from igroskaz.storage.rooms_folder import PRIVATE_FOLDER, RoomsFolder

TRASH_SECONDS = 30 * 24 * 3600
KEY_BYTES = 18
SCRATCH_PREFIX = ".igroskaz-scratch-"  # Of the folders in which files are prepared.


class Folder:
    def __init__(self, path: Path) -> None:
        self.rooms = RoomsFolder(path / "rooms")
        self.trash = RoomsFolder(path / "trash")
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
        summaries.forget(self.rooms, code)

    def restore(self, code: str) -> None:
        self.trash.move(code, self.rooms)
        summaries.forget(self.trash, code)

    def erase_deleted(self, code: str) -> None:
        self.trash.erase(code)
        summaries.forget(self.trash, code)

    def empty_old_trash(self) -> None:
        for code in self.trash.codes():
            if time.time() - self.trash.saved_at(code) > TRASH_SECONDS:
                self.erase_deleted(code)

    def close(self) -> None:
        self._lock.release()
