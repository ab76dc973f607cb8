"""One token's whole view, put together from the common part, its own part and the live part."""

from games.game import Json
from igroskaz.rooms.inputs import taps
from igroskaz.rooms.lobby import decks
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.views import live, personal

TALE_ENTRIES = 80


def view(room: RoomState, number: int) -> Json:
    record, views, referee = room.record, room.views, room.referee
    seat = record.seat(number)
    prompts = referee.prompts(seat) if referee and seat is not None else ()
    return {
        **views.common,
        **personal.fields(record, number, views.game(seat), taps.offers(room, number), prompts),
        **live.fields(record, number, room.live, room.clock.wall()),
        "players": live.with_presence(views.common["players"], record, room.live),
        "tale": room.chronicle.latest(TALE_ENTRIES),
        "floor": room.has_the_floor(number),
        "dictating": bool(referee and seat is not None and referee.is_dictating(seat)),
        "decks": decks.choices(record, room.surroundings.default_deck, number),
        "now": room.clock.now(),
    }
