"""The recorded phrases of one room: a folder of MP3 files beside its log."""

from contextlib import suppress
from hashlib import blake2b
from pathlib import Path


class Voices:
    def __init__(self, log: Path) -> None:
        self._folder = log.with_suffix(".voices")

    def keep(self, game: int, key: str, mp3: bytes) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._file(game, key).write_bytes(mp3)

    def read(self, game: int, key: str) -> bytes:
        """Empty for a phrase that was not recorded."""
        try:
            return self._file(game, key).read_bytes()
        except OSError:
            return b""

    def append(self, game: int, key: str, *, to: str) -> None:
        """Move a phrase's sound to the end of another's. Bare MP3 frames can be joined."""
        if sound := self.read(game, key):
            with suppress(OSError), self._file(game, to).open("ab") as file:
                file.write(sound)
                self.erase(game, key)

    def erase(self, game: int, key: str) -> None:
        # The event is already stored, so this must not fail. No book plays a leftover file.
        with suppress(OSError):
            self._file(game, key).unlink()

    def _file(self, game: int, key: str) -> Path:
        return self._folder / f"{game}-{blake2b(key.encode(), digest_size=8).hexdigest()}.mp3"
