"""The state of an open room, and the transactions that change it.

Nothing here awaits, so the server's event loop runs a room's events one at a time. An event takes
effect in memory at once. Whoever shows it waits until it is saved, and if that fails it is undone.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, Protocol

from games.game import Seat
from igroskaz.plugin_api.referee import Referee
from igroskaz.refusal import Refusal
from igroskaz.rooms.chronicle import Chronicle
from igroskaz.rooms.clock import GameClock
from igroskaz.rooms.live import NOTICE_SECONDS, Live, Notice
from igroskaz.rooms.lobby import hosting, recording
from igroskaz.rooms.record import TABLE, Record
from igroskaz.rooms.referee_memory import RefereeMemory
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.transaction import Transaction
from igroskaz.rooms.view_cache import ViewCache
from igroskaz.storage.voices import Voices
from voice.table import Table

AFTER_FAILURE_SECONDS = 1.0


class Surroundings(Protocol):
    """What a room needs of the party around it."""

    def changed(self, room: "RoomState") -> None:
        """An event was committed."""

    def match(self, room: "RoomState", phrase: str, text: str) -> None:
        """Look for mentions of cards in typed text. A `Matched` event answers."""

    def teach_voice(self, room: "RoomState", phrase: str, seat: Seat, spoke: bool) -> None:
        """This player did, or did not, say a recent phrase."""

    def choose_microphone(self, room: "RoomState", source: str) -> None: ...

    def default_deck(self, game: str) -> Any:
        """The host's own deck for a game, or None."""


