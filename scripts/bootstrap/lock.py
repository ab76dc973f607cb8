"""Lets one process at a time set up. The system frees the lock if its holder dies."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.bootstrap.console import say

POLL_SECONDS = 0.1
PATIENCE_POLLS = 10  # Starts that have nothing to install pass each other without a word.


@contextmanager
def locked(path: Path) -> Iterator[None]:
    with path.open("ab") as file:
        polls = 0
        while not _take(file.fileno()):
            polls += 1
            if polls == PATIENCE_POLLS:
                say("waiting for another set-up of this folder to finish...")
            time.sleep(POLL_SECONDS)
        yield


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
