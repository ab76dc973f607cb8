"""A room's events as rows, each with the whole record after it or only what changed in it.

Records are plain JSON here. No game's rules are run to rebuild one, so a later change to a rule or
a deck cannot break a saved game.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json

from games.game import Json
from igroskaz.storage import deltas

# A whole record is stored again once the changes since the last one outweigh it this many times.
# That bounds the work of opening a room, and adds about a tenth to its file.
CHANGES_PER_WHOLE = 10
LARGEST_RECORD_BYTES = 64 * 2**20
FASTEST_COMPRESSION = 1
NOTHING = "[]"  # As steps, or as news.
GAME = "games_begun"  # When this field of the record changes, it is stored whole.
UNREADABLE = (zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""What decoding raises at data that this module did not write."""


class Row(NamedTuple):
    number: int  # From 1, with no gaps.
    game: int  # The game that it is about: usually the latest one begun.
    saved: float  # Unix time.
    receipt: str | None  # Of the tap that caused it.
    steps: str  # JSON: the moves that an undo may have to make again.
    news: str  # JSON: what the event added to the chronicle.
    whole: bool  # `record` is the whole record, not a delta from the one before.
    record: bytes  # JSON, deflated with `news` as the dictionary, whose words it repeats.


class History:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = list(rows)
        self._latest: Json | None = None
        self._budget = 0  # How many more bytes of deltas may come before a whole record.

    def add(self, row: Row, record: Json) -> None:
        """Fills in the row's `whole` and `record`."""
        begins_a_game = not self.rows or record.get(GAME) != self.latest().get(GAME)
        packed = (
            b"" if begins_a_game else _pack(deltas.delta(self.latest(), record) or {}, row.news)
        )
        whole = begins_a_game or len(packed) > self._budget
        if whole:
            packed = _pack(record, row.news)
        self._budget = len(packed) * CHANGES_PER_WHOLE if whole else self._budget - len(packed)
        self.rows.append(row._replace(whole=whole, record=packed))
        self._latest = record

    def latest(self) -> Json:
        if self._latest is None:
            whole, *later = self._chain(len(self.rows))
            self._latest = self.record(len(self.rows))
            self._budget = len(whole.record) * CHANGES_PER_WHOLE - sum(len(r.record) for r in later)
        return self._latest

    def record(self, number: int) -> Json:
        """The record after this event. It must not be changed in place."""
        return self._replay(number)[-1]

    def backwards(self, number: int) -> Iterator[Json]:
        """The records after this event and after each earlier one."""
        while number > 0:
            records = self._replay(number)
            yield from reversed(records)
            number -= len(records)

    def cut(self, length: int) -> None:
        del self.rows[length:]
        self._latest = None

    def _replay(self, number: int) -> list[Json]:
        whole, *later = self._chain(number)
        records = [dict(_unpack(whole))]
        for row in later:
            records.append(deltas.apply(records[-1], _unpack(row)))
        return records

    def _chain(self, number: int) -> list[Row]:
        """The rows from the latest whole record up to this event."""
        rows = self.rows[:number]
        start = len(rows) - 1
        while not rows[start].whole:
            start -= 1
        return rows[start:]


def compacted(rows: Sequence[Row]) -> list[Row]:
    """Rows of format 1, each of which holds a whole record, in the present form."""
    history = History()
    for row in rows:
        try:
            record = dict(_unpack(row)) if row.whole else history.latest()
        except UNREADABLE:
            # Format 1 opened with an early record unreadable, as long as nothing needed it.
            record = history.latest() if history.rows else dict(_unpack(rows[-1]))
        history.add(row, record)
    return history.rows


def salvaged(sound: Iterable[Row]) -> list[Row]:
    """What can be trusted of a file from which damaged rows are missing.

    A game is kept up to its first missing row. A later game is kept too, since it begins with a
    whole record. The rows between them become events in which nothing happened.
    """
    kept: list[Row] = []
    latest_game = 0
    for row in sound:
        follows = row.number == len(kept) + 1 and (row.whole or bool(kept))
        begins_a_game = row.whole and row.game > latest_game and row.number > len(kept)
        latest_game = max(latest_game, row.game)
        if not (follows or begins_a_game) or not _is_readable(row):
            continue
        while len(kept) + 1 < row.number:
            record = _pack({} if kept else _unpack(row), NOTHING)
            game = kept[-1].game if kept else 0
            kept.append(
                Row(len(kept) + 1, game, row.saved, None, NOTHING, NOTHING, not kept, record)
            )
        kept.append(row)
    return kept


def _is_readable(row: Row) -> bool:
    try:
        return isinstance(_unpack(row), dict | list)
    except UNREADABLE:
        return False


def _pack(value: Any, news: str) -> bytes:
    deflater = zlib.compressobj(FASTEST_COMPRESSION, zdict=news.encode())
    return deflater.compress(to_json(value)) + deflater.flush()


def _unpack(row: Row) -> Any:
    inflater = zlib.decompressobj(zdict=row.news.encode())
    text = inflater.decompress(row.record, LARGEST_RECORD_BYTES)
    if not inflater.eof:
        raise ValueError("the record is cut short or too large")
    return json.loads(text)
