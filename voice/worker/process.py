"""The one child process. It owns the networks and the microphones, and sends plain events."""

import contextlib
import ctypes
import functools
import logging
import os
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection

from models.hub import ModelError
from voice.background import in_background
from voice.events import Heard
from voice.pipeline import networks
from voice.pipeline.assembly import Models
from voice.speakers.prints import VoicePrints
from voice.worker.channel import Channel
from voice.worker.exit_causes import of_error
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

ROUND_SECONDS = 0.5  # Silence wakes no thread, so the channels are also looked at this often.
STUCK_SECONDS = 60  # No machine that can play takes this long over five seconds of sound.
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
    while True:
        try:
            request = requests.recv()
        except (EOFError, OSError):
            break
        worker.handle(request)
    os._exit(0)  # There is nothing to save, and a decoding or a download may be under way.


class Worker:
    """`handle` never waits for the networks. `run` is the only thread that decodes."""

    def __init__(self, reports: Connection, model: str | None) -> None:
        self._reports, self._model = reports, model
        self._sending = threading.Lock()
        self._models = Models()
        self._prints: dict[str, VoicePrints] = {}  # By room.
        self._beats_waited = 0  # Since the decoding thread last finished a step.
        self._channels: dict[str, Channel] = {}

    def handle(self, request: Request) -> None:
        name = request.channel
        if name not in self._channels:
            self._channels[name] = Channel(name, self._models, functools.partial(self._emit, name))
        channel = self._channels[name]
        match request:
            case SetTable():
                channel.text.set_table(request.table)
            case Listen():
                channel.listen(request.source)
            case Feed():
                channel.feed(request.pcm)
            case MatchTyped():
                channel.text.match(request.phrase, request.text)
            case SetVoices():
                channel.voices.settings = request
                self._share_prints(channel, request.room)
                if channel.voices.prints:
                    channel.voices.prints.keep_only(request.players)
            case TeachVoice() if prints := channel.voices.prints:
                (prints.teach if request.spoke else prints.unteach)(request.phrase, request.player)
            case IgnoreSound():
                channel.ignored_until = request.until
            case Forget():
                self._share_prints(channel, None)
                self._channels.pop(name).listen(None)
        self._models.changed.set()

    def run(self) -> None:
        in_background(self._load)
        in_background(self._beat)
        while True:
            self._models.changed.clear()
            for channel in list(self._channels.values()):
                try:
                    channel.work()
                except Exception:  # One bad phrase must not stop the listening at every table.
                    log.exception("A phrase could not be heard")
                    channel.recover()
                self._beats_waited = 0
            self._beats_waited = 0
            self._models.changed.wait(ROUND_SECONDS)

    def _share_prints(self, channel: Channel, room: str | None) -> None:
        """Give a channel its room's voice prints, and erase those that no channel uses any more."""
        channel.voices.prints = self._prints.setdefault(room, VoicePrints()) if room else None
        used = [each.voices.prints for each in self._channels.values()]
        for unused in [key for key, prints in self._prints.items() if prints not in used]:
            self._prints.pop(unused).erase()

    def _beat(self) -> None:
        """Show the server that this process runs, or give up if only the decoding is stuck."""
        while self._beats_waited * HEARTBEAT_SECONDS < STUCK_SECONDS:
            self._beats_waited += 1
            self._send(Heartbeat())
            time.sleep(HEARTBEAT_SECONDS)
        self._send(Crashed("a decoding never finished"))

    def _load(self) -> None:
        """Whisper comes first. Keywords match cards meanwhile, and a game needs no voice prints."""
        errors = []
        for load in (self._load_speech, self._models.load_embedder):
            try:
                load()
            except Exception as error:
                errors.append(error)
        self._send(Loaded(_one_line(errors[0]) if errors else None))
        try:
            if self._models.transcriber:
                self._models.load_voice_encoder()
        except Exception as error:
            log.warning("Voices will not be told apart: %s", _one_line(error))

    def _load_speech(self) -> None:
        self._models.load_speech(self._model, lambda lighter: self._send(ModelChanged(lighter)))

    def _emit(self, channel: str, event: Heard) -> None:
        if channel in self._channels:
            self._send((channel, event))

    def _send(self, report: Report) -> None:
        with self._sending, contextlib.suppress(OSError):  # `serve` exits if the server is gone.
            self._reports.send(report)


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split()) if isinstance(error, ModelError) else of_error(error)


def _lower_priority() -> None:
    """A tap on a phone must be answered at once, however hard Whisper is working."""
    networks.limit_threads()
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with contextlib.suppress(OSError):
            os.nice(NICENESS)
