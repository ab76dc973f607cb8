"""All the rooms of one host: opening them by code, running their timers, and closing idle ones."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any
from weakref import WeakValueDictionary

from games.game import Seat
from igroskaz import limits
from igroskaz.refusal import Refusal
from igroskaz.rooms.audio.microphones import Microphones
from igroskaz.rooms.record import Record
from igroskaz.rooms.room import Room
from igroskaz.rooms.saves import saved_games
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.state import RoomState
from igroskaz.storage.folder import Folder

logger = logging.getLogger(__name__)

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # With no vowels, a code spells no word.
CODE_LENGTH = 5
IDLE_SECONDS = 600.0  # A room that nobody watches is closed, and its clock stops.
SHORTEST_WAIT_SECONDS = 0.01
RETRY_SECONDS = 5.0
SAVING_THREADS = 8  # Kept for saves alone, so that no other slow job delays a tap.


class Party:
    def __init__(
        self,
        folder: Folder,
        microphones: Microphones,
        address: str = "",
        prefix: str = "",
        decks: Mapping[str, Any] | None = None,
    ) -> None:
        self.folder = folder
        self.microphones = microphones
        self._addresses = [address]  # Where phones find this host, the likeliest first.
        self.prefix = prefix  # The first character of every code, if it names this host.
        self._decks = decks or {}
        self._rooms: dict[str, Room] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._used: dict[str, float] = {}
        # Held while a room's file is being loaded, closed, moved or replaced.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._threads = ThreadPoolExecutor(SAVING_THREADS, "saving")

    @property
    def rooms(self) -> list[Room]:
        """Those that are open."""
        return list(self._rooms.values())

    async def create(self, **fields: Any) -> Room:
        """The fields are those of a `Record`."""
        self._require_space()
        code = await asyncio.to_thread(self.free_code)
        record = Record(
            code, secrets.token_hex(32), deck=self.default_deck(fields["game"]), **fields
        )
        async with self._lock(code):
            await asyncio.to_thread(saved_games.create, self.folder, record)
        room = await self.open(code)
        self.microphones.offer(room)
        return room

    async def open(self, code: str) -> Room:
        """The room with this code, loaded from its file if need be."""
        code = code.upper()
        if code not in self._rooms:
            async with self._lock(code):
                if code not in self._rooms:
                    self._add(code, await asyncio.to_thread(saved_games.load, self.folder, code))
        return self.room(code)

    def room(self, code: str) -> Room:
        """A room that is open."""
        code = code.upper()
        if code not in self._rooms:
            raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)
        self._used[code] = time.monotonic()
        return self._rooms[code]

    def is_watched(self, code: str) -> bool:
        """Whether anyone who has been let into this room has a socket to it."""
        room = self._rooms.get(code)
        return bool(room and any(not room.record.is_claiming(n) for n in room.live.sockets))

    @asynccontextmanager
    async def closed(self, code: str) -> AsyncIterator[None]:
        """Inside, the room is closed and stays so, and its file is whole."""
        async with self._lock(code):
            if room := self._rooms.pop(code, None):
                del self._used[code]
                self._set_timer(room, None)
                room.live.closed = True
                try:
                    self.microphones.forget(room)
                    room.show()
                finally:
                    await room.close()
            yield

    async def close_idle(self, idle_seconds: float = IDLE_SECONDS) -> None:
        for code, room in list(self._rooms.items()):
            if any(room.live.online.values()):
                self._used[code] = time.monotonic()
            elif code in self._used and time.monotonic() - self._used[code] > idle_seconds:
                await self._close(code)

    async def close(self) -> None:
        await asyncio.gather(*map(self._close, list(self._rooms)))
        self._threads.shutdown()

    def free_code(self, wanted: str = "") -> str:
        """A code that no saved or deleted room has. It looks at the disk."""
        code = wanted
        while not self._is_ours(code) or self.folder.is_taken(code):
            letters = (secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH - len(self.prefix)))
            code = self.prefix + "".join(letters)
        return code

    def changed(self, room: RoomState) -> None:
        if opened := self._rooms.get(room.record.code):
            self._set_timer(room, room.seconds_to_deadline())
            self.microphones.follow(opened)

    def match(self, room: RoomState, phrase: str, text: str) -> None:
        self.microphones.of(self._rooms[room.record.code]).match(phrase, text)

    def teach_voice(self, room: RoomState, phrase: str, seat: Seat, spoke: bool) -> None:
        self.microphones.of(self._rooms[room.record.code]).teach_voice(phrase, seat, spoke)

    def choose_microphone(self, room: RoomState, source: str) -> None:
        self.microphones.choose(self._rooms[room.record.code], source)

    def move_to(self, addresses: list[str]) -> None:
        if addresses != self._addresses:
            self._addresses = addresses
            for room in self.rooms:
                self._invite_to(room)
                room.show()

    def _invite_to(self, room: Room) -> None:
        first, *others = (f"{address}/{room.record.code}" for address in self._addresses)
        room.live.join_url, room.live.other_urls = first, tuple(others)

    def default_deck(self, game: str) -> Any:
        return self._decks.get(game)

    def _add(self, code: str, log: Log) -> None:
        self._require_space()
        room = Room(log, self)
        room.save_in(self._threads)
        room.clock.beat()
        self._invite_to(room)
        self._rooms[code], self._used[code] = room, time.monotonic()
        self.changed(room)

    async def _close(self, code: str) -> None:
        async with self.closed(code):
            pass

    def _lock(self, code: str) -> asyncio.Lock:
        return self._locks.setdefault(code, asyncio.Lock())

    def _require_space(self) -> None:
        if len(self._rooms) >= limits.OPEN_ROOMS:
            raise Refusal("too_many_rooms", HTTPStatus.TOO_MANY_REQUESTS, most=limits.OPEN_ROOMS)

    def _is_ours(self, code: str) -> bool:
        letters = set(code[len(self.prefix) :])
        return (
            len(code) == CODE_LENGTH and code.startswith(self.prefix) and letters <= {*CODE_LETTERS}
        )

    def _set_timer(self, room: RoomState, seconds: float | None) -> None:
        code = room.record.code
        if timer := self._timers.pop(code, None):
            timer.cancel()
        if seconds is not None:
            wait = max(seconds, SHORTEST_WAIT_SECONDS)
            self._timers[code] = asyncio.get_running_loop().call_later(wait, self._wake, room)

    def _wake(self, room: RoomState) -> None:
        wait: float | None = RETRY_SECONDS
        try:
            room.tick()
            wait = room.seconds_to_deadline()
        except Refusal as refusal:
            logger.warning(refusal.message("en"))
            room.notify("not_saved")
        except Exception:
            logger.exception(
                "The clock of room %s failed, and will be tried again", room.record.code
            )
        self._set_timer(room, wait)
