"""The routes that belong to no room: the pages, their words, and what is on offer."""

import mimetypes
from collections.abc import Iterator
from dataclasses import asdict
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from igroskaz.api.auth import auth
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.refusal import Refusal
from igroskaz.rooms.party import CODE_LENGTH
from igroskaz.standalone import fonts
from igroskaz.standalone.html import WEB
from igroskaz.words import LANGUAGES, words
from voice.commands.reader import examples

# Windows takes these from its registry, where they are often wrong, and modules then do not load.
for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(kind, suffix)


async def page(request: Request) -> Response:
    code = request.path_params.get("code")
    if code is not None and not (code.isalnum() and len(code) <= CODE_LENGTH + 1):
        raise Refusal("not_found", HTTPStatus.NOT_FOUND)
    return FileResponse(WEB / "index.html")


async def health(request: Request) -> Response:
    worker = auth(request).party.microphones.worker
    return JSONResponse({"ready": worker.ready and worker.problem is None})


async def games(request: Request) -> Response:
    listed = [
        {
            "name": name,
            "modes": [
                {
                    "name": mode,
                    "min": plugin.rules.players(mode)[0],
                    "max": plugin.rules.players(mode)[-1],
                }
                for mode in plugin.rules.modes
            ],
            "settings": [asdict(setting) for setting in plugin.settings],
            "about": plugin.about,
        }
        for name, plugin in PLUGINS.items()
    ]
    return JSONResponse(
        {
            "languages": LANGUAGES,
            "lang": request.app.state.lang,
            "games": listed,
        }
    )


async def language(request: Request) -> Response:
    lang = request.path_params["lang"]
    if lang not in LANGUAGES:
        raise Refusal(
            "unknown_language", HTTPStatus.NOT_FOUND, lang=lang, choices=", ".join(LANGUAGES)
        )
    of_games = (examples(plugin.commands(lang)) for plugin in PLUGINS.values())
    commands = {name: said for each in of_games for name, said in each.items()}
    return JSONResponse({**words(lang), "commands": commands})


def of_the_games() -> Iterator[BaseRoute]:
    """Each game's own routes, and its screens."""
    for name, plugin in PLUGINS.items():
        yield from plugin.routes
        yield Mount(f"/web/games/{name}", StaticFiles(directory=plugin.web))


ROUTES: list[BaseRoute] = [
    Route("/", page),
    Route("/health", health),
    Route("/api/games", games),
    Route("/api/words/{lang}", language),
    Mount("/web", StaticFiles(directory=WEB)),
    Mount("/fonts", StaticFiles(directory=fonts.FOLDER)),
    Route("/{code}", page),
]
