"""What the worker keeps for one microphone of a room: its table, its sound and its listener."""

import functools
import queue
import threading
import time
from collections import deque
from collections.abc import Callable

from voice.events import Heard, Microphone, Phrase
from voice.pipeline.assembly import Models, Pipeline
from voice.pipeline.intake import Intake
from voice.pipeline.listener import Listener
from voice.sound import sources
from voice.sound.audio_buffer import AudioBuffer
from voice.sound.sources import DeviceSource, FileSource, RemoteSource, Source
from voice.worker.table_work import TableWork
from voice.worker.voices import ChannelVoices

EARLY_SECONDS = 10  # Sound is kept this long while the models are loading.
EARLY_SOURCES = 3  # So are this many sources, such as presses of a phone's button.
RELEASE_SECONDS = 0.3  # A stopped source gets this long to release its device.


class Channel:
    """One thread calls `work`, which decodes. Another calls the rest, which return at once."""

    def __init__(self, name: str, models: Models, emit: Callable[[Heard], None]) -> None:
        self.text = TableWork(models, emit)
        self.voices = ChannelVoices(name, emit)
        self.ignored_until = 0.0  # The table screen is speaking, and must not be heard.
        self._models, self._emit = models, emit
        self._switching = threading.Lock()
        self._intake: Intake | None = None  # Of the present source.
        self._unheard: deque[Intake] = deque()  # Sources with sound left, the oldest first.
        self._fed: queue.SimpleQueue[bytes | None] | None = None
        self._file: FileSource | None = None  # It waits for the models to be warm.
        self._listener: Listener | None = None
        self._buffer = AudioBuffer(lambda: bool(self.text.table and self.text.table.recording))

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

    def work(self) -> None:
        if self._models.transcriber and (pipeline := self.text.pipeline):
            self._hear(pipeline)
        else:
            self._idle()

    def recover(self) -> None:
        """Drop the unfinished phrase after a fault, so that the next one starts clean."""
        self._listener = None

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
        self._listener.speakers = self.voices.follow(pipeline)
        if self._file and self.text.is_current:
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
                self._models.changed.set()

    def _start(self, sound: Callable[[threading.Event], sources.Sound]) -> None:
        self._intake = Intake(
            sound,
            self._emit,
            self._models.changed,
            tap=self._buffer.add,
            is_ignored=lambda: time.monotonic() < self.ignored_until,
        )
        self._unheard.append(self._intake)
