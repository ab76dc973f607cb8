"""Sound from a page's own microphone: over a socket, or by plain requests where one is refused."""

from http import HTTPStatus

from pydantic import BaseModel, Field
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.server.sockets import Hello, hello, opened, receive

RATES = range(8_000, 192_001)
SAMPLE_BYTES = 2
REQUEST_BYTES = 512 * 1024
LONGEST_ANNOUNCEMENT_SECONDS = 15


class SoundHello(Hello):
    rate: int = Field(ge=RATES[0], le=RATES[-1])


class Announcement(BaseModel):
    seconds: float = Field(ge=0, le=LONGEST_ANNOUNCEMENT_SECONDS)


async def stream(socket: WebSocket) -> None:
    async with opened(socket):
        said = await hello(socket, SoundHello)
        room, number = auth(socket).by_token(socket, said.token)
        try:
            _pass_on(socket, room, number, said.rate, b"")
            while True:
                _pass_on(socket, room, number, said.rate, await receive(socket))
        finally:
            auth(socket).party.microphones.end(room, number)


async def piece(request: Request) -> Response:
    """An empty body says that the page has stopped."""
    auth(request).by_token(request)  # A stranger is refused before the body is read.
    pcm = await messages.body(request, REQUEST_BYTES)
    room, number = auth(request).by_token(request)  # The room may have closed meanwhile.
    rate = request.query_params.get("rate", "")[:9]
    if not (rate.isdecimal() and int(rate) in RATES):
        raise malformed("bad_field", field="rate")
    if pcm:
        _pass_on(request, room, number, int(rate), pcm)
    else:
        auth(request).party.microphones.end(room, number)
    return Response(status_code=HTTPStatus.NO_CONTENT)


async def announcement(request: Request) -> Response:
    """The table screen speaks aloud for at most so many seconds. Zero says that it has finished."""
    if auth(request).by_token(request)[1] != TABLE:
        raise Refusal("bad_token", HTTPStatus.FORBIDDEN)
    said = messages.shaped(await messages.body(request), Announcement)
    room, _ = auth(request).by_token(request)
    auth(request).party.microphones.of(room).announce(said.seconds)
    return Response(status_code=HTTPStatus.NO_CONTENT)


def _pass_on(visitor: HTTPConnection, room: Room, number: int, rate: int, pcm: str | bytes) -> None:
    if room.live.closed:
        raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)
    if number != TABLE and (room.record.seat(number) is None or not room.record.person(number)):
        raise Refusal("players_only", HTTPStatus.FORBIDDEN)
    if not isinstance(pcm, bytes) or len(pcm) % SAMPLE_BYTES:
        raise malformed("not_sound")
    auth(visitor).sound.spend((room.record.code, number), len(pcm) / SAMPLE_BYTES / rate)
    auth(visitor).party.microphones.feed(room, number, rate, pcm)


ROUTES = [
    WebSocketRoute("/api/rooms/{code}/sound", stream),
    Route("/api/rooms/{code}/sound", piece, methods=["POST"]),
    Route("/api/rooms/{code}/announcement", announcement, methods=["POST"]),
]
