"""The books in a room's log: one for each game that told a tale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus

from games.game import Json, Seat
from igroskaz.plugin_api.tale import Tale, TaleReader
from igroskaz.refusal import Refusal
from igroskaz.rooms.chronicle import Chronicle
from igroskaz.rooms.record import Record
from igroskaz.rooms.saves.log import Log
from voice.text.profanity import mask

TITLE = "title"
"""The key and the type of the chronicle's entry that names a book."""


@dataclass(frozen=True)
class Book:
    """All that may be printed. It holds nothing of the game's state."""

    number: int  # Of its game in the room, from 1. 0 is the blank book of a new room.
    game: str
    lang: str
    reader: TaleReader
    entries: Sequence[Json]  # The game's chronicle.
    names: tuple[str, ...]  # By seat, as they were in that game.
    people: tuple[int, ...]  # By seat, their numbers in the room.
    told: float | None  # Unix time.
    going_on: bool
    family_filter: bool = False

    @cached_property
    def tale(self) -> Tale:
        """Tidying a long tale takes a while, so the server first asks for this in a thread."""
        return self.reader.read(self.entries, self.lang)

    @cached_property
    def suggested_title(self) -> str | None:
        """None if nothing was told."""
        return self.reader.title(self.entries, self.lang)

    @property
    def title(self) -> str:
        named = next((entry["text"] for entry in self.entries if entry["key"] == TITLE), "")
        return named or self.suggested_title or self.tale.title

    def shown(self) -> "Book":
        """As readers get it: with swearing masked, if the room has the family filter on."""
        if not self.family_filter:
            return self
        entries = [
            {**entry, **{k: mask(entry[k], self.lang) for k in ("text", "heard") if entry.get(k)}}
            for entry in self.entries
        ]
        return replace(self, entries=entries)

    def seat_of(self, person: int) -> Seat | None:
        return self.people.index(person) if person in self.people else None


def books(log: Log) -> Iterator[Book]:
    """Those with something in them, latest first. A guided first story is not kept."""
    for number in range(log.record(log.length).games_begun, 0, -1):
        book = _read_book(log, number)
        if book and book.suggested_title and not log.last_of(number).guide:
            yield book


def open_book(log: Log, number: int | None = None) -> Book:
    """Without a number: the current game's book, or the room's latest, or a blank one."""
    present = log.record(log.length)
    if number is not None:
        book = _read_book(log, number) if 0 < number <= present.games_begun else None
    elif present.play is not None and present.plugin.tale_reader:
        book = _read_book(log, present.games_begun)
    else:
        book = next(books(log), None) or _blank(present)
    if book is None:
        raise Refusal("no_tale", HTTPStatus.NOT_FOUND)
    return book


def _read_book(log: Log, number: int) -> Book | None:
    record = log.last_of(number)
    if (tale_reader := record.plugin.tale_reader) is None:
        return None
    present = log.record(log.length)
    return Book(
        number,
        record.game,
        record.lang,
        tale_reader,
        Chronicle(log.news(number)).entries(),
        tuple(player.name for player in record.players),
        tuple(player.number for player in record.players),
        log.begun_at(number),
        going_on=present.games_begun == number and present.phase == "playing",
        family_filter=present.family_filter,
    )


def _blank(record: Record) -> Book | None:
    if (tale_reader := record.plugin.tale_reader) is None:
        return None
    return Book(0, record.game, record.lang, tale_reader, (), (), (), None, going_on=True)
