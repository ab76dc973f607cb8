"""The server's client for the process that listens. Nothing here imports torch, or waits for it."""

import contextlib
import logging
import multiprocessing
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from voice.events import Heard, Matched, Microphone, Table
from voice.sound.sources import DeviceSource, FileSource, RemoteSource, Source
from voice.worker.messages import (
    Feed,
    Forget,
    Listen,
    Loaded,
    MatchTyped,
    ModelChanged,
    Report,
    Request,
    SetTable,
)

__all__ = ["DeviceSource", "FileSource", "RemoteSource", "Source", "WorkerClient"]

# The wait before a restart, by the number of crashes in a row.
RESTART_SECONDS = (0, 1, 3, 10, 30)
HEALTHY_SECONDS = 60  # A worker that lived this long resets the count of crashes.
TROUBLE_CRASHES = 3  # After this many in a row, the table is told.
EXIT_SECONDS = 2

log = logging.getLogger(__name__)


class WorkerClient:
    """Listens for any number of channels, each with its own table and source.

    `on_event` is called from a thread of its own. When `ready` or `problem` changes, every channel
    is told the state of its microphone again.
    """

    def __init__(self, on_event: Callable[[str, Heard], None], *, model: str | None = None) -> None:
        self.ready = False  # The models are loaded.
        self.problem: str | None = None  # Why they are not, in one line.
        self._on_event, self._model = on_event, model
        self._lock = threading.RLock()
        self._outbox: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._process: BaseProcess | None = None
        self._closing = threading.Event()
        self._absent = False  # A worker has crashed, and the next has not been started.
        self._hurried = False
        self._crashes = 0
        # What a new worker has to be told, if this one crashes.
        self._tables: dict[str, SetTable] = {}
        self._sources: dict[str, Listen] = {}
        self._unanswered: dict[tuple[str, str], MatchTyped] = {}
        self._microphones: dict[str, Microphone] = {}

    def start(self) -> None:
        self._spawn()

    def close(self) -> None:
        with self._lock:
            self._closing.set()
            self.ready = False
            self._outbox.put(None)
        if self._process:
            self._process.terminate()
            self._process.join(EXIT_SECONDS)

    def set_table(self, channel: str, table: Table) -> None:
        with self._lock:
            request = SetTable(channel, table)
            if self._tables.get(channel) != request:
                self._tables[channel] = request
                self._send(request)

    def listen(self, channel: str, source: Source) -> None:
        """Replace the channel's source. A file starts to play once the models are warm."""
        with self._lock:
            self._sources[channel] = Listen(channel, source)
            self._send(self._sources[channel])

    def feed(self, channel: str, pcm: bytes) -> None:
        """Pass on 16-bit mono little-endian sound for a `RemoteSource`."""
        with self._lock:
            if channel in self._sources:
                self._send(Feed(channel, pcm))

    def stop_listening(self, channel: str) -> None:
        """Stop the channel's source. What has been said is still transcribed."""
        with self._lock:
            if self._sources.pop(channel, None):
                self._send(Listen(channel, None))

    def forget(self, channel: str) -> None:
        with self._lock:
            for known in (self._tables, self._sources, self._microphones):
                known.pop(channel, None)
            self._unanswered = {k: v for k, v in self._unanswered.items() if v.channel != channel}
            self._send(Forget(channel))

    def match(self, channel: str, phrase_id: str, text: str) -> None:
        """Find the mentions in typed narration. One `Matched` event answers."""
        with self._lock:
            if not (self._absent and self._crashes >= TROUBLE_CRASHES):
                self._unanswered[channel, phrase_id] = MatchTyped(channel, phrase_id, text)
                self._send(self._unanswered[channel, phrase_id])
                return
        self._deliver(channel, Matched(phrase_id, ()))

    def _send(self, request: Request) -> None:
        if not (self._closing.is_set() or self._absent):
            self._outbox.put(request)

    def _spawn(self) -> None:
        context = multiprocessing.get_context("spawn")
        their_requests, requests = context.Pipe(duplex=False)
        reports, their_reports = context.Pipe(duplex=False)
        process = context.Process(
            target=_serve, args=(their_requests, their_reports, self._model), daemon=True
        )
        process.start()
        self._process = process
        their_requests.close()
        their_reports.close()
        threading.Thread(target=_write, args=(self._outbox, requests), daemon=True).start()
        threading.Thread(target=self._read, args=(reports,), daemon=True).start()

    def _read(self, reports: Connection) -> None:
        born = time.monotonic()
        with reports, contextlib.suppress(EOFError, OSError):
            while True:
                self._receive(reports.recv())
        if time.monotonic() - born >= HEALTHY_SECONDS:
            self._crashes = 0
        while not self._closing.is_set():
            self._after_crash()
            self._closing.wait(RESTART_SECONDS[min(self._crashes, len(RESTART_SECONDS)) - 1])
            with contextlib.suppress(OSError):  # The system may be too short of memory for it.
                self._restart()
                return

    def _receive(self, report: Report) -> None:
        if isinstance(report, Loaded):
            self.ready, self.problem = report.problem is None, report.problem
            self._repeat_states()
            return
        if isinstance(report, ModelChanged):
            self._hurried = report.lighter
            self._repeat_states()
            return
        channel, event = report
        with self._lock:
            if isinstance(event, Microphone):
                self._microphones[channel] = event
            elif isinstance(event, Matched):
                self._unanswered.pop((channel, event.phrase), None)
        self._deliver(channel, event)

    def _after_crash(self) -> None:
        log.warning("The process that listens has stopped, and will be started again")
        with self._lock:
            self.ready, self._hurried, self._absent = False, False, True
            self._crashes += 1
            self._microphones.clear()
            self._outbox.put(None)
            dropped = []
            if self._crashes >= TROUBLE_CRASHES:
                self.problem = "the process that listens keeps stopping; memory may be short"
                # One of these phrases may be what crashes it.
                dropped, self._unanswered = list(self._unanswered), {}
        for channel, phrase in dropped:
            self._deliver(channel, Matched(phrase, ()))
        self._repeat_states()

    def _restart(self) -> None:
        with self._lock:
            if self._closing.is_set():
                return
            if self._process:
                self._process.kill()  # Its pipe has closed, but it may still be running.
                self._process.join(EXIT_SECONDS)
            self._outbox = queue.SimpleQueue()
            self._spawn()
            self._absent = False
            # A file is not played again: the table has heard it.
            live = [r for r in self._sources.values() if not isinstance(r.source, FileSource)]
            requests: list[Request] = [*self._tables.values(), *live, *self._unanswered.values()]
            for request in requests:
                self._send(request)

    def _repeat_states(self) -> None:
        with self._lock:
            channels = {*self._tables, *self._sources}
            states = {name: self._microphones.get(name, Microphone("off")) for name in channels}
        for channel, state in states.items():
            self._deliver(channel, state)

    def _deliver(self, channel: str, event: Heard) -> None:
        if self._hurried and isinstance(event, Microphone) and event.state == "listening":
            event = replace(event, state="hurried")
        try:
            if not self._closing.is_set():
                self._on_event(channel, event)
        except Exception:  # A fault in one room must not end the events of the others.
            log.exception("An event could not be handled")


def _write(outbox: queue.SimpleQueue[Request | None], requests: Connection) -> None:
    """Runs in a thread of its own, because a full pipe blocks its writer."""
    with requests, contextlib.suppress(OSError):
        while request := outbox.get():
            requests.send(request)


def _serve(requests: Connection, reports: Connection, model: str | None) -> None:
    from voice.worker.process import serve  # Only the child pays for these imports.

    serve(requests, reports, model)
