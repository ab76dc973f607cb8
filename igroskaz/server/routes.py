"""The routes of the people in a room: joining, looking and acting."""

import io
from contextlib import suppress
from http import HTTPStatus

import segno
from pydantic import BaseModel
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from games.game import Json
from igroskaz.api import messages
from igroskaz.api.auth import address, auth
from igroskaz.api.files import PRIVATE
from igroskaz.refusal import Refusal
from igroskaz.rooms import tokens
from igroskaz.rooms.record import TABLE


class NewSeat(BaseModel):
    name: str
    local: bool = False
    watch: bool = False
    returning: bool = False
    far: bool = False
    invitation: str | None = None


async def describe_room(request: Request) -> Response:
    record = auth(request).by_code(request).record
    about = {"code": record.code, "game": record.game, "lang": record.lang}
    return JSONResponse({**about, "far": record.far})


async def qr_code(request: Request) -> Response:
    picture = io.BytesIO()
    live = auth(request).by_code(request).live
    others = {str(number): url for number, url in enumerate(live.other_urls, 1)}
    link = others.get(request.query_params.get("address", ""), live.join_url)
    segno.make_qr(link, error="m").save(picture, "svg", border=2, omitsize=True, light="#fff")
    return Response(picture.getvalue(), media_type="image/svg+xml")


async def take_seat(request: Request) -> Response:
    auth(request).by_code(request)
    asked = messages.shaped(await messages.body(request), NewSeat)
    room, by_table = auth(request).by_code(request), auth(request).is_table(request)
    if not by_table:
        auth(request).joins.spend((room.record.code, address(request)))
    wishes = asked.model_dump(exclude={"name", "invitation"})
    token = room.join(
        asked.name, address(request), asked.invitation or "", by_table=by_table, **wishes
    )
    return JSONResponse({"token": token}, headers=PRIVATE)


async def local_seats(request: Request) -> Response:
    """The tokens of those who play on the table screen."""
    room, number = auth(request).by_token(request)
    if number != TABLE:
        raise Refusal("bad_token", HTTPStatus.FORBIDDEN)
    local = (person.number for person in room.record.people if person.local)
    return JSONResponse({"tokens": [tokens.token(room.record, n) for n in local]}, headers=PRIVATE)


async def view(request: Request) -> Response:
    room, number = auth(request).by_any_token(request)
    if room.live.note_poll(number, room.clock.wall()):
        room.show()
    # A full disk stops the clocks, but not the looking.
    with suppress(Refusal):
        room.tick()
        await room.saved()
    return _as_response(room.view(number, public="public" in request.query_params))


async def act(request: Request) -> Response:
    room, number = auth(request).by_any_token(request)
    auth(request).actions.spend((room.record.code, number))
    message = await messages.body(request)
    # The person may have been removed, or the room closed, while the body arrived.
    room, number = auth(request).by_any_token(request)
    room.post(number, messages.parsed(message))
    return _as_response(room.view(number))


def _as_response(view: Json) -> Response:
    return Response(to_json(view), media_type="application/json", headers=PRIVATE)


ROUTES = [
    Route("/api/rooms/{code}", describe_room),
    Route("/api/rooms/{code}/qr.svg", qr_code),
    Route("/api/rooms/{code}/seats", take_seat, methods=["POST"]),
    Route("/api/rooms/{code}/locals", local_seats),
    Route("/api/rooms/{code}/view", view),
    Route("/api/rooms/{code}/actions", act, methods=["POST"]),
]
