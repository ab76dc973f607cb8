"""An event loop that goes on accepting connections after one of them has failed.

On Windows, asyncio closes the listening socket when a phone hangs up while it is being accepted
(python/cpython issue 93821). The selector loop does not, but there it holds only 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

RETRY_SECONDS = 0.01

Accepted = TypeVar("Accepted")


async def keep_accepting(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(RETRY_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[tuple[socket.socket, object]]:
            return asyncio.ensure_future(keep_accepting(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """asyncio also reports a failed accept from a task of its own. The host need not see it."""
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    new_event_loop = asyncio.new_event_loop
