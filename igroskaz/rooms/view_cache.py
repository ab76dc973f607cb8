"""The views and offers of one record, each worked out once however many screens ask."""

from collections.abc import Sequence
from functools import cached_property

from games.game import Json, Offer, Seat
from igroskaz.rooms.lobby import children, decks, guide, recording, seating
from igroskaz.rooms.record import Person, Record


class ViewCache:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._games: dict[Seat | None, Json | None] = {}
        self._offers: dict[Seat | None, Sequence[Offer]] = {}

    @cached_property
    def common(self) -> Json:
        """What everyone in the room knows."""
        return _common(self.record)

    def game(self, seat: Seat | None) -> Json | None:
        if seat not in self._games:
            play = self.record.play
            self._games[seat] = None if play is None else self.record.rules.view(play, seat)
        return self._games[seat]

    def offers(self, seat: Seat | None) -> Sequence[Offer]:
        """The moves that the game's rules offer."""
        if seat not in self._offers:
            record = self.record
            resting = record.play is None or record.paused
            self._offers[seat] = () if resting else record.rules.actions(record.play, seat)
        return self._offers[seat]

    def differs(self, earlier: "ViewCache", number: int) -> bool:
        """Whether this person sees a difference between the two records."""
        now, before = self.record.seat(number), earlier.record.seat(number)
        return self.common != earlier.common or self.game(now) != earlier.game(before)


def _common(record: Record) -> Json:
    outcome = None if record.play is None else record.rules.outcome(record.play)
    promised = seating.promised(record)
    return {
        "code": record.code,
        "game": record.game,
        "lang": record.lang,
        "mode": record.mode,
        "options": dict(record.options),
        "deck": decks.summary(record),
        "children": children.shown(record),
        "phase": record.phase,
        "guide": guide.step(record),
        "finished": outcome is not None,
        "outcome": outcome and {"scores": list(outcome.scores), "winners": list(outcome.winners)},
        "paused": record.paused,
        "spoken_break": record.spoken_break,
        "far": record.far,
        "family_filter": record.family_filter,
        "locked": record.locked,
        "has_book": record.plugin.tale_reader is not None,
        "recording": recording.is_on(record),
        "players": [_player(seat, player) for seat, player in enumerate(record.players)],
        "guests": [_guest(guest, guest in promised) for guest in record.guests],
        "first": None if record.first is None else record.seat(record.first),
        "moved_to": record.moved_to,
    }


def _player(seat: Seat, player: Person) -> Json:
    return {
        "seat": seat,
        "name": player.name,
        "away": player.away,
        "left": player.left,
        "far": player.far,
        "local": player.local,
        "bot": player.played_by_bot,
    }


def _guest(guest: Person, promised: bool) -> Json:
    return {
        "guest": guest.number,
        "name": guest.name,
        "waiting": promised,
        "queued": guest.waiting and not promised,
        "returning": guest.claims is not None and not guest.knocks,
    }
