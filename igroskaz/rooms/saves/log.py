"""One room's events in order. It reads its file once, and answers from memory after that."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic_core import to_json

from games.game import Json
from igroskaz.refusal import Refusal
from igroskaz.rooms.record import Record
from igroskaz.rooms.saves import codec
from igroskaz.rooms.saves.migrations import NewerShape
from igroskaz.rooms.transaction import Step, Transaction
from igroskaz.storage import room_file
from igroskaz.storage.history import NOTHING, UNREADABLE, History, Row, compacted

UNDO_RECORDS = 8  # The records before this many of the latest moves are kept decoded.


class Log:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        """Reads the file, unless the first event is to `create` it."""
        self.path = path
        contents = room_file.Contents(0, [], False) if create else room_file.read(path)
        if contents.damaged:
            raise Refusal("saved_damaged", file=path.name)
        self.saved = len(contents.rows)  # How many events are on the disk.
        # If set, `append` calls this instead of waiting for the disk, and its owner calls `save`.
        self.on_append: Callable[[], None] | None = None
        self._format, self._history = contents.format, History(contents.rows)
        self._appender = room_file.Appender(path)
        self._receipts = {row.receipt for row in contents.rows}
        self._records: dict[int, Record] = {}  # By event, in the order of their last use.
        self._last_records: dict[int, Record] = {}  # Of the games before the latest.
        self._encoded: tuple[Record, Json] | None = None  # The latest record that was appended.
        self._latest: Record | None = None
        self._after_saving: dict[int, Callable[[], None]] = {}  # By event.

    @property
    def length(self) -> int:
        return len(self._history.rows)

    def append(self, transaction: Transaction, then: Callable[[], None] | None = None) -> None:
        """`then` is called once the event is saved, in the thread that saved it."""
        # Undo makes later moves again, and needs to know of an undo. Facts live on in the record.
        steps = [s for s in transaction.steps if s.is_move or s.action.type == "undo"]
        row = Row(
            transaction.number,
            transaction.earlier_game or transaction.record.games_begun,
            time.time(),
            transaction.receipt,
            codec.encode_steps(steps),
            to_json(transaction.news).decode(),
            whole=False,
            record=b"",
        )
        if steps and self.length:
            self._keep(self.length, self.record(self.length))
        plain = codec.encode_record(transaction.record, self._encoded)
        if then:
            self._after_saving[row.number] = then
        self._history.add(row, plain)
        self._encoded, self._latest = (transaction.record, plain), transaction.record
        self._receipts.add(transaction.receipt)
        if self.on_append:
            self.on_append()
            return
        try:
            self.save()
        except Refusal:
            self.drop_unsaved()
            raise

    def save(self) -> None:
        """Write the events that are only in memory. Events may be appended meanwhile."""
        self.upgrade()
        rows = self._history.rows[self.saved :]
        if rows and not self.saved:
            room_file.write(self.path, rows)
            self._format = room_file.FORMAT
        elif rows:
            self._appender.append(rows)
        self.saved += len(rows)
        for row in rows:
            if then := self._after_saving.pop(row.number, None):
                then()

    def upgrade(self) -> None:
        """Rewrite a file of an older format in the present one. It keeps its date."""
        if self.saved and self._format < room_file.FORMAT:
            with self._decoding():
                rows = compacted(self._history.rows[: self.saved])
            room_file.write(self.path, rows)
            self._history.rows[: self.saved], self._format = rows, room_file.FORMAT
            with suppress(OSError, OverflowError, ValueError):
                os.utime(self.path, (rows[-1].saved, rows[-1].saved))

    def drop_unsaved(self) -> None:
        self._history.cut(self.saved)
        self._receipts = {row.receipt for row in self._history.rows}
        self._records = {n: record for n, record in self._records.items() if n <= self.saved}
        self._latest, self._last_records, self._after_saving = None, {}, {}

    def copy_to(self, path: Path) -> None:
        """Write the saved events as a file of their own."""
        rows = self._history.rows[: self.saved]
        room_file.write(path, rows if self._format == room_file.FORMAT else compacted(rows))

    def close(self) -> None:
        """Leave the file whole on its own. The log can still be used afterwards."""
        self._appender.close()

    def record(self, number: int) -> Record:
        """The room after this event."""
        with self._decoding():
            if number == self.length:
                self._latest = self._latest or codec.decode_record(self._history.latest())
                return self._latest
            record = self._records.get(number) or codec.decode_record(self._history.record(number))
        self._keep(number, record)
        return record

    def has(self, receipt: str) -> bool:
        return receipt in self._receipts

    def news(self, game: int) -> list[Json]:
        """All the news of one of the room's games, counted from 1."""
        texts = (row.news for row in self._history.rows if row.game == game and row.news != NOTHING)
        with self._decoding():
            return [entry for text in texts for entry in json.loads(text)]

    def last_of(self, game: int) -> Record:
        """The room as it last was with this game on the table."""
        latest = self.record(self.length)
        if latest.games_begun == game and latest.play is not None:
            return latest
        if game not in self._last_records:
            rows = self._history.rows
            end = next((row.number - 1 for row in rows if row.game > game), self.length)
            with self._decoding():
                played = (each for each in self._history.backwards(end) if each["play"] is not None)
                # A repair may have left nothing of the game.
                found = next(played, None) or self._history.latest()
                self._last_records[game] = codec.decode_record(found)
        return self._last_records[game]

    def begun_at(self, game: int) -> float:
        """Unix time."""
        rows = self._history.rows
        return next((row for row in rows if row.game >= game), rows[-1]).saved

    def steps_after(self, number: int) -> list[Step]:
        """The moves and the undos."""
        with self._decoding():
            stored = (row.steps for row in self._history.rows[number:])
            return [step for steps in stored for step in codec.decode_steps(steps)]

    def _keep(self, number: int, record: Record) -> None:
        self._records.pop(number, None)
        self._records[number] = record
        if len(self._records) > UNDO_RECORDS:
            del self._records[next(iter(self._records))]

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except NewerShape as error:
            raise Refusal("saved_by_newer", file=self.path.name) from error
        except UNREADABLE as error:
            raise Refusal("saved_damaged", file=self.path.name) from error
