"""How the host's screen becomes a room's table: a new room, a saved one, or the latest one."""

import asyncio
from contextlib import suppress

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.api.files import PRIVATE
from igroskaz.plugin_api.registry import default_plugin
from igroskaz.refusal import Refusal
from igroskaz.rooms import tokens
from igroskaz.rooms.lobby.choices import choice
from igroskaz.rooms.party import Party
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room


class Leaving(BaseModel):
    after: str | None = None  # The code of the room that the table leaves.


class NewRoom(Leaving):
    game: str
    lang: str | None = None
    mode: str | int | None = None  # A mode may be named by a number.
    options: dict[str, str | int | bool] | None = None
    lobby: bool = False  # It is made on the table screen, and starts with the lobby's options.


async def create(request: Request) -> Response:
    auth(request).admit_host(request)
    asked = messages.shaped(await messages.body(request), NewRoom)
    room = await _new_room(request, asked)
    await _move_table(auth(request).party, asked.after, room)
    return for_the_table(room)


async def reopen(request: Request) -> Response:
    auth(request).admit_host(request)
    asked = messages.shaped(await messages.body(request) or b"{}", Leaving)
    room = await auth(request).party.open(request.path_params["code"])
    await _move_table(auth(request).party, asked.after, room)
    return for_the_table(room)


async def latest(request: Request) -> Response:
    """For a browser that remembers no room: the one that was last played in, or a new one."""
    auth(request).admit_host(request)
    party = auth(request).party
    # Hosts with a prefix serve many tables, and each of those needs a room of its own.
    codes = [] if party.prefix else await asyncio.to_thread(party.folder.rooms.codes)
    if codes:
        with suppress(Refusal):
            room = await party.open(codes[0])
            moved_to = room.record.moved_to
            return for_the_table(await party.open(moved_to) if moved_to else room)
    return for_the_table(await _new_room(request, NewRoom(game=default_plugin().name, lobby=True)))


def for_the_table(room: Room) -> Response:
    answer = {"code": room.record.code, "token": tokens.token(room.record, TABLE)}
    return JSONResponse(answer, headers=PRIVATE)


async def _new_room(request: Request, asked: NewRoom) -> Room:
    lang = request.app.state.lang if asked.lang is None else asked.lang
    mode = None if asked.mode is None else str(asked.mode)
    fields = choice(asked.game, lang, mode, asked.options or {}, by_table=asked.lobby)
    return await auth(request).party.create(**fields, made_by_table=asked.lobby)


async def _move_table(party: Party, former: str | None, room: Room) -> None:
    """Phones in the former room are told where the table has gone. That may be a damaged one."""
    with suppress(Refusal):
        await _set_moved_to(room, None)
    if former and former.upper() != room.record.code:
        with suppress(Refusal):
            await _set_moved_to(await party.open(former), room.record.code)


async def _set_moved_to(room: Room, code: str | None) -> None:
    if room.record.moved_to != code:
        with room.event() as transaction:
            transaction.change(moved_to=code)
        await room.saved()


ROUTES = [
    Route("/api/rooms", create, methods=["POST"]),
    Route("/api/rooms/{code}/table", reopen, methods=["POST"]),
    Route("/api/table", latest, methods=["POST"]),
]
