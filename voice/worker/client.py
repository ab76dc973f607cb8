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

from voice.events import Heard, KnownVoices, Matched, Microphone
from voice.sound.sources import DeviceSource, FileSource, RemoteSource, Source
from voice.table import Table
from voice.worker import exit_causes
from voice.worker.messages import (
    HEARTBEAT_SECONDS,
    Crashed,
    Feed,
    Forget,
    Heartbeat,
    IgnoreSound,
    Listen,
    Loaded,
    MatchTyped,
    ModelChanged,
    Report,
    Request,
    SetTable,
    SetVoices,
    TeachVoice,
)

__all__ = ["DeviceSource", "FileSource", "RemoteSource", "Source", "WorkerClient"]

# The wait before a restart, by the number of crashes in a row.
RESTART_SECONDS = (0, 1, 3, 10, 30)
HEALTHY_SECONDS = 60  # A worker that lived this long resets the count of crashes.
TROUBLE_CRASHES = 3  # After this many in a row, the table is told.
EXIT_SECONDS = 2
# A worker that misses this many heartbeats has hung. They are counted, and not timed, so that a
# laptop's sleep is not taken for a hang. Loading a library can stop every thread for long.
MISSED_BEATS = 7
MISSED_BEATS_WHILE_LOADING = 120
HUNG = "the process that listens stopped answering"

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
        self._is_loading, self._is_restarting = True, False
        self._hurried = False
        self._crashes = 0
        # What a new worker has to be told, if this one crashes.
        self._tables: dict[str, SetTable] = {}
        self._voices: dict[str, SetVoices] = {}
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
            self._process.kill()  # It has nothing to save, and a hung one ignores gentler signals.
            self._process.join(EXIT_SECONDS)

    def set_table(self, channel: str, table: Table) -> None:
        with self._lock:
            request = SetTable(channel, table)
            if self._tables.get(channel) != request:
                self._tables[channel] = request
                self._send(request)

    def set_voices(
        self, channel: str, room: str | None, players: tuple[str, ...], floor: str | None
    ) -> None:
        """Tell voices apart with this room's prints, or not at all. `floor` is to talk from now."""
        with self._lock:
            last = self._voices.get(channel)
            if last is None or (last.room, last.players, last.floor) != (room, players, floor):
                self._voices[channel] = SetVoices(channel, room, players, floor, time.monotonic())
                self._send(self._voices[channel])

    def teach_voice(self, channel: str, phrase: str, player: str, *, spoke: bool) -> None:
        """A recent phrase from any channel of this one's room was, or was not, this player's."""
        with self._lock:
            if channel in self._tables:
                self._send(TeachVoice(channel, phrase, player, spoke))

    def ignore_sound(self, channel: str, until: float) -> None:
        """Hear only silence until this time on `time.monotonic()`."""
        with self._lock:
            if channel in self._tables:
                self._send(IgnoreSound(channel, until))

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
            for known in (self._tables, self._voices, self._sources, self._microphones):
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
        threading.Thread(target=self._watch, args=(process, reports), daemon=True).start()

    def _watch(self, process: BaseProcess, reports: Connection) -> None:
        """Pass on a worker's reports for as long as it lives, and then start the next one."""
        born = time.monotonic()
        with reports:
            cause = self._read(reports)
        if self._closing.is_set():
            return
        if cause is None:
            process.join(EXIT_SECONDS)
            cause = exit_causes.of_exit_code(process.exitcode)
        process.kill()
        process.join(EXIT_SECONDS)
        if time.monotonic() - born >= HEALTHY_SECONDS:
            self._crashes = 0
        while not self._closing.is_set():
            self._after_crash(cause)
            self._closing.wait(RESTART_SECONDS[min(self._crashes, len(RESTART_SECONDS)) - 1])
            try:
                self._restart()
                return
            except OSError as error:
                cause = f"the process that listens cannot be started: {error.strerror}"

    def _read(self, reports: Connection) -> str | None:
        """Why the worker is of no more use, or None if it has closed the pipe without a word."""
        missed = 0
        with contextlib.suppress(EOFError, OSError):
            while missed < (MISSED_BEATS_WHILE_LOADING if self._is_loading else MISSED_BEATS):
                if not reports.poll(HEARTBEAT_SECONDS):
                    missed += 1
                    continue
                report: Report = reports.recv()
                if isinstance(report, Crashed):
                    return report.cause
                missed = 0
                if not isinstance(report, Heartbeat):
                    self._receive(report)
            return HUNG
        return None

    def _receive(self, report: Loaded | ModelChanged | tuple[str, Heard]) -> None:
        if isinstance(report, Loaded):
            self.ready, self.problem = report.problem is None, report.problem
            self._is_loading = self._is_restarting = False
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

    def _after_crash(self, cause: str) -> None:
        log.warning("The listener will be started again: %s", cause)
        with self._lock:
            self.ready, self._hurried, self._absent = False, False, True
            self._is_loading = self._is_restarting = True
            self._crashes += 1
            channels = list(self._voices)
            self._microphones.clear()
            self._outbox.put(None)
            dropped = []
            if self._crashes >= TROUBLE_CRASHES:
                self.problem = cause
                # One of these phrases may be what crashes it.
                dropped, self._unanswered = list(self._unanswered), {}
        for channel, phrase in dropped:
            self._deliver(channel, Matched(phrase, ()))
        for channel in channels:  # The prints were in that process.
            self._deliver(channel, KnownVoices(frozenset()))
        self._repeat_states()

    def _restart(self) -> None:
        with self._lock:
            if self._closing.is_set():
                return
            self._outbox = queue.SimpleQueue()
            self._spawn()
            self._absent = False
            # A file is not played again: the table has heard it.
            live = [r for r in self._sources.values() if not isinstance(r.source, FileSource)]
            requests: list[Request] = [
                *self._tables.values(),
                *self._voices.values(),
                *live,
                *self._unanswered.values(),
            ]
            for request in requests:
                self._send(request)

    def _repeat_states(self) -> None:
        with self._lock:
            channels = {*self._tables, *self._sources}
            states = {name: self._microphones.get(name, Microphone("off")) for name in channels}
        for channel, state in states.items():
            self._deliver(channel, state)

    def _deliver(self, channel: str, event: Heard) -> None:
        if self._is_restarting and isinstance(event, Microphone):
            event = replace(event, state="restarting")
        elif self._hurried and isinstance(event, Microphone) and event.state == "listening":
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
    try:
        from voice.worker.process import serve  # Only the child pays for these imports.

        serve(requests, reports, model)
    except Exception as error:
        log.exception("The process that listens cannot go on")
        reports.send(Crashed(exit_causes.of_error(error)))
