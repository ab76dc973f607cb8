"""The routes by which the table adds the host's own pictures in the lobby, and removes them."""

import asyncio
from http import HTTPStatus
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from games.imaginarium.deck import NAMES, Deck, Picture
from games.imaginarium.deck_source import ImaginariumDecks
from games.imaginarium.game import Imaginarium
from igroskaz.api import messages
from igroskaz.api.auth import auth
from igroskaz.api.files import PRIVATE
from igroskaz.plugins.imaginarium import photo, picture_folder
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.lobby import decks
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room

FILE_BYTES = 64 * 2**20
DECKS = ImaginariumDecks()


async def own_pictures(request: Request) -> Response:
    """GET lists them. POST adds the file in the body, which `?file=NAME` names."""
    room = _table_in_lobby(request)
    if request.method == "POST":
        picture = await _stored(request)
        room = _table_in_lobby(request)  # The room may have changed while the file was read.
        own, name = _own(room), _file_name(request)
        if any(each.id == picture.id for each in own):
            raise Refusal("picture_twice", file=name)
        if len(own) >= picture_folder.MOST_PICTURES:
            raise Refusal("pictures_full", most=picture_folder.MOST_PICTURES)
        _play_with(room, (*own, picture))
    return _listing(room)


async def remove(request: Request) -> Response:
    """The stored copy stays, since a saved game may use it."""
    room = _table_in_lobby(request)
    _play_with(room, tuple(each for each in _own(room) if each.id != request.path_params["id"]))
    return _listing(room)


def _table_in_lobby(request: Request) -> Room:
    room, number = auth(request).by_token(request)
    if number != TABLE:
        raise Refusal("table_only", HTTPStatus.FORBIDDEN)
    auth(request).actions.spend((room.record.code, number))
    decks.deck_source(room.record)
    if room.record.game != Imaginarium.name:
        raise Refusal("pictures_not_for_game")
    return room


def _own(room: Room) -> tuple[Picture, ...]:
    """Those added here, or else the room's or the command line's."""
    chosen: Deck | None = room.record.deck
    default = (
        chosen if chosen and chosen.pictures else room.surroundings.default_deck(room.record.game)
    )
    deck: Deck | None = decks.uploaded(room.record) or default
    return deck.pictures if deck else ()


def _play_with(room: Room, own: tuple[Picture, ...]) -> None:
    """Along with the built-in pictures, unless the host has chosen to play without those."""
    chosen: Deck | None = room.record.deck
    alone = own and chosen and chosen.adds_to is None
    with room.event() as transaction:
        transaction.change(deck=DECKS.choose(None if alone else NAMES[0], Deck(own)))
        decks.keep_upload(transaction, Deck(own))


def _listing(room: Room) -> Response:
    return JSONResponse(DECKS.listing(Deck(_own(room))), headers=PRIVATE)


def _file_name(request: Request) -> str:
    return picture_folder.printable(request.query_params.get("file", ""))[-255:]


async def _stored(request: Request) -> Picture:
    name, data_dir = PurePath(_file_name(request)), auth(request).party.folder.path
    if name.suffix.lower() not in picture_folder.SUFFIXES:
        raise malformed("picture_other_kind", file=name)
    content = await messages.body(request, FILE_BYTES)

    def store() -> str | photo.Unusable:
        try:
            with TemporaryDirectory() as folder:
                (path := Path(folder) / f"upload{name.suffix}").write_bytes(content)
                return picture_folder.store(path, data_dir)
        except OSError as error:
            raise Refusal("folder_unusable", folder=error.filename, reason=error.strerror) from None

    id = await asyncio.to_thread(store)
    if isinstance(id, photo.Unusable):
        raise malformed(f"picture_{id.code}", file=name)
    return Picture(id, picture_folder.title_of(name))


ROUTES = [
    Route("/api/rooms/{code}/pictures", own_pictures, methods=["GET", "POST"]),
    Route("/api/rooms/{code}/pictures/{id}", remove, methods=["DELETE"]),
]
