"""Around every route of a room: load the room first, and answer only once its events are saved."""

import re
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from igroskaz.api.auth import auth
from igroskaz.api.errors import refusal_response
from igroskaz.refusal import Refusal

ROOM_PATH = re.compile(r"/api/rooms/([^/]+)")


class RoomGate:
    """So a route changes a room as if nothing were slow, and no reply shows an unsaved move.

    A route must not await between its event and its reply, or a failed save could go unnoticed.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = ROOM_PATH.match(scope.get("path", ""))
        if not found:
            await self._app(scope, receive, send)
            return
        visitor, room = HTTPConnection(scope), None
        with suppress(Refusal):  # The route raises it again, after it has counted a wrong guess.
            room = await auth(visitor).load(visitor, found[1])
        replaced = False

        async def send_when_saved(message: Message) -> None:
            nonlocal replaced
            if room and message["type"] == "http.response.start":
                try:
                    await room.saved()
                except Refusal as refusal:
                    replaced = True
                    await refusal_response(visitor, refusal)(scope, receive, send)
            if not replaced:
                await send(message)

        await self._app(scope, receive, send_when_saved)
