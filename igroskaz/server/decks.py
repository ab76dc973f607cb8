"""The routes of a room's deck: trying a file, choosing a deck, printing it, and its titles."""

import asyncio
from functools import partial
from http import HTTPStatus
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from games.deck_source import FILE_BYTES, DeckError, Reading
from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.api.files import PRIVATE, file_headers
from igroskaz.printing import page
from igroskaz.refusal import Refusal
from igroskaz.rooms.lobby import decks, hosting
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.words import say


class DeckRefusal(Refusal):
    """It has the code of the file's first mistake, and a line of its message for each mistake."""

    def __init__(self, error: DeckError) -> None:
        status = HTTPStatus.CONFLICT if error.code == "not_for_game" else HTTPStatus.BAD_REQUEST
        super().__init__(f"deck_{error.code}", status)
        self._error = error

    def message(self, lang: str) -> str:
        return "\n".join(self._error.sentences(partial(say, lang)))


async def preview(request: Request) -> Response:
    """What is understood of the file in the body. Nothing changes."""
    room = _table(request)
    source, lang = decks.deck_source(room.record), room.record.lang
    reading = await _read(request, room)
    answer = {
        **source.listing(reading.deck),
        "ignored": reading.ignored,
        "alone": source.summary(reading.deck, lang),
    }
    return JSONResponse(answer, headers=PRIVATE)


async def choose(request: Request) -> Response:
    """Play with `?builtin=NAME`, with the host's own deck, with both, or else as at the start.

    The host's own is the body, with `?file=NAME`, or the latest that they brought, with `?own`.
    """
    room = _table(request)
    builtin = request.query_params.get("builtin")
    own = (await _read(request, room)).deck if "file" in request.query_params else None
    if own is None and "own" in request.query_params:
        own = decks.uploaded(room.record) or room.surroundings.default_deck(room.record.game)
    with room.event() as transaction:
        if builtin is None and own is None:
            decks.deck_source(transaction.record)
            transaction.change(deck=room.surroundings.default_deck(transaction.record.game))
        else:
            decks.choose(transaction, builtin, own)
    return JSONResponse(room.view(TABLE), headers=PRIVATE)


async def cards(request: Request) -> Response:
    """The whole deck, to print."""
    record, data_dir = _table(request).record, auth(request).party.folder.path
    packer = record.plugin.packer
    if packer is None:
        raise Refusal("nothing_to_print")

    def render() -> str:
        pack = packer(hosting.deck(record), data_dir)
        return page.as_html(pack, record.game, record.lang)

    try:
        html = await asyncio.to_thread(render)
    except OSError as error:
        raise Refusal("pictures_unreadable", folder=data_dir, reason=error.strerror) from None
    headers = file_headers(page.title(record.game, record.lang), "html")
    return Response(html, media_type="text/html", headers=headers)


async def titles(request: Request) -> Response:
    """What completes the title of a printed card."""
    room, _ = auth(request).by_token(request)
    return JSONResponse({"cards": room.referee.titles() if room.referee else []}, headers=PRIVATE)


def _table(request: Request) -> Room:
    room, number = auth(request).by_token(request)
    if number != TABLE:
        raise Refusal("table_only", HTTPStatus.FORBIDDEN)
    auth(request).actions.spend((room.record.code, number))
    return room


async def _read(request: Request, room: Room) -> Reading[Any]:
    source, name = decks.deck_source(room.record), request.query_params.get("file", "")
    content = await messages.body(request, FILE_BYTES)
    try:
        reading = await asyncio.to_thread(source.read, content, name, room.record.lang)
    except DeckError as error:
        raise DeckRefusal(error) from None
    # The room went on while the file arrived.
    if room.live.closed or decks.deck_source(room.record) is not source:
        raise Refusal("moment_passed")
    return reading


ROUTES = [
    Route("/api/rooms/{code}/deck/preview", preview, methods=["POST"]),
    Route("/api/rooms/{code}/deck", choose, methods=["POST"]),
    Route("/api/rooms/{code}/cards", cards),
    Route("/api/rooms/{code}/titles", titles),
]
