"""Uvicorn, set up for a party: its timeouts, its close codes, and a clean end with the terminal."""

import asyncio
import signal
import socket
import sys
import threading
from typing import Any

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode

from igroskaz import limits

# Safari does not send a POST again when the server has just closed its connection.
KEEP_ALIVE_SECONDS = 30 * 60
SHUTDOWN_SECONDS = 2
TOO_LARGE = 4413
CONSOLE_CLOSE_EVENTS = (2, 5, 6)  # Windows: the window was closed, a logoff, a shutdown.


class HttpProtocol(H11Protocol):
    """Drops a connection whose request's head, or refused body, is still arriving long after."""

    _stalled: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch(waiting=True)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        answered = self.cycle is None or self.cycle.response_complete
        self._watch(waiting=answered and self.transport.get_protocol() is self)

    def on_response_complete(self) -> None:
        self.cycle.body = bytearray()  # What came of a refused body is not kept meanwhile.
        self._watch(waiting=self.conn.their_state is h11.SEND_BODY)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch(waiting=False)
        super().connection_lost(exc)

    def _watch(self, *, waiting: bool) -> None:
        if waiting and not self._stalled:
            self._stalled = self.loop.call_later(limits.STALLED_SECONDS, self.transport.abort)
        elif self._stalled and not waiting:
            self._stalled.cancel()
            self._stalled = None


class SocketProtocol(WebSocketsSansIOProtocol):
    """Closes with 4413 at an oversized message, as at every other limit, and not with 1009."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        fail = self.conn.fail

        def fail_with_our_code(code: int, reason: str = "") -> None:
            fail(TOO_LARGE, "too_large") if code == CloseCode.MESSAGE_TOO_BIG else fail(
                code, reason
            )

        self.conn.fail = fail_with_our_code  # type: ignore[method-assign]

    def handle_parser_exception(self) -> None:
        """Closing with the rest of the message unread would reset the connection, and the client
        might never see the code. So the rest is read and dropped for a while."""
        if not self.close_sent:
            self.close_sent = True
            self.stop_keepalive()
            self.queue.put_nowait(
                {"type": "websocket.disconnect", "code": CloseCode.ABNORMAL_CLOSURE}
            )
            self.transport.write(b"".join(self.conn.data_to_send()))
            if self.transport.can_write_eof():
                self.transport.write_eof()
            self.close_timer = self.loop.call_later(SHUTDOWN_SECONDS, self.transport.close)


def server(app: ASGIApp, **options: Any) -> uvicorn.Server:
    """The options are uvicorn's."""
    ours: dict[str, Any] = {
        "loop": "igroskaz.server.event_loop:new_event_loop",
        "http": HttpProtocol,
        "ws": SocketProtocol,
        "log_level": "warning",
        "access_log": False,
        "server_header": False,
        "ws_max_size": limits.MESSAGE_BYTES,
        "ws_per_message_deflate": False,
        "timeout_keep_alive": KEEP_ALIVE_SECONDS,
        "timeout_graceful_shutdown": SHUTDOWN_SECONDS,
    }
    return uvicorn.Server(uvicorn.Config(app, **ours | options))


def serve(app: ASGIApp, listener: socket.socket, **options: Any) -> None:
    """Until Ctrl+C, or until the terminal is closed. Either way every room's file is left whole."""
    running, stopped = server(app, **options), threading.Event()

    def stop(*_: object) -> None:
        running.should_exit = True

    if sys.platform == "win32":
        import ctypes

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def on_console_event(event: int) -> bool:
            if event not in CONSOLE_CLOSE_EVENTS:
                return False
            stop()
            return stopped.wait()  # Windows ends the process as soon as this returns.

        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_console_event, True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup it stays ignored.
        signal.signal(signal.SIGHUP, stop)
    try:
        running.run([listener])
    finally:
        stopped.set()
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(on_console_event, False)
