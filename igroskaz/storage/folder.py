"""The data folder: a file for each room, and a lock against a second copy of the program."""

from pathlib import Path

from filelock import FileLock, Timeout

from igroskaz.refusal import Refusal
from igroskaz.storage.voices import Voices

SUFFIX = ".sqlite"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._rooms = path / "rooms"
        self._lock = FileLock(path / "lock", blocking=False, thread_local=False)
        try:
            # The files hold every hand, so they are for their owner alone.
            self._rooms.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise Refusal("folder_in_use", folder=path) from None
        except OSError as error:
            raise Refusal("folder_unusable", folder=path, reason=error.strerror) from None

    def codes(self) -> list[str]:
        return sorted(path.stem for path in self._rooms.glob(f"*{SUFFIX}"))

    def has(self, code: str) -> bool:
        return code.isascii() and code.isalnum() and len(code) < 20 and self.file(code).exists()

    def file(self, code: str) -> Path:
        return self._rooms / f"{code}{SUFFIX}"

    def saved_at(self, code: str) -> float:
        """Unix time."""
        return max(path.stat().st_mtime for path in self._files(code) if path.name[-4:] != "-shm")

    def delete(self, code: str) -> None:
        Voices(self.file(code)).erase_all()
        for path in self._files(code):
            path.unlink()

    def close(self) -> None:
        self._lock.release()

    def _files(self, code: str) -> list[Path]:
        return list(self._rooms.glob(f"{code}{SUFFIX}*"))
