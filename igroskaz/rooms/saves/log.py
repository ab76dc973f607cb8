"""One room's log: its events in order, each with the whole record after it.

Since nothing is replayed to open it, a later change to a rule or a deck cannot break it.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from pathlib import Path

from games.game import Json
from igroskaz.refusal import Refusal
from igroskaz.rooms.record import Record
from igroskaz.rooms.saves import codec
from igroskaz.rooms.saves.migrations import NewerShape
from igroskaz.rooms.transaction import Step, Transaction

FORMAT = 1
# An undo is on offer in every view of the table, and needs the record before the latest move.
RECENT_RECORDS = 3
APPLICATION_ID = int.from_bytes(b"IGRO")
SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    BEGIN;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE events (
        number INTEGER PRIMARY KEY,  -- From 1, with no gaps.
        game INTEGER NOT NULL,       -- The game that it is about: mostly the latest one begun.
        saved REAL NOT NULL,         -- Unix time.
        receipt TEXT UNIQUE,         -- Of the tap that caused it.
        steps TEXT NOT NULL,         -- JSON: the actions that the game took.
        news TEXT NOT NULL,          -- JSON: what they added to the chronicle.
        record BLOB NOT NULL         -- JSON, deflated: the room afterwards, deck and all.
    );
    CREATE INDEX events_by_game ON events (game);
    COMMIT;
"""


class Log:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._recent: dict[int, Record] = {}  # By their events, with the latest used last.
        with self._writing() if create else self._reading():
            if not create:
                self._check()
            self._db = sqlite3.connect(path, isolation_level=None)
            # An acknowledged action must outlive a flat battery as well as a crash.
            self._db.execute("PRAGMA synchronous = FULL")
            if create:
                self._db.executescript(SCHEMA)
            self.length: int = self._db.execute("SELECT max(number) FROM events").fetchone()[0] or 0

    def append(self, transaction: Transaction) -> None:
        row = (
            transaction.number,
            transaction.earlier_game or transaction.record.games_begun,
            time.time(),
            transaction.receipt,
            codec.pack_steps(transaction.steps),
            json.dumps(transaction.news, ensure_ascii=False),
            codec.pack_record(transaction.record),
        )
        with self._writing():
            self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        self.length = transaction.number
        self._remember(transaction.number, transaction.record)

    def record(self, number: int) -> Record:
        """The room after this event."""
        record = self._recent.pop(number, None) or self._read_record(number)
        self._remember(number, record)
        return record

    def has(self, receipt: str) -> bool:
        with self._reading():
            found = self._db.execute("SELECT 1 FROM events WHERE receipt = ?", (receipt,))
            return found.fetchone() is not None

    def news(self, game: int) -> list[Json]:
        """All the news of one of the room's games, counted from 1."""
        with self._reading():
            rows = self._db.execute(
                "SELECT news FROM events WHERE game = ? ORDER BY number", [game]
            )
            return [entry for (news,) in rows for entry in json.loads(news)]

    def last_of(self, game: int) -> Record:
        """The room as it last was with this game on the table."""
        query = "SELECT record FROM events WHERE game = ? ORDER BY number DESC"
        with self._reading(), closing(self._db.execute(query, [game])) as rows:
            for (packed,) in rows:
                record = codec.unpack_record(packed)
                if record.games_begun == game and record.play is not None:
                    return record
            raise KeyError(game)

    def begun_at(self, game: int) -> float:
        """Unix time."""
        query = "SELECT saved FROM events WHERE game = ? ORDER BY number LIMIT 1"
        with self._reading():
            return float(self._db.execute(query, [game]).fetchone()[0])

    def steps_after(self, number: int) -> list[Step]:
        query = "SELECT steps FROM events WHERE number > ? ORDER BY number"
        with self._reading():
            rows = self._db.execute(query, (number,))
            return [step for (steps,) in rows for step in codec.unpack_steps(steps)]

    def close(self) -> None:
        self._db.close()

    def _remember(self, number: int, record: Record) -> None:
        self._recent[number] = record
        if len(self._recent) > RECENT_RECORDS:
            del self._recent[next(iter(self._recent))]

    def _read_record(self, number: int) -> Record:
        with self._reading():
            row = self._db.execute("SELECT record FROM events WHERE number = ?", (number,))
            return codec.unpack_record(row.fetchone()[0])

    def _check(self) -> None:
        """Look before touching, so that a file we cannot use stays exactly as it is."""
        # A file with no journal beside it is whole, and a look at it need not make one.
        whole = not self.path.with_name(f"{self.path.name}-wal").exists()
        address = f"{self.path.resolve().as_uri()}?{'immutable=1' if whole else 'mode=ro'}"
        with closing(sqlite3.connect(address, uri=True)) as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if application == APPLICATION_ID and version > FORMAT:
                raise Refusal("saved_by_newer", file=self.path.name)
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if application != APPLICATION_ID or verdict != "ok":
                raise Refusal("saved_damaged", file=self.path.name)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except NewerShape as error:
            raise Refusal("saved_by_newer", file=self.path.name) from error
        except (sqlite3.Error, zlib.error, ValueError, TypeError, KeyError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise _cannot_save(error) from error
            raise Refusal("saved_damaged", file=self.path.name) from error

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise _cannot_save(error) from error


def _cannot_save(error: Exception) -> Refusal:
    return Refusal("cannot_save", HTTPStatus.FAILED_DEPENDENCY, reason=error)
