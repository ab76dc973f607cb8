"""Reading what a client sent, whatever it sent."""

import asyncio
import json
import math
from http import HTTPStatus
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request

from games.game import Json
from igroskaz import limits
from igroskaz.refusal import Refusal, malformed

Shape = TypeVar("Shape", bound=BaseModel)

DEEPEST = 8
LARGEST_NUMBER = 2**53


async def body(request: Request, most_bytes: int = limits.MESSAGE_BYTES) -> bytes:
    too_large = Refusal("too_large", HTTPStatus(413), most=most_bytes // 1024)
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced[:20]) > most_bytes:
        raise too_large
    received, loop = bytearray(), asyncio.get_running_loop()
    try:
        async with asyncio.timeout(limits.STALLED_SECONDS) as timeout:
            async for chunk in request.stream():
                received += chunk
                if len(received) > most_bytes:
                    raise too_large
                earned = (timeout.when() or 0) + len(chunk) / limits.SLOWEST_BYTES_PER_SECOND
                timeout.reschedule(min(earned, loop.time() + limits.STALLED_SECONDS))
    except TimeoutError:
        raise Refusal("too_slow", HTTPStatus.REQUEST_TIMEOUT) from None
    except ClientDisconnect:
        raise malformed("not_json") from None
    return bytes(received)


def parsed(message: str | bytes) -> Json:
    try:
        value = json.loads(message)
        _check(value, DEEPEST)
    except (ValueError, RecursionError):
        raise malformed("not_json") from None
    if not isinstance(value, dict):
        raise malformed("not_json")
    return value


def shaped(message: str | bytes, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate(parsed(message), strict=True)
    except ValidationError as error:
        raise malformed("bad_field", field=error.errors()[0]["loc"][0]) from None


def _check(value: object, depth: int) -> None:
    """Refuse what Python reads as JSON but could not store or send on."""
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, int | float):
        if abs(value) > LARGEST_NUMBER or not math.isfinite(value):
            raise ValueError(value)
    elif isinstance(value, dict | list):
        if depth == 0:
            raise ValueError(depth)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth - 1)
