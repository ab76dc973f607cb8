"""Runs a slow job, such as loading a model, in a thread of its own."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


def in_background(job: Callable[[], Result]) -> Future[Result]:
    """Unlike an executor's thread, this one does not hold up the exit while a model downloads."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
