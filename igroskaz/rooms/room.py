"""A room that is open: it takes taps and sounds one at a time, stores them, and shows them.

Nothing here waits, so the server's event loop is the room's queue.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from games.game import Json, Offer, Seat
from igroskaz.plugin_api.referee import Referee
from igroskaz.refusal import Refusal
from igroskaz.rooms import tokens, views
from igroskaz.rooms.chronicle import Chronicle
from igroskaz.rooms.clock import GameClock
from igroskaz.rooms.inputs import tickets
from igroskaz.rooms.live import NOTICE_SECONDS, Live, Notice
from igroskaz.rooms.lobby import decks, hosting, recording, seating
from igroskaz.rooms.lobby.offers import CHANGES, room_offers
from igroskaz.rooms.record import TABLE, Record
from igroskaz.rooms.referee_context import RoomContext
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.transaction import Transaction
from igroskaz.rooms.undo import undo, undo_offers
from igroskaz.rooms.view_cache import ViewCache
from voice.events import Heard, Phrase, Preview, Table

RACE_SECONDS = 5.0  # A refused tap this soon after the same move of another lost a race to it.


class Surroundings(Protocol):
    """What a room needs of the party around it."""

    def changed(self, room: "Room") -> None:
        """An event was stored."""

    def match(self, room: "Room", phrase: str, text: str) -> None: ...

    def choose_microphone(self, room: "Room", source: str) -> None: ...

    def default_deck(self, game: str) -> Any:
        """The host's own deck for a game, or None."""


