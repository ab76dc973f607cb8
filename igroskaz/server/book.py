"""The routes of the storybook: reading it, correcting it, and listing old tales."""

import asyncio
from dataclasses import asdict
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
from igroskaz.refusal import malformed
from igroskaz.rooms import tokens
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.rooms.saves import saved_games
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
    rest: str | None = None  # With it, the phrase is split in two.
    seat: int | None = None
    join: bool | None = None


async def read(request: Request) -> Response:
    return await _respond(request, *auth(request).by_token(request))


async def read_in_a_frame(request: Request) -> Response:
    """A frame cannot send a header, and a token must stay out of addresses: a form brings it."""
    form = dict(parse_qsl((await messages.body(request)).decode(errors="replace")))
    return await _respond(request, *auth(request).by_token(request, form.get("token", "")))


async def change(request: Request) -> Response:
    room, person = auth(request).by_token(request)
    auth(request).actions.spend((room.record.code, person))
    asked = messages.shaped(await messages.body(request), Change)
    room, _ = auth(request).by_token(request)
    book = await _tidied(open_book(room.log, _query(request).tale))
    room, person = auth(request).by_token(request)  # The room may have closed while we waited.
    match asked.model_dump(exclude_none=True):
        case {"title": title, **more} if not more:
            corrections.name(room, book, person, title)
        case {"phrase": key, "text": text, **more} if not more:
            corrections.correct(room, book, person, key, text)
        case {"phrase": key, "text": text, "rest": rest, **more} if not more:
            corrections.split(room, book, person, key, text, rest)
        case {"phrase": key, "seat": seat, **more} if not more:
            corrections.move(room, book, person, key, seat)
        case {"phrase": key, "join": True, **more} if not more:
            corrections.join(room, book, person, key)
        case _:
            raise malformed("bad_correction")
    await room.saved()
    book = await _tidied(open_book(room.log, book.number).shown())
    return JSONResponse(_as_json(book, person), headers=PRIVATE)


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
    book = await _tidied(open_book(room.log, query.tale).shown())
    if query.format == "json":
        return JSONResponse(_as_json(book, person), headers=PRIVATE)
    headers = file_headers(book.title, query.format)
    if query.format == "md":
        return Response(as_markdown(book), media_type="text/markdown", headers=headers)
    html = await asyncio.to_thread(page.as_html, book, Voices(room.log.path))
    return Response(html, media_type="text/html", headers=headers)


async def _tidied(book: Book) -> Book:
    await asyncio.to_thread(lambda: book.tale)
    return book


def _query(request: Request) -> BookQuery:
    try:
        return BookQuery.model_validate(dict(request.query_params))
    except ValidationError as error:
        raise malformed("bad_field", field=error.errors()[0]["loc"][0]) from None


def _as_json(book: Book, person: int) -> Json:
    """The words of a book, and which of them this person may change."""
    joins = corrections.joins(book)
    phrases = [
        {
            **asdict(phrase),
            "name": book.names[phrase.seat],
            "may_join": phrase.key in joins,
            "may_correct": corrections.may_correct(book, person, phrase),
        }
        for phrase in book.tale.phrases
    ]
    about = {"tale": book.number, "title": book.title, "names": book.names}
    return {**about, "may_name": corrections.may_name(book, person), "phrases": phrases}


def _summary(code: str, book: Book) -> Json:
    about = {"title": book.shown().title, "names": book.names, "told": book.told}
    return {"code": code, "tale": book.number, **about}


def _all_tales(folder: Folder) -> list[Json]:
    """A room that cannot be read is left out here. The list of saved games tells of it."""
    by_room = saved_games.summarise(folder.rooms, "tales", _tales_in)
    tales = (tale for found in by_room.values() for tale in found)
    return sorted(tales, key=lambda tale: -tale["told"])


def _tales_in(log: Log) -> list[Json]:
    record = log.record(log.length)
    token = tokens.token(record, TABLE)
    return [{**_summary(record.code, book), "token": token} for book in books(log)]


ROUTES = [
    Route("/api/tales", tales_of_all_rooms),
    Route("/api/rooms/{code}/tales", tales_of_a_room),
    Route("/api/rooms/{code}/book", read),
    Route("/api/rooms/{code}/book", change, methods=["POST"]),
    Route("/api/rooms/{code}/book/frame", read_in_a_frame, methods=["POST"]),
]
