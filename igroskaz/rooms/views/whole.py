"""One token's whole view, put together from the common part, its own part and the live part."""

from games.game import Json
from igroskaz.rooms.inputs import taps
from igroskaz.rooms.live import Live
from igroskaz.rooms.lobby import decks
from igroskaz.rooms.lobby.offers import room_offers
from igroskaz.rooms.record import TABLE, Record
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.view_cache import ViewCache
from igroskaz.rooms.views import live, personal

TALE_ENTRIES = 80


def view(room: RoomState, number: int) -> Json:
    if room.record.is_claiming(number) or not (number == TABLE or room.record.person(number)):
        return _from_outside(room.record, number)
    record, views, referee = room.record, room.views, room.referee
    seat = record.seat(number)
    prompts = referee.prompts(seat) if referee and seat is not None else ()
    public = referee.public_view() if referee else {}
    return {
        **views.common,
        **personal.fields(record, number, views.game(seat), taps.offers(room, number), prompts),
        **live.fields(record, number, room.live, room.clock.wall(), public),
        "players": live.with_presence(views.common["players"], record, room.live),
        "tale": room.chronicle.latest(TALE_ENTRIES),
        "floor": room.has_the_floor(number),
        "dictating": bool(referee and seat is not None and referee.is_dictating(seat)),
        "decks": decks.choices(record, room.surroundings.default_deck, number),
        "now": room.clock.now(),
    }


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
