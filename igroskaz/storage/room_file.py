"""One room's SQLite file. Everything here waits for the disk, so the server calls it in threads."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from igroskaz.refusal import Refusal
from igroskaz.storage.history import UNREADABLE, Row

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"IGRO")
MOST_EVENTS = 1_000_000  # A larger number is damage: it would take a week of talk.
SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE events (
        number INTEGER PRIMARY KEY,
        game INTEGER NOT NULL,
        saved REAL NOT NULL,
        receipt TEXT,
        steps TEXT NOT NULL,
        news TEXT NOT NULL,
        whole INTEGER NOT NULL,
        record BLOB NOT NULL,
        checksum INTEGER NOT NULL
    );
"""
COLUMNS = {
    1: "number, game, saved, receipt, steps, news, 1, record, NULL",
    2: "number, game, saved, receipt, steps, news, whole, record, checksum",
}
INSERT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
# An acknowledged action must outlive a flat battery. On macOS only `fullfsync` ensures that.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
JOURNAL_PAGES = 32  # The journal is copied into the file whenever it has grown this long.


@dataclass(frozen=True)
class Contents:
    format: int
    rows: list[Row]  # Without the damaged ones.
    damaged: bool


def read(path: Path) -> Contents:
    """Changes nothing on the disk and needs no free space. Every row is checked."""
    # A file with no journal beside it is whole. Opened any other way, it would be given one.
    mode = "mode=ro" if journal(path).exists() else "immutable=1"
    version, rows = FORMAT, list[Row]()
    try:
        with closing(sqlite3.connect(uri(path.absolute(), mode), uri=True)) as db:
            db.text_factory = lambda text: text.decode(errors="replace")
            version = _format_of(db, path)
            sound = True
            for values in db.execute(f"SELECT {COLUMNS[version]} FROM events ORDER BY number"):
                row = _checked(values, version)
                sound = sound and row is not None and row.number == len(rows) + 1
                rows += [row] if row else []
            sound = sound and db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except (sqlite3.Error, MemoryError, *UNREADABLE) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY")):
            raise Refusal(
                "cannot_read", HTTPStatus.FAILED_DEPENDENCY, file=path.name, reason=error
            ) from error
        sound = False
    return Contents(version, rows, damaged=not (sound and rows))


def write(path: Path, rows: Sequence[Row]) -> None:
    """Replace the whole file. A kill at any moment leaves either the old file or the new one."""
    draft = path.with_name(f"{path.name}-new")
    with _writing():
        try:
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as db:
                db.executescript(f"PRAGMA journal_mode = MEMORY; {DURABLE} BEGIN; {SCHEMA}")
                db.executemany(INSERT, map(_with_checksum, rows))
                db.commit()
            # A journal of the old file must never be applied to the new one.
            absorb_journal(path)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def absorb_journal(path: Path) -> None:
    """Make the file whole on its own, after a process that wrote it was killed."""
    if journal(path).exists():
        with _writing():
            _checkpoint_and_close(_connect(path))
            journal(path).unlink(missing_ok=True)


class Appender:
    """Adds rows to a file. It may be used from any thread, but from one at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None

    def append(self, rows: Sequence[Row]) -> None:
        """All of them are stored, or none."""
        with _writing():
            self._db = self._db or _connect(self._path)
            with self._db:
                # A commit that reported a failure may still have reached the disk.
                self._db.execute("DELETE FROM events WHERE number >= ?", [rows[0].number])
                self._db.executemany(INSERT, map(_with_checksum, rows))

    def close(self) -> None:
        """Leaves the file whole on its own. The next `append` opens it again."""
        db, self._db = self._db, None
        if db:
            with suppress(sqlite3.Error):  # On a full disk the journal stays, and nothing is lost.
                _checkpoint_and_close(db)


def journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def uri(path: PurePath, query: str) -> str:
    """SQLite refuses a server's name as a URI's authority, so a share goes into the URI's path."""
    spelled = path.as_posix()
    rooted = spelled if spelled.startswith("/") else f"/{spelled}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}?{query}"


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application == APPLICATION_ID and version > FORMAT:
        raise Refusal("saved_by_newer", file=path.name)
    # In an imported file, a view or a trigger could run any query.
    kinds = {kind for (kind,) in db.execute("SELECT type FROM sqlite_master")}
    if application != APPLICATION_ID or not kinds <= {"table", "index"}:
        raise ValueError("not a saved game")
    return int(version)


def _checked(values: tuple[Any, ...], version: int) -> Row | None:
    *fields, checksum = values
    row = Row(*fields)
    try:
        kinds = (int, int, float, str | None, str, str, int, bytes)
        if not all(map(isinstance, row, kinds)) or not 0 < row.number <= MOST_EVENTS:
            return None
        if version > 1:
            return row if checksum == _with_checksum(row)[-1] else None
        # Format 1 has no checksums, so only damage to the structure can be found.
        named = all(isinstance(e["key"], str) for e in json.loads(row.news))
        return row if named else None
    except UNREADABLE:
        return None


def _with_checksum(row: Row) -> tuple[Any, ...]:
    head = f"{row.number} {row.game} {row.saved!r} {row.receipt} {int(row.whole)}"
    text = f"{head} {row.steps} {row.news}".encode()
    return (*row, zlib.crc32(row.record, zlib.crc32(text)))


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(uri(path.absolute(), "mode=rw"), uri=True, check_same_thread=False)
    try:
        db.executescript(
            f"{DURABLE} PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = {JOURNAL_PAGES};"
        )
    except sqlite3.Error:
        db.close()
        raise
    return db


def _checkpoint_and_close(db: sqlite3.Connection) -> None:
    with closing(db):
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise sqlite3.OperationalError("another program is using the file")


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise cannot_save(error) from error


def cannot_save(error: Exception) -> Refusal:
    reason = getattr(error, "strerror", None) or error
    return Refusal("cannot_save", HTTPStatus.FAILED_DEPENDENCY, reason=reason)
