"""The one child process. It owns the networks and the microphones, and sends plain events."""

import contextlib
import ctypes
import functools
import logging
import os
import signal
import sys
import threading
from concurrent.futures import Future, wait
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from models.hub import ModelError
from models.whisper.transcript import Transcriber
from voice.background import in_background
from voice.events import Heard
from voice.matching.deck_matchers import Matchers
from voice.pipeline import networks
from voice.worker.channel import Channel
from voice.worker.messages import (
    Feed,
    Forget,
    Listen,
    Loaded,
    MatchTyped,
    ModelChanged,
    Order,
    Report,
    SetTable,
)

if TYPE_CHECKING:
    from models.embeddings.embedder import Embedder

ROUND_SECONDS = 0.5  # Typed phrases are looked at this often, even if nothing arrives.
NICENESS = 5
BELOW_NORMAL_PRIORITY_CLASS = 0x4000

log = logging.getLogger(__name__)


def serve(orders: Connection, reports: Connection, model: str | None) -> None:
    """Obey orders until the server closes its end, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle.
    _give_way()
    networks.switch_threads_often()
    worker = Worker(reports, model)
    threading.Thread(target=worker.run, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            worker.obey(orders.recv())
    os._exit(0)  # There is nothing to save, and a decoding or a download may be under way.


class Worker:
    """`obey` never waits for the networks. `run` is the only thread that decodes."""

    def __init__(self, reports: Connection, model: str | None) -> None:
        self._reports, self._model = reports, model
        self._sending = threading.Lock()
        self._arrived = threading.Event()
        self._channels: dict[str, Channel] = {}
        self._recogniser: Transcriber | None = None

    def obey(self, order: Order) -> None:
        name = order.channel
        if name not in self._channels:
            self._channels[name] = Channel(functools.partial(self._emit, name), self._arrived)
        channel = self._channels[name]
        match order:
            case SetTable():
                channel.table = order.table
            case Listen():
                channel.listen(order.source)
            case Feed():
                channel.feed(order.pcm)
            case MatchTyped():
                channel.type(order.phrase, order.text)
            case Forget():
                self._channels.pop(name).listen(None)
        self._arrived.set()

    def run(self) -> None:
        recogniser = in_background(self._load_recogniser)
        embedder = in_background(lambda: self._load_embedder(after=recogniser))
        embedder.add_done_callback(lambda _: self._send(Loaded(_problem(recogniser, embedder))))
        matchers = Matchers(embedder, self._arrived.set)
        while True:
            self._arrived.clear()
            for channel in list(self._channels.values()):
                try:
                    channel.work(self._recogniser, matchers)
                except Exception:  # One bad phrase must not leave every table deaf.
                    log.exception("A phrase could not be heard")
                    channel.recover()
            self._arrived.wait(ROUND_SECONDS)

    def _load_recogniser(self) -> None:
        recogniser = networks.load_recogniser(self._model)
        if self._model is None:
            recogniser = networks.with_fallback(
                recogniser, lambda down: self._send(ModelChanged(down))
            )
        self._recogniser = recogniser
        self._arrived.set()

    def _load_embedder(self, after: Future[None]) -> "Embedder":
        """Hearing comes first, and keywords serve meanwhile."""
        wait([after])
        return networks.load_embedder()

    def _emit(self, channel: str, event: Heard) -> None:
        if channel in self._channels:
            self._send((channel, event))

    def _send(self, report: Report) -> None:
        with self._sending, contextlib.suppress(OSError):  # `serve` sees to a server that is gone.
            self._reports.send(report)


def _problem(recogniser: Future[None], embedder: "Future[Embedder]") -> str | None:
    error = recogniser.exception() or embedder.exception()
    if error is None:
        return None
    cause = str(error) if isinstance(error, ModelError) else f"cannot load models: {error!r}"
    return " ".join(cause.split())


def _give_way() -> None:
    """A tap on a phone must be answered at once, however hard Whisper is working."""
    networks.limit_threads()
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with contextlib.suppress(OSError):
            os.nice(NICENESS)
