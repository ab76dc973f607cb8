"""All the rooms of one host: opening them by code, running their timers, and closing idle ones."""

import asyncio
import logging
import secrets
import time
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from games.game import Choice, Seat
from igroskaz import limits
from igroskaz.refusal import Refusal
from igroskaz.rooms.audio.microphones import Microphones
from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.record import Record
from igroskaz.rooms.room import Room
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.transaction import Transaction
from igroskaz.storage.folder import Folder

logger = logging.getLogger(__name__)

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # With no vowels, a code spells no word.
CODE_LENGTH = 5
IDLE_SECONDS = 600.0  # A room that nobody watches is closed, and its clock stops.
SHORTEST_WAIT_SECONDS = 0.01
RETRY_SECONDS = 5.0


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
        self.address = address  # Where phones find this host.
        self._prefix = prefix  # The first character of every code, if it names this host.
        self._decks = decks or {}
        self._rooms: dict[str, Room] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._used: dict[str, float] = {}

    @property
    def rooms(self) -> list[Room]:
        """Those that are open."""
        return list(self._rooms.values())

    def create(self, game: str, lang: str, mode: str | None, options: Mapping[str, Choice]) -> Room:
        choice = hosting.choice(game, lang, mode, options) | {"deck": self.default_deck(game)}
        self._require_space()
        code = self._new_code()
        try:
            log = Log(self.folder.file(code), create=True)
            try:
                log.append(Transaction(Record(code, secrets.token_hex(32), **choice), 1, 0.0))
            finally:
                log.close()
        except Refusal:
            self.folder.delete(code)
            raise
        room = self.room(code)
        self.microphones.offer(room)
        return room

    def room(self, code: str) -> Room:
        """The room with this code, opened from its file if need be."""
        code = code.upper()
        if code not in self._rooms:
            self._open(code)
        self._used[code] = time.monotonic()
        return self._rooms[code]

    def delete(self, code: str) -> None:
        code = code.upper()
        if not self.folder.has(code):
            raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)
        if code in self._rooms:
            self._close_room(code)
        self.folder.delete(code)

    def close_idle(self, idle_seconds: float = IDLE_SECONDS) -> None:
        for code, room in list(self._rooms.items()):
            if any(room.live.online.values()):
                self._used[code] = time.monotonic()
            elif time.monotonic() - self._used[code] > idle_seconds:
                self._close_room(code)

    def close(self) -> None:
        for code in list(self._rooms):
            self._close_room(code)

    def changed(self, room: RoomState) -> None:
        self.microphones.follow(self._rooms[room.record.code])
        self._set_timer(room, room.seconds_to_deadline())

    def match(self, room: RoomState, phrase: str, text: str) -> None:
        self.microphones.of(self._rooms[room.record.code]).match(phrase, text)

    def teach_voice(self, room: RoomState, phrase: str, seat: Seat, spoke: bool) -> None:
        self.microphones.of(self._rooms[room.record.code]).teach_voice(phrase, seat, spoke)

    def choose_microphone(self, room: RoomState, source: str) -> None:
        self.microphones.choose(self._rooms[room.record.code], source)

    def default_deck(self, game: str) -> Any:
        return self._decks.get(game)

    def _open(self, code: str) -> None:
        if not self.folder.has(code):
            raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)
        log = Log(self.folder.file(code))
        try:
            self._require_space()
            room = Room(log, self)
            if room.record.code != code:
                raise Refusal("saved_damaged", file=log.path.name)
        except Refusal:
            log.close()
            raise
        room.live.join_url = f"{self.address}/{code}"
        self._rooms[code] = room
        self.changed(room)

    def _close_room(self, code: str) -> None:
        room = self._rooms.pop(code)
        del self._used[code]
        self._set_timer(room, None)
        self.microphones.forget(room)
        room.live.closed = True
        room.show()
        room.log.close()

    def _require_space(self) -> None:
        if len(self._rooms) >= limits.OPEN_ROOMS:
            raise Refusal("too_many_rooms", HTTPStatus.TOO_MANY_REQUESTS, most=limits.OPEN_ROOMS)

    def _new_code(self) -> str:
        while True:
            letters = (secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH - len(self._prefix)))
            code = self._prefix + "".join(letters)
            if not self.folder.has(code):
                return code

    def _set_timer(self, room: RoomState, seconds: float | None) -> None:
        code = room.record.code
        if timer := self._timers.pop(code, None):
            timer.cancel()
        if seconds is not None:
            wait = max(seconds, SHORTEST_WAIT_SECONDS)
            self._timers[code] = asyncio.get_running_loop().call_later(wait, self._wake, room)

    def _wake(self, room: RoomState) -> None:
        try:
            room.tick()
        except Refusal as refusal:
            logger.warning(refusal.message("en"))
            room.notify("not_saved")
            self._set_timer(room, RETRY_SECONDS)
        else:
            self._set_timer(room, room.seconds_to_deadline())
