"""What the worker keeps for one room: its table, its source of sound and its typed phrases."""

import functools
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from models.whisper.transcript import Transcriber
from voice.events import Heard, Match, Matched, Microphone, Phrase, Table
from voice.matching.deck_matchers import DeckMatcher, Matchers
from voice.pipeline.intake import Intake
from voice.pipeline.listener import Listener
from voice.pipeline.networks import understand
from voice.pipeline.understanding import Understanding
from voice.recognition.whisper_recogniser import WhisperRecogniser
from voice.sound import sources
from voice.sound.audio_buffer import AudioBuffer
from voice.sound.sources import DeviceSource, FileSource, RemoteSource, Source

EARLY_SECONDS = 10  # Of what is said before the models are loaded, this much is still heard.
EARLY_SOURCES = 3  # And this many that have ended, such as presses of a phone's button.
RELEASE_SECONDS = 0.3
TYPED_WAIT_SECONDS = 3  # For a matcher that knows meanings. Then keywords answer.


class Channel:
    """One thread gives it orders, which return at once. Another calls `work`, which decodes."""

    def __init__(self, emit: Callable[[Heard], None], arrived: threading.Event) -> None:
        self.table: Table | None = None
        self._typed: deque[tuple[str, str, float]] = deque()  # Id, text, and when it came.
        self._emit, self._arrived = emit, arrived
        self._switching = threading.Lock()
        self._intake: Intake | None = None  # Of the present source.
        self._unheard: deque[Intake] = deque()  # That one, after former ones with sound left.
        self._fed: queue.SimpleQueue[bytes | None] | None = None
        self._file: FileSource | None = None  # It waits for the models to be warm.
        self._understood: tuple[Table, DeckMatcher, Understanding] | None = None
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

    def work(self, transcriber: Transcriber | None, matchers: Matchers) -> None:
        table = self.table
        if table and (self._understood is None or self._understood[0] is not table):
            matcher = matchers.of(table)
            match = functools.partial(matcher.match, players=table.players)
            self._understood = table, matcher, understand(table, match)
        while self._typed and self.table is table and self._can_answer(self._typed[0][2]):
            phrase, text, _ = self._typed.popleft()
            matches: Sequence[Match] = ()
            try:
                matches = self._understood[1].match(text) if self._understood else ()
            finally:
                self._emit(Matched(phrase, tuple(matches)))
        if transcriber and self._understood:
            self._hear(transcriber, self._understood[2])
        else:
            self._idle()

    def recover(self) -> None:
        """Drop the phrase in hand after a fault, so that the next one starts clean."""
        self._listener = None

    def _can_answer(self, typed_at: float) -> bool:
        is_complete = self._understood is None or self._understood[1].is_complete
        return is_complete or time.monotonic() >= typed_at + TYPED_WAIT_SECONDS

    def _idle(self) -> None:
        """Let sound pass while nothing can hear it."""
        with self._switching:
            while len(self._unheard) > EARLY_SOURCES:
                self._unheard.popleft()
            for intake in self._unheard:
                intake.keep_only(EARLY_SECONDS)

    def _hear(self, transcriber: Transcriber, understanding: Understanding) -> None:
        if self._listener is None or self._listener.understanding.lang != understanding.lang:
            for event in self._listener.finish() if self._listener else ():
                self._emit(event)
            self._listener = Listener(WhisperRecogniser(transcriber, understanding), understanding)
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
            if intake.is_spent:
                self._unheard.popleft()
                self._arrived.set()

    def _start(self, sound: Callable[[threading.Event], sources.Sound]) -> None:
        self._intake = Intake(sound, self._emit, self._arrived, tap=self._buffer.add)
        self._unheard.append(self._intake)
