"""What the worker keeps for one room: its table, its source of sound and its typed phrases."""

import functools
import queue
import threading
from collections import deque
from collections.abc import Callable

from models.speech.transcript import Transcriber
from voice.events import Heard, Matched, Microphone, Table
from voice.sound import sources
from voice.sound.sources import DeviceSource, FileSource, RemoteSource, Source
from voice.streaming.intake import Intake
from voice.streaming.listener import Listener, Understanding

EARLY_SECONDS = 10  # Of what is said before the models are loaded, this much is still heard.
RELEASE_SECONDS = 0.3


class Channel:
    """One thread gives it orders, which return at once. Another calls `work`, which decodes."""

    def __init__(self, emit: Callable[[Heard], None], arrived: threading.Event) -> None:
        self.table: Table | None = None
        self.typed: deque[tuple[str, str]] = deque()  # Phrase ids with their texts.
        self._emit, self._arrived = emit, arrived
        self._switching = threading.Lock()
        self._intake: Intake | None = None  # Of the present source.
        self._unheard: deque[Intake] = deque()  # That one, after former ones with sound left.
        self._fed: queue.SimpleQueue[bytes] | None = None
        self._file: FileSource | None = None  # It waits for the models to be warm.
        self._understood: tuple[Table, Understanding] | None = None
        self._listener: Listener | None = None

    def listen(self, source: Source | None) -> None:
        with self._switching:
            if self._intake:
                self._intake.stop()
                self._intake.join(RELEASE_SECONDS)
            self._intake = self._fed = self._file = None
            match source:
                case DeviceSource():
                    self._start(functools.partial(sources.from_device, source))
                case RemoteSource():
                    fed = self._fed = queue.SimpleQueue()
                    self._start(lambda _: sources.from_remote(source, fed))
                case FileSource() | None:
                    self._emit(Microphone("off"))
                    self._file = source

    def feed(self, pcm: bytes) -> None:
        if self._fed:
            self._fed.put(pcm)

    def idle(self) -> None:
        """Let sound pass while nothing can hear it."""
        with self._switching:
            while self._unheard and self._unheard[0] is not self._intake:
                self._unheard.popleft()
            if self._intake:
                self._intake.keep_only(EARLY_SECONDS)

    def work(
        self, transcriber: Transcriber | None, understand: Callable[[Table], Understanding]
    ) -> None:
        table = self.table
        if table and (self._understood is None or self._understood[0] is not table):
            self._understood = table, understand(table)
        understanding = self._understood[1] if self._understood else None
        while self.typed and self.table is table:
            phrase, text = self.typed.popleft()
            self._emit(Matched(phrase, tuple(understanding.match(text) if understanding else ())))
        if transcriber and understanding:
            self._hear(transcriber, understanding)
        else:
            self.idle()

    def recover(self) -> None:
        """Drop the phrase in hand after a fault, so that the next one starts clean."""
        self._listener = None

    def _hear(self, transcriber: Transcriber, understanding: Understanding) -> None:
        if self._listener is None or self._listener.understanding.lang != understanding.lang:
            for event in self._listener.finish() if self._listener else ():
                self._emit(event)
            self._listener = Listener(transcriber, understanding)
        self._listener.understanding = understanding
        if self._file:
            with self._switching:
                if self._file:
                    self._start(functools.partial(sources.from_file, self._file))
                    self._file = None
        if self._unheard:
            intake = self._unheard[0]
            for event in intake.pass_to(self._listener):
                self._emit(event)
            if intake.is_spent:
                self._unheard.popleft()
                self._arrived.set()

    def _start(self, sound: Callable[[threading.Event], sources.Sound]) -> None:
        self._intake = Intake(sound, self._emit, self._arrived)
        self._unheard.append(self._intake)
