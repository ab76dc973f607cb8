"""The host's saved games: listing, deleting, restoring, repairing, exporting and importing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from games.game import Json
from igroskaz import limits
from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.api.errors import language
from igroskaz.api.files import PRIVATE
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.party import Party
from igroskaz.rooms.saves import saved_games
from igroskaz.server.tables import for_the_table
from igroskaz.storage.folder import Folder
from igroskaz.storage.room_file import cannot_save

Result = TypeVar("Result")

LISTED = 100


async def list_saved(request: Request) -> Response:
    """The latest first, a hundred from `?offset=`."""
    party, offset = _as_host(request), request.query_params.get("offset", "0")
    if not offset.isdecimal():
        raise malformed("bad_field", field="offset")
    listing = await _on_disk(lambda: _listing(party.folder, int(offset[:9]), language(request)))
    for room in listing["rooms"]:
        room["in_play"] = party.is_watched(room["code"])
    return JSONResponse(listing, headers=PRIVATE)


async def delete(request: Request) -> Response:
    party, code = _as_host(request), _code(request)
    if party.is_watched(code):
        raise Refusal("room_in_play")

    def throw_away() -> None:
        saved_games.require(party.folder.rooms, code)
        party.folder.throw_away(code)

    async with party.closed(code):
        await _on_disk(throw_away)
    return Response(status_code=HTTPStatus.NO_CONTENT)


async def restore(request: Request) -> Response:
    folder, code = _as_host(request).folder, _code(request)

    def bring_back() -> None:
        if not folder.rooms.has(code):
            saved_games.require(folder.trash, code)
            folder.restore(code)

    await _on_disk(bring_back)
    return JSONResponse({"code": code}, headers=PRIVATE)


async def erase(request: Request) -> Response:
    folder, code = _as_host(request).folder, _code(request)

    def erase_for_good() -> None:
        saved_games.require(folder.trash, code)
        folder.erase_deleted(code)

    await _on_disk(erase_for_good)
    return Response(status_code=HTTPStatus.NO_CONTENT)


async def repair(request: Request) -> Response:
    """A room that opens is left as it is."""
    party, code = _as_host(request), _code(request)
    with suppress(Refusal):
        return for_the_table(party.room(code))
    async with party.closed(code):
        await _on_disk(lambda: saved_games.repair(party.folder, code))
    return for_the_table(await party.open(code))


async def export(request: Request) -> Response:
    party, code = _as_host(request), _code(request)
    room = await party.open(code)
    await room.saved()
    content = await _on_disk(lambda: saved_games.export(party.folder, room.log))
    name = {"content-disposition": f'attachment; filename="igroskaz-{code}.zip"'}
    return Response(content, media_type="application/zip", headers=PRIVATE | name)


async def take_in(request: Request) -> Response:
    party = _as_host(request)
    content = await messages.body(request, limits.IMPORT_BYTES)
    code = await _on_disk(lambda: saved_games.take_in(party.folder, content, party.free_code))
    return JSONResponse({"code": code}, headers=PRIVATE)


def _listing(folder: Folder, offset: int, lang: str) -> Json:
    codes = folder.rooms.codes()
    page = codes[offset : offset + LISTED]
    known = saved_games.summarise(folder.rooms, "about", saved_games.about, page)
    rooms = []
    for code in page:
        problem = None if code in known else saved_games.problem(folder.rooms, code)
        rooms.append(
            {
                "code": code,
                "saved": folder.rooms.saved_at(code),
                **known.get(code, {}),
                "problem": problem and problem.message(lang),
                "repairable": problem is not None and problem.code == "saved_damaged",
            }
        )
    in_trash = saved_games.summarise(folder.trash, "about", saved_games.about)
    deleted = [
        {"code": code, "deleted": folder.trash.saved_at(code), **in_trash.get(code, {})}
        for code in folder.trash.codes()
    ]
    return {"rooms": rooms, "total": len(codes), "deleted": deleted}


async def _on_disk(job: Callable[[], Result]) -> Result:
    try:
        return await asyncio.to_thread(job)
    except OSError as error:
        raise cannot_save(error) from error


def _as_host(request: Request) -> Party:
    auth(request).admit_host(request)
    return auth(request).party


def _code(request: Request) -> str:
    return str(request.path_params["code"]).upper()


ROUTES = [
    Route("/api/rooms", list_saved),
    Route("/api/rooms/{code}", delete, methods=["DELETE"]),
    Route("/api/rooms/{code}/restore", restore, methods=["POST"]),
    Route("/api/rooms/{code}/repair", repair, methods=["POST"]),
    Route("/api/rooms/{code}/export", export),
    Route("/api/import", take_in, methods=["POST"]),
    Route("/api/trash/{code}", erase, methods=["DELETE"]),
]
