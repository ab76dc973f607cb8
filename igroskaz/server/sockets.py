"""Opening a room's sockets, and sending views over them as they change."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import TypeVar

from pydantic import BaseModel
from pydantic_core import to_json
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from games.game import Json
from igroskaz import limits
from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.refusal import Refusal
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from voice.events import Level

HELLO_SECONDS = 10.0
CLOSE_CODES = 4000  # A refusal closes a socket with this plus its HTTP status.


class Hello(BaseModel):
    token: str


Greeting = TypeVar("Greeting", bound=Hello)


class Screen:
    """Sends one person their view whenever it changes. A slow phone just skips to the latest."""

    def __init__(self, socket: WebSocket, room: Room, number: int) -> None:
        self._socket, self._room, self._number = socket, room, number
        self._woken = asyncio.Event()
        self._stale = True
        self._sent: Json | None = None
        self._level: Level | None = None

    def refresh(self) -> None:
        self._stale = True
        self._woken.set()

    def meter(self, level: Level) -> None:
        self._level = level
        self._woken.set()

    async def send(self) -> None:
        while True:
            self._woken.clear()
            if self._stale:
                self._stale = False
                await self._send_view()
            if level := self._level:
                self._level = None
                await self._say({"level": round(level.level, 2), "speaking": level.speaking})
            await self._woken.wait()

    async def answer_pings(self) -> None:
        while True:
            await receive(self._socket)
            auth(self._socket).actions.spend((self._room.record.code, self._number))
            self._sent = None
            self.refresh()

    async def _send_view(self) -> None:
        if self._room.live.closed:
            raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)
        if self._number != TABLE and self._room.record.person(self._number) is None:
            raise Refusal("bad_token", HTTPStatus.UNAUTHORIZED)
        view = self._room.view(self._number, public="public" in self._socket.query_params)
        # A message with nothing new would tell that somebody did something in secret.
        timeless = {**view, "now": None}
        if timeless != self._sent:
            try:
                await self._room.saved()
            except Refusal:
                return  # The room has gone back to what is saved, and asks for a new view.
            self._sent = timeless
            await self._say(view)

    async def _say(self, message: Json) -> None:
        await self._socket.send_text(to_json(message).decode())


async def live(socket: WebSocket) -> None:
    async with opened(socket):
        said = await hello(socket, Hello)
        room, number = auth(socket).by_any_token(socket, said.token)
        if room.live.sockets[number] >= limits.SOCKETS_PER_TOKEN:
            raise Refusal("too_many_connections", HTTPStatus.TOO_MANY_REQUESTS)
        screen, microphones = Screen(socket, room, number), auth(socket).party.microphones
        meters = microphones.of(room).meters
        room.watchers.add(screen.refresh)
        room.live.online[number] += 1
        try:
            if number == TABLE:
                microphones.offer(room)
                # Other programs expect nothing but views, so a page asks for levels.
                if "levels" in socket.query_params:
                    meters.add(screen.meter)
            room.show()
            await _until_one_ends(screen.send, screen.answer_pings)
        finally:
            room.watchers.discard(screen.refresh)
            meters.discard(screen.meter)
            room.live.online[number] -= 1
            room.show()


@asynccontextmanager
async def opened(socket: WebSocket) -> AsyncIterator[None]:
    counter = auth(socket)
    counter.sockets += 1
    try:
        with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that it is closed.
            try:
                yield
            except Refusal as refusal:
                await socket.close(CLOSE_CODES + refusal.status, refusal.code)
    finally:
        counter.sockets -= 1


async def hello(socket: WebSocket, shape: type[Greeting]) -> Greeting:
    await socket.accept()
    if auth(socket).sockets > limits.SOCKETS:
        raise Refusal("too_many_connections", HTTPStatus.TOO_MANY_REQUESTS)
    try:
        return messages.shaped(await asyncio.wait_for(receive(socket), HELLO_SECONDS), shape)
    except TimeoutError:
        raise Refusal("no_hello", HTTPStatus.REQUEST_TIMEOUT) from None


async def receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = message.get("text") or message.get("bytes") or b""
    return content


async def _until_one_ends(*jobs: Callable[[], Awaitable[None]]) -> None:
    tasks = [asyncio.ensure_future(job()) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        errors = [task.exception() for task in done]
        if errors[0]:
            raise errors[0]
    finally:
        for task in tasks:
            task.cancel()


ROUTES = [WebSocketRoute("/api/rooms/{code}/live", live)]
