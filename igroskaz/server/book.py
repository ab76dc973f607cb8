"""The routes of the storybook: reading it, correcting it, and listing old tales."""

import asyncio
from contextlib import closing, suppress
from typing import Literal
from urllib.parse import parse_qsl

from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from games.game import Json
from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.api.files import PRIVATE, file_headers
from igroskaz.book import corrections, page
from igroskaz.book.books import Book, books, open_book
from igroskaz.book.markdown import as_markdown
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms import tokens
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.rooms.saves.log import Log
from igroskaz.storage.folder import Folder
from igroskaz.storage.voices import Voices


class BookQuery(BaseModel):
    tale: int | None = None
    format: Literal["html", "md", "json"] = "html"


class Change(BaseModel):
    title: str | None = None
    phrase: str | None = None
    text: str | None = None


async def read(request: Request) -> Response:
    return await _respond(request, *auth(request).by_token(request))


async def read_in_a_frame(request: Request) -> Response:
    """A frame cannot send a header, and a token must stay out of addresses: a form brings it."""
    form = dict(parse_qsl((await messages.body(request)).decode(errors="replace")))
    return await _respond(request, *auth(request).by_token(request, form.get("token", "")))


async def change(request: Request) -> Response:
    message = await messages.body(request)
    room, person = auth(request).by_token(request)
    auth(request).actions.spend((room.record.code, person))
    asked, book = messages.shaped(message, Change), open_book(room.log, _query(request).tale)
    match asked:
        case Change(title=str(title), phrase=None, text=None):
            corrections.name(room, book, person, title)
        case Change(title=None, phrase=str(phrase), text=str(text)):
            corrections.correct(room, book, person, phrase, text)
        case _:
            raise malformed("bad_correction")
    return JSONResponse(_as_json(open_book(room.log, book.number), person), headers=PRIVATE)


async def tales_of_a_room(request: Request) -> Response:
    room, _ = auth(request).by_token(request)
    tales = [_summary(room.record.code, book) for book in books(room.log)]
    return JSONResponse({"tales": tales}, headers=PRIVATE)


async def tales_of_all_rooms(request: Request) -> Response:
    auth(request).admit_host(request)
    tales = await asyncio.to_thread(_all_tales, auth(request).party.folder)
    return JSONResponse({"tales": tales}, headers=PRIVATE)


async def _respond(request: Request, room: Room, person: int) -> Response:
    auth(request).actions.spend((room.record.code, person))
    query = _query(request)
    book = open_book(room.log, query.tale)
    if query.format == "json":
        return JSONResponse(_as_json(book, person), headers=PRIVATE)
    headers = file_headers(book.title, query.format)
    if query.format == "md":
        return Response(as_markdown(book), media_type="text/markdown", headers=headers)
    html = await asyncio.to_thread(page.as_html, book, Voices(room.log.path))
    return Response(html, media_type="text/html", headers=headers)


def _query(request: Request) -> BookQuery:
    try:
        return BookQuery.model_validate(dict(request.query_params))
    except ValidationError as error:
        raise malformed("bad_field", field=error.errors()[0]["loc"][0]) from None


def _as_json(book: Book, person: int) -> Json:
    """The words of a book, and which of them this person may change."""
    phrases = [
        {
            "key": phrase.key,
            "seat": phrase.seat,
            "name": book.names[phrase.seat],
            "text": phrase.text,
            "heard": phrase.heard,
            "may_correct": corrections.may_correct(book, person, phrase),
        }
        for phrase in book.tale.phrases
    ]
    may_name = corrections.may_name(book, person)
    return {"tale": book.number, "title": book.title, "may_name": may_name, "phrases": phrases}


def _summary(code: str, book: Book) -> Json:
    about = {"title": book.title, "names": book.names, "told": book.told}
    return {"code": code, "tale": book.number, **about}


def _all_tales(folder: Folder) -> list[Json]:
    tales: list[Json] = []
    for code in folder.codes():
        # The list of saved games tells of a file that cannot be read.
        with suppress(Refusal), closing(Log(folder.file(code))) as log:
            token = tokens.token(log.record(log.length), TABLE)
            tales += ({**_summary(code, book), "token": token} for book in books(log))
    return sorted(tales, key=lambda tale: -tale["told"])


ROUTES = [
    Route("/api/tales", tales_of_all_rooms),
    Route("/api/rooms/{code}/tales", tales_of_a_room),
    Route("/api/rooms/{code}/book", read),
    Route("/api/rooms/{code}/book", change, methods=["POST"]),
    Route("/api/rooms/{code}/book/frame", read_in_a_frame, methods=["POST"]),
]