class Room:
    def __init__(
        self, log: Log, surroundings: Surroundings, wall: Callable[[], float] = time.monotonic
    ) -> None:
        self.log = log
        self.surroundings = surroundings
        self.live = Live()
        self.watchers: set[Callable[[], None]] = set()  # Each is told that views may have changed.
        self.clock = GameClock(wall)
        self._stored = self._pending_views = ViewCache(log.record(log.length))
        self._transaction: Transaction | None = None
        self._referee: Referee | None = None
        self._hearing: bool | None = None
        in_lobby = self.record.play is None
        self.chronicle = Chronicle(() if in_lobby else log.news(self.record.games_begun))
        self.clock.set(self.record.now, running=self._clock_runs())

    @property
    def record(self) -> Record:
        return self._transaction.record if self._transaction else self._stored.record

    @property
    def views(self) -> ViewCache:
        if self._pending_views.record is not self.record:
            self._pending_views = ViewCache(self.record) if self._transaction else self._stored
        return self._pending_views

    @property
    def table(self) -> Table:
        record = self.record
        names = tuple(player.name for player in record.players if not player.left)
        referee, deck = record.plugin.referee, hosting.deck(record)
        cards = referee.cards(deck)
        if record.on_paper:
            seen = (self.views.game(seat) for seat in range(len(record.players)))
            cards += referee.extra_cards(deck, filter(None, seen))
        return Table(record.lang, names, cards, recording=recording.is_running(record))

    @property
    def referee(self) -> Referee | None:
        """The referee of the game that is on, except during a break."""
        if not self._clock_runs():
            return None
        if self._referee is None:
            self._referee = self.record.plugin.referee(RoomContext(self))
        return self._referee

    def view(self, number: int) -> Json:
        record, sight, referee = self.record, self.views, self.referee
        seat = record.seat(number)
        prompts = referee.prompts(seat) if referee and seat is not None else ()
        return {
            **sight.common,
            **views.own(record, number, sight.game(seat), self.offers(number), prompts),
            **views.passing(record, number, self.live, self.clock.wall()),
            "players": views.with_presence(sight.common["players"], record, self.live),
            "tale": self.chronicle.latest(views.TALE_ENTRIES),
            "floor": self.has_the_floor(number),
            "dictating": bool(referee and seat is not None and referee.is_dictating(seat)),
            "decks": decks.choices(record, self.surroundings.default_deck, number),
            "now": self.clock.now(),
        }

    def offers(self, number: int) -> list[Offer]:
        record, seat = self.record, self.record.seat(number)
        offers: list[Offer] = []
        if number == TABLE or seat is not None:
            offers += self.views.offers(seat)
            offers += self.referee.offers(seat) if self.referee else ()
        if number == TABLE:
            offers += undo_offers(record, self.log)
        return offers + room_offers(record, number)

    def has_the_floor(self, number: int) -> bool:
        """Whether the game is waiting for this player's words."""
        seat = self.record.seat(number)
        if seat is None or self.referee is None or self.record.players[seat].played_by_bot:
            return False
        offers = (*self.referee.offers(seat), *self.views.offers(seat))
        return any("text" in offer.blanks for offer in offers)

    def join(self, name: str, **wishes: bool) -> str:
        """Let someone in, and give them their token."""
        with self.event() as transaction:
            person = seating.join(transaction, name, **wishes)
        return tokens.token(self.record, person.number)

    def post(self, number: int, posted: Json) -> None:
        """Take a ticket back."""
        receipt = tickets.receipt(number, posted)
        if self.log.has(receipt):
            return
        self.tick()
        offer = tickets.redeem(self.record, number, posted, self.offers(number))
        if offer is None:
            raise self._too_late(number, posted["type"])
        args = tickets.filled_in(offer, posted)
        with self.event() as transaction:
            transaction.receipt = receipt
            transaction.change(
                taps={**transaction.record.taps, number: transaction.record.taps.get(number, 0) + 1}
            )
            self._take(transaction, number, offer.type, args)

    def hear(self, event: Heard, speaker: Seat | None = None) -> None:
        if self._confided(event, speaker):
            self.live.preview = ""
            self.show()
            return
        in_the_open = speaker is None or self.has_the_floor(self.record.players[speaker].number)
        if isinstance(event, Phrase) or (isinstance(event, Preview) and in_the_open):
            # A finished phrase goes into the tale. In the lobby it stays, for the sound check.
            stays = isinstance(event, Preview) or self.record.play is None
            self.live.preview = event.text if stays else ""
        if referee := self.referee:
            with self.event():
                referee.hear(event, speaker)
        self.show()

    def set_hearing(self, on: bool) -> None:
        if (referee := self.referee) and on != self._hearing:
            self._hearing = on
            with self.event():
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
        before = self.record
        transaction = self._transaction = Transaction(before, self.log.length + 1, self.clock.now())
        try:
            yield transaction
            if transaction.steps and (referee := self.referee):
                referee.changed(tuple(transaction.news))
            if transaction.record is before and not transaction.news:
                return
            self._store(transaction)
        finally:
            self._transaction = None
        if transaction.record.games_begun != before.games_begun or transaction.record.play is None:
            self._referee = self._hearing = None
            self.chronicle, self.live.preview = Chronicle(), ""
            self.clock.set(0.0, running=self._clock_runs())
        elif self._clock_runs() != self.clock.running:
            self.clock.set(transaction.at, running=self._clock_runs())
        if transaction.earlier_game is None:
            self.chronicle.add(transaction.news)
            recording.erase_retracted(self, transaction.news)
        self.surroundings.changed(self)
        self.show()

    def _store(self, transaction: Transaction) -> None:
        record, sight, earlier = transaction.record, self.views, self._stored
        versions = {
            number: record.versions.get(number, 0)
            + bool(
                transaction.news
                or record.taps.get(number) != earlier.record.taps.get(number)
                or sight.differs(earlier, number)
            )
            for number in (TABLE, *(person.number for person in record.people))
        }
        transaction.change(versions=versions, now=transaction.at)
        self.log.append(transaction)
        sight.record = transaction.record
        self._stored = sight

    def _take(self, transaction: Transaction, number: int, type: str, args: Json) -> None:
        seat = transaction.record.seat(number)
        if type in CHANGES:
            game = transaction.record.game
            CHANGES[type](transaction, args)
            if type == "configure" and transaction.record.game != game:
                transaction.change(deck=self.surroundings.default_deck(transaction.record.game))
        elif type == "microphone":
            self.surroundings.choose_microphone(self, args["source"])
        elif type == "undo" and transaction.record.last_move:
            undo(transaction, self.log, transaction.record.last_move)
        elif referee := self.referee:
            referee.take(seat, type, args)
        else:
            transaction.move(seat, type, args, spoken=False)

    def _confided(self, event: Heard, speaker: Seat | None) -> bool:
        if self.record.play is None or not self.record.on_paper:
            return False
        with self.event():
            # During a break there is no referee to tell a late dictation from the tale.
            return self.referee is None or self.referee.take_private(event, speaker)

    def _too_late(self, number: int, type: str) -> Refusal:
        record, move = self.record, self.record.last_move
        races = record.plugin.referee.races
        if (
            move is not None
            and {type, move.type} <= races
            and move.seat is not None
            and move.seat != record.seat(number)
            and self.clock.now() - move.at < RACE_SECONDS
        ):
            return Refusal("someone_was_first", name=record.players[move.seat].name)
        return Refusal("on_a_break" if record.paused else "moment_passed")

    def _clock_runs(self) -> bool:
        return not self.record.paused and self.record.phase == "playing"
