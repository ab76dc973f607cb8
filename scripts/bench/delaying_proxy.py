"""A TCP proxy on loopback that behaves like a long and unsteady connection."""

import asyncio
from contextlib import suppress
from random import Random

HOST = "127.0.0.1"
CHUNK_BYTES = 65536
HANDSHAKE_TRIPS = 2  # A new connection's round trips: one for TCP and one for TLS 1.3.


class DelayingProxy:
    def __init__(self, target_port: int, delay_seconds: float, jitter_seconds: float) -> None:
        self._target_port = target_port
        self._delay_seconds, self._jitter_seconds = delay_seconds, jitter_seconds
        self._dice = Random(0)
        self._open: set[asyncio.StreamWriter] = set()
        self._is_cut = False

    async def start(self) -> asyncio.Server:
        return await asyncio.start_server(self._serve, HOST, 0)

    async def cut(self, seconds: float) -> None:
        """Reset every connection, losing what is on its way, and every new one for a while."""
        self._is_cut = True
        for writer in tuple(self._open):
            writer.transport.abort()
        try:
            await asyncio.sleep(seconds)
        finally:
            self._is_cut = False

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._is_cut:
            writer.transport.abort()
            return
        host_reader, host_writer = await asyncio.open_connection(HOST, self._target_port)
        self._open |= {writer, host_writer}
        try:
            await asyncio.sleep(HANDSHAKE_TRIPS * 2 * self._delay_seconds)
            await asyncio.gather(self._carry(reader, host_writer), self._carry(host_reader, writer))
        except asyncio.CancelledError:  # The benchmark is over.
            pass
        finally:
            self._open -= {writer, host_writer}
            writer.close()
            host_writer.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Each chunk gets a delay of its own, but none overtakes another."""
        loop = asyncio.get_running_loop()
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def receive() -> None:
            with suppress(ConnectionError):
                while chunk := await reader.read(CHUNK_BYTES):
                    jitter = self._dice.uniform(-self._jitter_seconds, self._jitter_seconds)
                    on_the_way.put_nowait((loop.time() + self._delay_seconds + jitter, chunk))
            on_the_way.put_nowait((loop.time() + self._delay_seconds, b""))

        async def deliver() -> None:
            while True:
                due, chunk = await on_the_way.get()
                await asyncio.sleep(due - loop.time())
                if not chunk or writer.is_closing():
                    return writer.close()
                writer.write(chunk)

        await asyncio.gather(receive(), deliver())
