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
FOR_GOOD = {"cache-control": "private, max-age=31536000, immutable"}  # Its name is its content's.
FOR_AN_EVENING = {"cache-control": "max-age=43200"}


async def picture(request: Request) -> Response:
    id = request.path_params["id"]
    if ID.fullmatch(id):
        if (painted := PAINTED / f"{id}.svg").is_file():
            return FileResponse(painted, headers=FOR_AN_EVENING)
        if (own := copy_of(auth(request).party.folder.path, id)).is_file():
            return FileResponse(own, media_type="image/jpeg", headers=FOR_GOOD)
    raise Refusal("not_found", HTTPStatus.NOT_FOUND)


async def descriptions(request: Request) -> Response:
    """Of the whole built-in deck, so that each device reads them in its own language."""
    lang = request.path_params["lang"]
    if lang not in LANGUAGES:
        raise Refusal(
            "unknown_language", HTTPStatus.NOT_FOUND, lang=lang, choices=", ".join(LANGUAGES)
        )
    return JSONResponse({each.id: each.description for each in builtin(lang).pictures})


ROUTES = [Route("/api/pictures/{id}", picture), Route("/api/descriptions/{lang}", descriptions)]
