"""A folder of rooms: the saved ones, or those in the trash."""

import shutil
from contextlib import suppress
from pathlib import Path

from igroskaz.refusal import Refusal
from igroskaz.storage import room_file

SUFFIX = ".sqlite"
PRIVATE_FOLDER = 0o700  # The files hold every hand, so they are for their owner alone.


class RoomsFolder:
    """All that belongs to a room is named by its code and a dot."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def codes(self) -> list[str]:
        """The latest saved first."""
        codes = (path.stem for path in self.path.glob(f"*{SUFFIX}"))
        return sorted(filter(_is_code, codes), key=self.saved_at, reverse=True)

    def has(self, code: str) -> bool:
        return _is_code(code) and self.file(code).exists()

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

    def move(self, code: str, to: "RoomsFolder") -> None:
        to.path.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        with suppress(Refusal):  # A damaged file's journal is moved beside it.
            room_file.absorb_journal(self.file(code))
        for path in self._parts(code):
            path.replace(to.path / path.name)

    def _parts(self, code: str) -> list[Path]:
        """With the room's own file last, so that an interrupted job can be done again."""
        return sorted(self.path.glob(f"{code}.*"), key=lambda path: path.suffix == SUFFIX)


def _is_code(code: str) -> bool:
    return code.isascii() and code.isalnum() and len(code) < 20
