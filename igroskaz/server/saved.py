"""The host's saved games: listing them, reopening one, and deleting one."""

from contextlib import closing
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from games.game import Json
from igroskaz.api.auth import auth
from igroskaz.api.errors import language
from igroskaz.api.files import PRIVATE
from igroskaz.refusal import Refusal
from igroskaz.rooms.saves.log import Log
from igroskaz.server.routes import for_the_table
from igroskaz.storage.folder import Folder

LISTED = 100


async def list_saved(request: Request) -> Response:
    """The latest first."""
    auth(request).admit_host(request)
    folder = auth(request).party.folder
    codes = sorted(folder.codes(), key=folder.saved_at, reverse=True)[:LISTED]
    rooms = [_summary(folder, code, language(request)) for code in codes]
    return JSONResponse({"rooms": rooms}, headers=PRIVATE)


async def reopen(request: Request) -> Response:
    auth(request).admit_host(request)
    return for_the_table(auth(request).party.room(request.path_params["code"]))


async def delete(request: Request) -> Response:
    auth(request).admit_host(request)
    auth(request).party.delete(request.path_params["code"])
    return Response(status_code=HTTPStatus.NO_CONTENT)


def _summary(folder: Folder, code: str, lang: str) -> Json:
    about = {"code": code, "saved": folder.saved_at(code)}
    try:
        with closing(Log(folder.file(code))) as log:
            record = log.record(log.length)
    except Refusal as refusal:
        return {**about, "problem": refusal.message(lang)}
    names = [player.name for player in record.players if not player.left]
    return {**about, "game": record.game, "phase": record.phase, "players": names, "problem": None}


ROUTES = [
    Route("/api/rooms", list_saved),
    Route("/api/rooms/{code}/table", reopen, methods=["POST"]),
    Route("/api/rooms/{code}", delete, methods=["DELETE"]),
]