class RoomState(ABC):
    def __init__(
        self, log: Log, surroundings: Surroundings, wall: Callable[[], float] = time.monotonic
    ) -> None:
        self.log = log
        self.surroundings = surroundings
        self.live = Live()
        self.watchers: set[Callable[[], None]] = set()  # Each is told that views may have changed.
        self.clock = GameClock(wall)
        self._committed = self._latest = ViewCache(log.record(log.length))
        self._transaction: Transaction | None = None
        self._referee: Referee | None = None
        self._hearing: bool | None = None  # What the referee was last told.
        # For each event that is not on the disk yet: its number, and how to take it back.
        self._unsaved: list[tuple[int, Callable[[], None]]] = []
        self._failure: tuple[float, Refusal] | None = None  # The latest failed save, and when.
        self.chronicle = self._load_chronicle()
        self.clock.set(self.record.now, running=self._clock_runs())

    @abstractmethod
    def _new_referee(self) -> Referee: ...

    @property
    def record(self) -> Record:
        """With the changes of the open transaction, if there is one."""
        return self._transaction.record if self._transaction else self._committed.record

    @property
    def views(self) -> ViewCache:
        if self._latest.record is not self.record:
            self._latest = ViewCache(self.record) if self._transaction else self._committed
        return self._latest

    @property
    def referee(self) -> Referee | None:
        """The referee of the game that is on, except during a break."""
        if not self._clock_runs():
            return None
        if self._referee is None:
            self._referee = self._new_referee()
        return self._referee

    @property
    def table(self) -> Table:
        """What the speech worker listens for in this room."""
        record = self.record
        names = tuple(player.name for player in record.players if not player.left)
        referee, deck = record.plugin.referee, hosting.deck(record)
        cards = referee.cards(deck)
        if record.on_paper:
            seen = (self.views.game(seat) for seat in range(len(record.players)))
            cards += referee.extra_cards(deck, filter(None, seen))
        commands, recorded = record.plugin.commands(record.lang), recording.is_running(record)
        return Table(record.lang, names, cards, recording=recorded, commands=commands)

    def has_the_floor(self, number: int) -> bool:
        """Whether the game is waiting for this player's words."""
        seat = self.record.seat(number)
        if seat is None or self.referee is None or self.record.players[seat].played_by_bot:
            return False
        offers = (*self.referee.offers(seat), *self.views.offers(seat))
        return any("text" in offer.blanks for offer in offers)

    def set_hearing(self, on: bool) -> None:
        if (referee := self.referee) and on != self._hearing:
            with self.event():
                self._hearing = on
                referee.hearing(on)

    def seconds_to_deadline(self) -> float | None:
        record = self.record
        deadline = record.rules.deadline(record.play) if self._clock_runs() else None
        return None if deadline is None else deadline - self.clock.now()

    def tick(self) -> None:
        wait = self.seconds_to_deadline()
        if wait is not None and wait <= 0:
            with self.event() as transaction:
                transaction.fact("tick", {})

    def notify(self, code: str, **values: object) -> None:
        self.live.notices.append(Notice(code, values, self.clock.wall() + NOTICE_SECONDS))
        self.show()

    def show(self) -> None:
        for watcher in tuple(self.watchers):
            watcher()

    @contextmanager
    def event(self) -> Iterator[Transaction]:
        """Whatever is done inside is one event. If it raises, nothing has changed."""
        if self._transaction:
            yield self._transaction
            return
        before, roll_back = self.record, self._checkpoint()
        transaction = self._transaction = Transaction(before, self.log.length + 1, self.clock.now())
        try:
            yield transaction
            if transaction.steps and (referee := self.referee):
                referee.changed(tuple(transaction.news))
            if transaction.record is before and not transaction.news:
                return
            self._commit(transaction)
        except BaseException:
            roll_back()
            raise
        finally:
            self._transaction = None
        if self.log.saved < transaction.number:
            self._unsaved.append((transaction.number, roll_back))
        self._follow(transaction, before)

    def _after_write(self, refusal: Refusal | None) -> None:
        """If the write failed, go back to the last event that is on the disk."""
        self._unsaved = [each for each in self._unsaved if each[0] > self.log.saved]
        if refusal is None:
            return
        shown, now = self.record, self.clock.now()
        if self._unsaved:
            self._unsaved[0][1]()
        self._unsaved, self._failure = [], (self.clock.wall(), refusal)
        self._committed = ViewCache(self.log.record(self.log.length))
        self.chronicle = self._load_chronicle()
        if self.record.games_begun != shown.games_begun or shown.play is None:
            now = self.record.now
        self.clock.set(now, running=self._clock_runs())
        self.notify("not_saved")
        self.surroundings.changed(self)

    def _checkpoint(self) -> Callable[[], None]:
        """A function that puts back what a transaction may change outside its record."""
        referee, hearing, notices = self._referee, self._hearing, self.live.notices.copy()
        memory = referee and RefereeMemory(referee)

        def roll_back() -> None:
            self._referee, self._hearing, self.live.notices = referee, hearing, notices
            if memory:
                memory.restore()

        return roll_back

    def _commit(self, transaction: Transaction) -> None:
        if self.live.closed:
            raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)
        if self._failure and transaction.steps and not transaction.receipt:
            # Clocks and speech would otherwise try a full disk again without a pause.
            failed_at, refusal = self._failure
            if self.clock.wall() - failed_at < AFTER_FAILURE_SECONDS:
                raise refusal.with_traceback(None)
        record, views, earlier = transaction.record, self.views, self._committed
        versions = {
            number: record.versions.get(number, 0)
            + bool(
                transaction.news
                or record.taps.get(number) != earlier.record.taps.get(number)
                or views.differs(earlier, number)
            )
            for number in (TABLE, *(person.number for person in record.people))
        }
        transaction.change(versions=versions, now=transaction.at)
        self.log.append(transaction, self._sound_eraser(transaction))
        views.record = transaction.record
        self._committed = views

    def _follow(self, transaction: Transaction, before: Record) -> None:
        """Bring the clock, the chronicle and the screens in step with a committed event."""
        if transaction.record.games_begun != before.games_begun or transaction.record.play is None:
            self._referee = self._hearing = None
            self.chronicle, self.live.preview = Chronicle(), ""
            self.clock.set(0.0, running=self._clock_runs())
        elif self._clock_runs() != self.clock.running:
            self.clock.set(transaction.at, running=self._clock_runs())
        if transaction.earlier_game is None:
            self.chronicle.add(transaction.news)
        self.surroundings.changed(self)
        self.show()

    def _sound_eraser(self, transaction: Transaction) -> Callable[[], None] | None:
        """Erases the recorded sound of the phrases that this event takes out of the tale."""
        reader, game = transaction.record.plugin.tale_reader, transaction.record.games_begun
        if not reader or transaction.earlier_game is not None:
            return None
        keys = [entry["key"] for entry in transaction.news if reader.retracts(entry)]

        def erase() -> None:
            for key in keys:
                Voices(self.log.path).erase(game, key)

        return erase

    def _load_chronicle(self) -> Chronicle:
        in_lobby = self.record.play is None
        return Chronicle(() if in_lobby else self.log.news(self.record.games_begun))

    def _clock_runs(self) -> bool:
        return not self.record.paused and self.record.phase == "playing"
