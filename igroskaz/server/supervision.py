"""Keeps the server's background loops running."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1.0


@asynccontextmanager
async def supervised(**loops: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Run the loops while inside. One that fails is logged by its name and started again."""
    tasks = [asyncio.create_task(_keep_running(name, loop)) for name, loop in loops.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _keep_running(name: str, loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await loop()
        except Exception:
            logger.exception("The %s loop failed, and starts again", name)
        await asyncio.sleep(RESTART_SECONDS)
