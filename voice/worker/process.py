"""The one child process. It owns the networks and the microphones, and sends plain events."""

import contextlib
import ctypes
import functools
import logging
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection

from models.hub import ModelError
from voice.background import in_background
from voice.events import Heard
from voice.pipeline import networks
from voice.pipeline.assembly import Models
from voice.worker.channel import Channel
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

ROUND_SECONDS = 0.5  # Typed phrases are looked at this often, even if nothing arrives.
NICENESS = 5
BELOW_NORMAL_PRIORITY_CLASS = 0x4000

log = logging.getLogger(__name__)


def serve(requests: Connection, reports: Connection, model: str | None) -> None:
    """Handle requests until the server closes its end, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle.
    _lower_priority()
    networks.switch_threads_often()
    worker = Worker(reports, model)
    threading.Thread(target=worker.run, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            worker.handle(requests.recv())
    os._exit(0)  # There is nothing to save, and a decoding or a download may be under way.


class Worker:
    """`handle` never waits for the networks. `run` is the only thread that decodes."""

    def __init__(self, reports: Connection, model: str | None) -> None:
        self._reports, self._model = reports, model
        self._sending = threading.Lock()
        self._models = Models()
        self._arrived = self._models.changed
        self._channels: dict[str, Channel] = {}

    def handle(self, request: Request) -> None:
        name = request.channel
        if name not in self._channels:
            self._channels[name] = Channel(functools.partial(self._emit, name), self._arrived)
        channel = self._channels[name]
        match request:
            case SetTable():
                channel.table = request.table
            case Listen():
                channel.listen(request.source)
            case Feed():
                channel.feed(request.pcm)
            case MatchTyped():
                channel.type(request.phrase, request.text)
            case Forget():
                self._channels.pop(name).listen(None)
        self._arrived.set()

    def run(self) -> None:
        in_background(self._load)
        while True:
            self._arrived.clear()
            for channel in list(self._channels.values()):
                try:
                    channel.work(self._models)
                except Exception:  # One bad phrase must not stop the listening at every table.
                    log.exception("A phrase could not be heard")
                    channel.recover()
            self._arrived.wait(ROUND_SECONDS)

    def _load(self) -> None:
        """Whisper comes first, because keywords can match cards until the embedder has loaded."""
        errors = []
        for load in (self._load_speech, self._models.load_embedder):
            try:
                load()
            except Exception as error:
                errors.append(error)
        self._send(Loaded(_one_line(errors[0]) if errors else None))

    def _load_speech(self) -> None:
        self._models.load_speech(self._model, lambda lighter: self._send(ModelChanged(lighter)))

    def _emit(self, channel: str, event: Heard) -> None:
        if channel in self._channels:
            self._send((channel, event))

    def _send(self, report: Report) -> None:
        with self._sending, contextlib.suppress(OSError):  # `serve` exits if the server is gone.
            self._reports.send(report)


def _one_line(error: Exception) -> str:
    cause = str(error) if isinstance(error, ModelError) else f"cannot load models: {error!r}"
    return " ".join(cause.split())


def _lower_priority() -> None:
    """A tap on a phone must be answered at once, however hard Whisper is working."""
    networks.limit_threads()
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with contextlib.suppress(OSError):
            os.nice(NICENESS)
