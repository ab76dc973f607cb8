"""Imaginarium's pictures by their ids, built-in or the host's own, and the words for them."""

import re
from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from games.imaginarium.deck import builtin
from igroskaz.api.auth import auth
from igroskaz.plugins.imaginarium.picture_folder import copy_of
from igroskaz.refusal import Refusal
from igroskaz.words import LANGUAGES

PAINTED = Path(__file__).parent / "web" / "pictures"
ID = re.compile(r"[a-z0-9-]{1,80}")
CACHE_FOREVER = {"cache-control": "private, max-age=31536000, immutable"}  # Named by its hash.
CACHE_12_HOURS = {"cache-control": "max-age=43200"}


async def picture(request: Request) -> Response:
    id = request.path_params["id"]
    if ID.fullmatch(id):
        if (painted := PAINTED / f"{id}.svg").is_file():
            return FileResponse(painted, headers=CACHE_12_HOURS)
        if (own := copy_of(auth(request).party.folder.path, id)).is_file():
            return FileResponse(own, media_type="image/jpeg", headers=CACHE_FOREVER)
    raise Refusal("not_found", HTTPStatus.NOT_FOUND)


async def descriptions(request: Request) -> Response:
    """The descriptions of the built-in pictures, which each device asks for in its language."""
    lang = request.path_params["lang"]
    if lang not in LANGUAGES:
        raise Refusal(
            "unknown_language", HTTPStatus.NOT_FOUND, lang=lang, choices=", ".join(LANGUAGES)
        )
    return JSONResponse({each.id: each.description for each in builtin(lang).pictures})


ROUTES = [Route("/api/pictures/{id}", picture), Route("/api/descriptions/{lang}", descriptions)]
