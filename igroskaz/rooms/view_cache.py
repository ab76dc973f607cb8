"""The views and offers of one record, each worked out once however many screens ask."""

from collections.abc import Sequence
from functools import cached_property

from games.game import Json, Offer, Seat
from igroskaz.rooms import views
from igroskaz.rooms.record import Record


class ViewCache:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._games: dict[Seat | None, Json | None] = {}
        self._offers: dict[Seat | None, Sequence[Offer]] = {}

    @cached_property
    def common(self) -> Json:
        return views.common(self.record)

    def game(self, seat: Seat | None) -> Json | None:
        if seat not in self._games:
            self._games[seat] = views.of_the_game(self.record, seat)
        return self._games[seat]

    def offers(self, seat: Seat | None) -> Sequence[Offer]:
        """The game's own."""
        if seat not in self._offers:
            record = self.record
            resting = record.play is None or record.paused
            self._offers[seat] = () if resting else record.rules.actions(record.play, seat)
        return self._offers[seat]

    def differs(self, earlier: "ViewCache", number: int) -> bool:
        """Whether this person can tell the two apart."""
        now, before = self.record.seat(number), earlier.record.seat(number)
        return self.common != earlier.common or self.game(now) != earlier.game(before)
