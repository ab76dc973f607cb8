"""A channel's work on text: fitting the pipeline to its table, and matching typed phrases.

It has a thread of its own, so that a huge deck or a flood of text delays no other room.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from voice.events import Matched
from voice.pipeline.assembly import Models, Pipeline
from voice.reading import Match
from voice.table import Table

TYPED_WAIT_SECONDS = 3  # Typed text waits this long for the embedder, then gets keywords only.
POLL_SECONDS = 0.05
# Of all channels. With no limit, rooms that open together would each load the same dictionaries.
STEPS_AT_ONCE = 3

_slots = threading.Semaphore(STEPS_AT_ONCE)

log = logging.getLogger(__name__)


class TableWork:
    """Every method returns at once. The thread lives only while there is work."""

    def __init__(self, models: Models, emit: Callable[[Matched], None]) -> None:
        self.table: Table | None = None
        self.pipeline: Pipeline | None = None  # It is of an earlier table until the next is built.
        self._models, self._emit = models, emit
        self._fitted: Table | None = None  # The latest table that a pipeline was tried for.
        self._typed: deque[tuple[str, str, float]] = deque()  # Id, text, and when it came.
        self._lock = threading.Lock()
        self._is_running = False

    @property
    def is_current(self) -> bool:
        return self._fitted is self.table

    def set_table(self, table: Table) -> None:
        self.table = table
        self._start()

    def match(self, phrase: str, text: str) -> None:
        """One `Matched` event answers."""
        self._typed.append((phrase, text, time.monotonic()))
        self._start()

    def _start(self) -> None:
        with self._lock:
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while True:
            with self._lock:
                if self.is_current and not self._typed:
                    self._is_running = False
                    return
            try:
                self._step()
            except Exception:  # The next table or phrase may well work.
                log.exception("A table's text could not be prepared or matched")

    def _step(self) -> None:
        if (table := self.table) and not self.is_current:
            try:
                with _slots:
                    table = self.table or table  # A later one may have come meanwhile.
                    self.pipeline = Pipeline(self._models, table)
            finally:
                self._fitted = table
                self._models.changed.set()
            return
        phrase, text, typed_at = self._typed[0]
        matcher = self.pipeline.matcher if self.pipeline else None
        if matcher and not matcher.is_complete and time.monotonic() < typed_at + TYPED_WAIT_SECONDS:
            time.sleep(POLL_SECONDS)
            return
        self._typed.popleft()
        matches: Sequence[Match] = ()
        try:
            with _slots:
                matches = matcher.match(text) if matcher else ()
        finally:
            self._emit(Matched(phrase, tuple(matches)))
