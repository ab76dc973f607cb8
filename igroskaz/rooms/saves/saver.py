"""Writes a room's events in a thread, so that the server's loop never waits for the disk."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress

from igroskaz.refusal import Refusal
from igroskaz.rooms.saves.log import Log
from igroskaz.storage.room_file import cannot_save

logger = logging.getLogger(__name__)

QUIET_SECONDS = 2.0  # After this long with no event, the file is made whole on its own.


class Saver:
    """Events that come during one write go together in the next."""

    def __init__(
        self, log: Log, threads: Executor, settled: Callable[[Refusal | None], None]
    ) -> None:
        """`settled` is called after each write: with the refusal, if its events were dropped."""
        self._log, self._threads, self._settled = log, threads, settled
        self._work = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._waiting: list[tuple[int, asyncio.Future[Refusal | None]]] = []
        self._saved = log.saved  # The log's own count moves before the loop has been told.
        self._stopping = False
        log.on_append = self._wake

    async def saved(self) -> None:
        """Wait until every event so far is on the disk. Raises Refusal if they were dropped."""
        if self._saved < self._log.length:
            result = asyncio.get_running_loop().create_future()
            self._waiting.append((self._log.length, result))
            if refusal := await result:
                raise refusal

    async def stop(self) -> None:
        """Write what is left, and close the file."""
        self._stopping = True
        self._work.set()
        if self._task:
            await asyncio.shield(self._task)

    def _wake(self) -> None:
        self._work.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._saved < self._log.length:
            while await self._has_more():
                try:
                    await loop.run_in_executor(self._threads, self._log.save)
                except Refusal as refusal:
                    logger.warning(refusal.message("en"))
                    self._settle(refusal)
                except Exception as error:
                    logger.exception("A room could not be saved")
                    self._settle(cannot_save(error))
                else:
                    self._settle(None)
            await loop.run_in_executor(self._threads, self._log.close)

    async def _has_more(self) -> bool:
        if self._saved == self._log.length and not self._stopping:
            self._work.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._work.wait(), QUIET_SECONDS)
        return self._saved < self._log.length

    def _settle(self, refusal: Refusal | None) -> None:
        self._saved = self._log.saved
        if refusal:
            self._log.drop_unsaved()
        waiting, self._waiting = self._waiting, []
        for number, result in waiting:
            if number > self._saved and not refusal:
                self._waiting.append((number, result))
            elif not result.done():
                result.set_result(refusal)
        try:
            self._settled(refusal)
        except Exception:
            logger.exception("A room failed after a write")
