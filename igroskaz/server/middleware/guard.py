"""Keeps other sites out: checks `Host` and `Origin`, and sends the security headers."""

import ipaddress
import socket
from collections.abc import Iterable
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from igroskaz.api.errors import refusal_response
from igroskaz.refusal import Refusal

POLICY = (
    # Older Firefox loads the symbols of <svg><use> under default-src.
    "default-src 'self'; object-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data: blob:; media-src 'self' data: blob:; frame-src 'self'; "
    # Older Safari does not count a page's own socket as 'self'.
    "connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


class Guard:
    def __init__(self, app: ASGIApp, names: Iterable[str] = ()) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local", *names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if refusal := self._refusal(host, headers.get("origin")):
            is_page = scope["type"] == "http"
            no = refusal_response(HTTPConnection(scope), refusal) if is_page else WebSocketClose()
            await no(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.setdefault("content-security-policy", POLICY.format(host=host))
                sent.setdefault("cache-control", "no-cache")
                sent["x-content-type-options"] = "nosniff"
                sent["referrer-policy"] = "same-origin"
            await send(message)

        await self._app(scope, receive, send_guarded)

    def _refusal(self, host: str, origin: str | None) -> Refusal | None:
        if not self._is_ours(host):
            return Refusal("wrong_host", HTTPStatus.FORBIDDEN)
        if origin is not None and origin.lower().partition("://")[2] != host:
            return Refusal("wrong_origin", HTTPStatus.FORBIDDEN)
        return None

    def _is_ours(self, host: str) -> bool:
        """Any address is, but only a known name: another site can point its own name at us."""
        try:
            parts = urlsplit(f"//{host}")
            name = parts.hostname or ""
            spelled = f"[{name}]" if ":" in name else name
            if host not in (spelled, f"{spelled}:{parts.port}"):
                return False
            return name in self._names or ipaddress.ip_address(name) is not None
        except ValueError:
            return False
