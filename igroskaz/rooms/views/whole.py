"""One token's whole view, put together from the common part, its own part and the live part."""

from games.game import Json
from igroskaz.plugin_api.referee import Referee
from igroskaz.rooms.inputs import taps
from igroskaz.rooms.live import Live
from igroskaz.rooms.lobby import decks
from igroskaz.rooms.lobby.offers import room_offers
from igroskaz.rooms.record import NOBODY, TABLE, Record
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.view_cache import ViewCache
from igroskaz.rooms.views import live, personal

TALE_ENTRIES = 80


def view(room: RoomState, number: int) -> Json:
    record, views, referee = room.record, room.views, room.referee
    if _is_outside(record, number):
        return _from_outside(record, number)
    seat = record.seat(number)
    prompts = referee.prompts(seat) if referee and seat is not None else ()
    return {
        **_shared(room, number, referee),
        **personal.fields(record, number, views.game(seat), taps.offers(room, number), prompts),
        "floor": room.has_the_floor(number),
        "dictating": bool(referee and seat is not None and referee.is_dictating(seat)),
        "decks": decks.choices(record, room.surroundings.default_deck, number),
    }


def public_view(room: RoomState, number: int) -> Json:
    """What a watching guest sees, for a player who shows the table beside their own hand."""
    record, views, referee = room.record, room.views, room.referee
    if _is_outside(record, number):
        return _from_outside(record, number)
    return {
        **_shared(room, NOBODY, referee),
        **personal.fields(record, NOBODY, views.game(None), (), ()),
        "version": record.versions.get(number, 0),
        "guest": None,
        "floor": False,
        "dictating": False,
        "decks": None,
    }


def _shared(room: RoomState, number: int, referee: Referee | None) -> Json:
    record, common = room.record, room.views.common
    of_referee = referee.public_view() if referee else {}
    return {
        **common,
        **live.fields(record, number, room.live, room.clock.wall(), of_referee),
        "players": live.with_presence(common["players"], record, room.live),
        "tale": room.chronicle.latest(TALE_ENTRIES),
        "now": room.clock.now(),
    }


def _is_outside(record: Record, number: int) -> bool:
    return record.is_claiming(number) or not (number == TABLE or record.person(number))


def _from_outside(record: Record, number: int) -> Json:
    """An empty lobby, for someone who waits or has just left. The room's code tells as much."""
    me = tuple(guest for guest in record.guests if guest.number == number)
    empty = Record(record.code, "", record.game, record.lang, record.rules.modes[0], {}, guests=me)
    return {
        **ViewCache(empty).common,
        **personal.fields(empty, number, None, room_offers(empty, number), ()),
        **live.fields(empty, number, Live(), 0.0, {}),
        "tale": [],
        "floor": False,
        "dictating": False,
        "decks": None,
        "now": 0.0,
    }
