"""The room, as its referee sees it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from games.game import Choice, Json, Offer, Seat
from igroskaz.refusal import Refusal
from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.undo import undo
from voice.table import Table


class RoomContext:
    """See `igroskaz.plugin_api.referee.RefereeContext`."""

    def __init__(self, room: RoomState) -> None:
        self._room = room

    @property
    def options(self) -> Mapping[str, Choice]:
        record = self._room.record
        # A saved game may be older than a setting.
        defaults = {setting.name: setting.default for setting in record.plugin.settings}
        return {**defaults, **record.options}

    @property
    def table(self) -> Table:
        return self._room.table

    @property
    def deck(self) -> Any:
        return hosting.deck(self._room.record)

    def now(self) -> float:
        return self._room.clock.now()

    def game_time(self, captured: float) -> float:
        return min(self._room.clock.at(captured), self.now())

    def view(self, seat: Seat | None) -> Json:
        return self._room.views.game(seat) or {}

    def chronicle(self) -> list[Json]:
        return self._room.chronicle.entries()

    def note(self, entry: Json) -> None:
        with self._room.event() as transaction:
            transaction.news.append(entry)

    def seat_of(self, name: str | None) -> Seat | None:
        players = enumerate(self._room.record.players)
        return next((seat for seat, p in players if p.name == name and not p.left), None)

    def name_of(self, seat: Seat) -> str:
        return self._room.record.players[seat].name

    def is_bot(self, seat: Seat) -> bool:
        return self._room.record.players[seat].played_by_bot

    def is_muted(self, seat: Seat) -> bool:
        return self._room.record.players[seat].muted

    def offered(self, seat: Seat | None, type: str, **args: object) -> Offer | None:
        for offer in self._room.views.offers(seat):
            if offer.type == type and all(offer.args.get(key) == args[key] for key in args):
                return offer
        return None

    def move(self, seat: Seat | None, type: str, args: Mapping[str, Any], *, spoken: bool) -> int:
        with self._room.event() as transaction:
            transaction.move(seat, type, args, spoken=spoken)
            return transaction.number

    def report(self, type: str, **args: object) -> bool:
        with self._room.event() as transaction, suppress(Refusal):
            transaction.fact(type, args)
            return True
        return False

    def take_back(self, event: int) -> None:
        with self._room.event() as transaction:
            latest = transaction.record.last_spoken
            if latest is None or event > latest.event or event == transaction.number:
                raise Refusal("cannot_undo")
            undo(transaction, self._room.log, event, disowned=True)

    def take_break(self) -> None:
        with self._room.event() as transaction:
            transaction.change(paused=True, spoken_break=True)

    def match(self, phrase: str, text: str) -> None:
        self._room.surroundings.match(self._room, phrase, text)

    def teach_voice(self, phrase: str, seat: Seat) -> None:
        self._room.surroundings.teach_voice(self._room, phrase, seat, True)

    def unteach_voice(self, phrase: str, seat: Seat) -> None:
        self._room.surroundings.teach_voice(self._room, phrase, seat, False)

    def notify(self, code: str, **values: object) -> None:
        self._room.notify(code, **values)
