"""Authentication: the host by their key, a guest by a room's code, a player by their token."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

from starlette.requests import HTTPConnection

from igroskaz import limits
from igroskaz.api.rates import Rate
from igroskaz.refusal import Refusal
from igroskaz.rooms import tokens
from igroskaz.rooms.party import Party
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room


class Auth:
    def __init__(self, party: Party, host_key: str) -> None:
        self.party = party
        self.actions = Rate(*limits.ACTIONS_PER_TOKEN)
        self.joins = Rate(*limits.JOINS_PER_ADDRESS)
        self.sound = Rate(*limits.SOUND_SECONDS_PER_TOKEN)
        self.sockets = 0
        self._host_key = host_key
        self._guesses = Rate(*limits.WRONG_GUESSES_PER_ADDRESS)

    def admit_host(self, visitor: HTTPConnection) -> None:
        with self._guessing(visitor):
            if not tokens.same_secret(_bearer(visitor), self._host_key):
                raise Refusal("bad_host_key", HTTPStatus.UNAUTHORIZED)

    def by_code(self, visitor: HTTPConnection) -> Room:
        # Someone who has guessed too much must not learn that this guess was right.
        self._guesses.check(address(visitor))
        with self._guessing(visitor):
            return self._room(visitor)

    def by_token(self, visitor: HTTPConnection, token: str | None = None) -> tuple[Room, int]:
        """The room, and the number of a person who has been let into it."""
        room, number = self.by_any_token(visitor, token)
        if room.record.is_claiming(number):
            raise Refusal("not_let_in", HTTPStatus.FORBIDDEN)
        return room, number

    def is_table(self, visitor: HTTPConnection) -> bool:
        """For a route that needs no token. One that is sent and is wrong counts as a guess."""
        with suppress(Refusal):
            return bool(_bearer(visitor)) and self.by_token(visitor)[1] == TABLE
        return False

    def by_any_token(self, visitor: HTTPConnection, token: str | None = None) -> tuple[Room, int]:
        """Also admits someone who waits for the table. A right token is never throttled."""
        with self._guessing(visitor):
            room = self._room(visitor)
            return room, tokens.bearer(room.record, _bearer(visitor) if token is None else token)

    async def load(self, visitor: HTTPConnection, code: str) -> Room:
        """Open a room before its route runs. If that fails, the route is given the refusal."""
        try:
            return await self.party.open(code)
        except Refusal as refusal:
            visitor.state.load_refusal = refusal
            raise

    def _room(self, visitor: HTTPConnection) -> Room:
        if refusal := getattr(visitor.state, "load_refusal", None):
            raise refusal
        room = self.party.room(visitor.path_params["code"])
        visitor.state.lang = room.record.lang
        return room

    @contextmanager
    def _guessing(self, visitor: HTTPConnection) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
                self._guesses.spend(address(visitor))
            raise


def auth(visitor: HTTPConnection) -> Auth:
    found: Auth = visitor.app.state.auth
    return found


def _bearer(visitor: HTTPConnection) -> str:
    scheme, _, token = visitor.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address(visitor: HTTPConnection) -> str:
    return visitor.client.host if visitor.client else ""
