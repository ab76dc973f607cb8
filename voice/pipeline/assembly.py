"""Assembles the pipeline. `igroskaz listen` and a hosted game both get theirs from here."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from models.whisper.transcript import Transcriber
from voice.matching.deck_matchers import Matchers
from voice.pipeline import networks
from voice.pipeline.listener import Listener
from voice.recognition.whisper_recogniser import WhisperRecogniser
from voice.speakers.prints import VoicePrints
from voice.speakers.samples import Encode
from voice.speakers.tracker import SpeakerTracker
from voice.table import Table

if TYPE_CHECKING:
    from models.embeddings.embedder import Embedder

POLL_SECONDS = 0.5  # On Windows, Ctrl+C cannot break a wait that has no timeout.


class Models:
    """The networks of one process, which all its tables share. Each may load in any thread."""

    def __init__(self) -> None:
        self.changed = threading.Event()  # Set when a network has loaded or a matcher is complete.
        self.transcriber: Transcriber | None = None
        self.voice_encoder: Encode | None = None
        self._embedder: Future[Embedder] = Future()
        self.matchers = Matchers(self._embedder, self.changed.set)

    def embedder(self) -> "Embedder | None":
        """None until it has loaded."""
        future = self._embedder
        return future.result() if future.done() and not future.exception() else None

    def load_speech(self, model: str | None, on_fallback: Callable[[bool], None] | None) -> None:
        """Load Whisper. Raises `ModelError`.

        With `on_fallback`, and unless a model was named, a smaller one takes over whenever the
        machine cannot keep up. The callback is told whether the smaller one is now in use.
        """
        transcriber = networks.load_recogniser(model)
        if on_fallback and model is None:
            transcriber = networks.with_fallback(transcriber, on_fallback)
        self.transcriber = transcriber
        self.changed.set()

    def load_embedder(self) -> None:
        """Until this succeeds, cards are matched by keywords alone. Raises `ModelError`."""
        try:
            self._embedder.set_result(networks.load_embedder())
        except Exception as error:
            self._embedder.set_exception(error)
            raise

    def load_voice_encoder(self) -> Encode:
        """Until this succeeds, no speaker is guessed. Raises `ModelError`."""
        self.voice_encoder = networks.load_voice_encoder()
        self.changed.set()
        return self.voice_encoder


class Pipeline:
    """The models, fitted to one table's language, players, cards and commands."""

    def __init__(self, models: Models, table: Table) -> None:
        self.table = table
        self.matcher = models.matchers.of(table)
        match = functools.partial(self.matcher.match, players=table.players)
        self.understanding = networks.understand(table, match, models.embedder)
        self._models = models
        self.understanding.commands_like("")  # Its index is built now, and not in mid-phrase.

    def wait_for_matcher(self) -> None:
        """Wait until it matches by meaning. Call `Models.load_embedder` first."""
        while not self.matcher.is_complete:
            self._models.changed.wait(POLL_SECONDS)
            self._models.changed.clear()

    def speakers(self, prints: VoicePrints, microphone: str = "") -> SpeakerTracker | None:
        """A tracker for a listener's `speakers`, or None if the voice encoder is not loaded."""
        encode = self._models.voice_encoder
        return SpeakerTracker(encode, prints, self.table.players, microphone) if encode else None

    def listener(self, *, previews: bool = True, threshold: float | None = None) -> Listener:
        """A listener for one source of sound. Call `Models.load_speech` first."""
        transcriber = self._models.transcriber
        assert transcriber is not None
        recogniser = WhisperRecogniser(transcriber, self.understanding, previews=previews)
        return Listener(recogniser, self.understanding, threshold=threshold)
