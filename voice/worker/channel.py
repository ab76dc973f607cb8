"""What the worker keeps for one room: its table, its source of sound and its typed phrases."""

import functools
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from voice.events import Heard, Match, Matched, Microphone, Phrase, Table
from voice.pipeline.assembly import Models, Pipeline
from voice.pipeline.intake import Intake
from voice.pipeline.listener import Listener
from voice.sound import sources
from voice.sound.audio_buffer import AudioBuffer
from voice.sound.sources import DeviceSource, FileSource, RemoteSource, Source

EARLY_SECONDS = 10  # Sound is kept this long while the models are loading.
EARLY_SOURCES = 3  # So are this many sources, such as presses of a phone's button.
RELEASE_SECONDS = 0.3  # A stopped source gets this long to release its device.
TYPED_WAIT_SECONDS = 3  # Typed text waits this long for the embedder, then gets keywords only.


class Channel:
    """One thread calls `work`, which decodes. Another calls the rest, which return at once."""

    def __init__(self, emit: Callable[[Heard], None], arrived: threading.Event) -> None:
        self.table: Table | None = None
        self._typed: deque[tuple[str, str, float]] = deque()  # Id, text, and when it came.
        self._emit, self._arrived = emit, arrived
        self._switching = threading.Lock()
        self._intake: Intake | None = None  # Of the present source.
        self._unheard: deque[Intake] = deque()  # Sources with sound left, the oldest first.
        self._fed: queue.SimpleQueue[bytes | None] | None = None
        self._file: FileSource | None = None  # It waits for the models to be warm.
        self._pipeline: Pipeline | None = None
        self._listener: Listener | None = None
        self._buffer = AudioBuffer(lambda: self.table is not None and self.table.recording)

    def listen(self, source: Source | None) -> None:
        with self._switching:
            if self._intake and self._fed:
                self._intake.mute()
                self._fed.put(None)  # It ends after the sound that it has been fed.
            elif self._intake:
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

    def type(self, phrase: str, text: str) -> None:
        self._typed.append((phrase, text, time.monotonic()))

    def work(self, models: Models) -> None:
        table = self.table
        if table and (self._pipeline is None or self._pipeline.table is not table):
            self._pipeline = Pipeline(models, table)
        while self._typed and self.table is table and self._can_answer(self._typed[0][2]):
            phrase, text, _ = self._typed.popleft()
            matches: Sequence[Match] = ()
            try:
                matches = self._pipeline.matcher.match(text) if self._pipeline else ()
            finally:
                self._emit(Matched(phrase, tuple(matches)))
        if models.transcriber and self._pipeline:
            self._hear(self._pipeline)
        else:
            self._idle()

    def recover(self) -> None:
        """Drop the unfinished phrase after a fault, so that the next one starts clean."""
        self._listener = None

    def _can_answer(self, typed_at: float) -> bool:
        is_complete = self._pipeline is None or self._pipeline.matcher.is_complete
        return is_complete or time.monotonic() >= typed_at + TYPED_WAIT_SECONDS

    def _idle(self) -> None:
        """Drop old sound while there is no model or no table to hear it with."""
        with self._switching:
            while len(self._unheard) > EARLY_SOURCES:
                self._unheard.popleft()
            for intake in self._unheard:
                intake.keep_only(EARLY_SECONDS)

    def _hear(self, pipeline: Pipeline) -> None:
        understanding = pipeline.understanding
        if self._listener is None or self._listener.understanding.lang != understanding.lang:
            for event in self._listener.finish() if self._listener else ():
                self._emit(event)
            self._listener = pipeline.listener()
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
                if isinstance(event, Phrase) and (recorded := self._buffer.cut(event)):
                    self._emit(recorded)
            if intake.is_drained:
                self._unheard.popleft()
                self._arrived.set()

    def _start(self, sound: Callable[[threading.Event], sources.Sound]) -> None:
        self._intake = Intake(sound, self._emit, self._arrived, tap=self._buffer.add)
        self._unheard.append(self._intake)
