"""Refusals as HTTP responses, in the language of whoever reads them."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from igroskaz.refusal import Refusal
from igroskaz.words import LANGUAGES


def language(visitor: HTTPConnection) -> str:
    """The one that the page asks for, else the room's, else the host's."""
    asked = visitor.headers.get("x-language", "")
    return asked if asked in LANGUAGES else getattr(visitor.state, "lang", visitor.app.state.lang)


def refusal_response(visitor: HTTPConnection, refusal: Refusal) -> Response:
    answer = {"error": refusal.code, "message": refusal.message(language(visitor))}
    return JSONResponse(answer, refusal.status)


async def handle(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        wrong_method = error.status_code == HTTPStatus.METHOD_NOT_ALLOWED
        error = Refusal("wrong_method" if wrong_method else "not_found", error.status_code)
    assert isinstance(error, Refusal)
    return refusal_response(request, error)
