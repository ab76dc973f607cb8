"""Sound from a page's own microphone: over a socket, or by plain requests where one is refused."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from pydantic import BaseModel, Field
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.audio.compressed import CompressedStream, Format
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.server.sockets import Hello, hello, opened, receive
from models.whisper.transcript import SAMPLE_RATE

RATES = range(8_000, 192_001)
SAMPLE_BYTES = 2
REQUEST_BYTES = 512 * 1024
LONGEST_ANNOUNCEMENT_SECONDS = 15
NEW_STREAM_SECONDS = 0.2  # Starting a decoder counts against the limit as this much sound.


class SoundHello(Hello):
    """Either the rate of raw samples, or a compressed recording's format and name."""

    rate: int | None = Field(None, ge=RATES[0], le=RATES[-1])
    format: Format | None = None
    stream: str = Field("", max_length=64)


class Announcement(BaseModel):
    seconds: float = Field(ge=0, le=LONGEST_ANNOUNCEMENT_SECONDS)


async def stream(socket: WebSocket) -> None:
    async with opened(socket):
        said = await hello(socket, SoundHello)
        room, number = auth(socket).by_token(socket, said.token)
        if said.format:
            await _take_compressed(socket, room, number, said.stream, said.format)
        elif said.rate:
            await _take_raw(socket, room, number, said.rate)
        else:
            raise malformed("bad_field", field="rate")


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


async def _take_raw(socket: WebSocket, room: Room, number: int, rate: int) -> None:
    try:
        _pass_on(socket, room, number, rate, b"")
        while True:
            _pass_on(socket, room, number, rate, await receive(socket))
    finally:
        auth(socket).party.microphones.end(room, number)


async def _take_compressed(
    socket: WebSocket, room: Room, number: int, name: str, format: Format
) -> None:
    """Each message is answered with the bytes received so far. The text "end" ends the stream."""
    _admit(room, number)
    streams = auth(socket).party.microphones.of(room).streams
    if number not in streams or streams[number].name != name:
        auth(socket).sound.spend((room.record.code, number), NEW_STREAM_SECONDS)
        if number in streams:
            streams[number].finish()
        streams[number] = _new_stream(socket, room, number, name, format)
    stream = streams[number]
    stream.sender = socket
    while not stream.is_over:
        await socket.send_json({"received": stream.received})
        chunk = await receive(socket)
        _admit(room, number)
        if stream.sender is not socket:
            return
        if chunk == "end":
            stream.finish()
            break
        if not isinstance(chunk, bytes):
            raise malformed("not_sound")
        stream.add(chunk)
    if stream.is_broken:
        raise malformed("not_sound")
    await socket.send_json({"received": stream.received, "over": True})


def _new_stream(
    socket: WebSocket, room: Room, number: int, name: str, format: Format
) -> CompressedStream:
    loop, microphones = asyncio.get_running_loop(), auth(socket).party.microphones

    def soon(step: Callable[[], None]) -> None:
        """From the stream's thread. The server may have stopped, or the player left."""

        def take() -> None:
            with suppress(Refusal):
                step()

        with suppress(RuntimeError):
            loop.call_soon_threadsafe(take)

    return CompressedStream(
        name,
        format,
        on_sound=lambda pcm: soon(lambda: _pass_on(socket, room, number, SAMPLE_RATE, pcm)),
        on_end=lambda: soon(lambda: microphones.end(room, number)),
    )


def _admit(room: Room, number: int) -> None:
    if room.live.closed:
        raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)
    if number != TABLE and (room.record.seat(number) is None or not room.record.person(number)):
        raise Refusal("players_only", HTTPStatus.FORBIDDEN)


def _pass_on(visitor: HTTPConnection, room: Room, number: int, rate: int, pcm: str | bytes) -> None:
    _admit(room, number)
    if not isinstance(pcm, bytes) or len(pcm) % SAMPLE_BYTES:
        raise malformed("not_sound")
    auth(visitor).sound.spend((room.record.code, number), len(pcm) / SAMPLE_BYTES / rate)
    auth(visitor).party.microphones.feed(room, number, rate, pcm)


ROUTES = [
    WebSocketRoute("/api/rooms/{code}/sound", stream),
    Route("/api/rooms/{code}/sound", piece, methods=["POST"]),
    Route("/api/rooms/{code}/announcement", announcement, methods=["POST"]),
]
