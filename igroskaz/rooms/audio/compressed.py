"""Decodes the compressed sound of a far player's microphone as it arrives."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from typing import Literal, TypeAlias

import av

from igroskaz.refusal import Refusal
from models.whisper.transcript import SAMPLE_RATE

Format: TypeAlias = Literal["webm", "mp4"]

# What browsers' MediaRecorder makes, as a demuxer and its decoders. Nothing else is ever tried.
DEMUXERS: dict[Format, tuple[str, tuple[str, ...]]] = {
    "webm": ("matroska", ("opus", "libopus")),
    "mp4": ("mov", ("aac", "opus", "libopus")),
}
RESUME_SECONDS = 30  # A stream waits this long for a dropped connection to come back.
MOST_BYTES_PER_SECOND = 32_000  # Eight times what the pages ask for: Safari may ignore the wish.


class CompressedStream:
    """One recording of one page. It outlives a socket, so that the next socket can go on with it.

    The callbacks come from its own thread: `on_sound` with 16-bit mono samples at `SAMPLE_RATE`,
    and at last `on_end`.
    """

    def __init__(
        self,
        name: str,
        format: Format,
        on_sound: Callable[[bytes], None],
        on_end: Callable[[], None],
    ) -> None:
        self.name = name
        self.received = 0  # Bytes. The page sends the rest from here.
        self.sender: object = None  # The one socket whose bytes are taken.
        self.is_over = self.is_broken = False
        self._format, self._on_sound, self._on_end = format, on_sound, on_end
        self._chunks: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._rest = b""
        self._began = time.monotonic()
        threading.Thread(target=self._run, daemon=True).start()

    def add(self, chunk: bytes) -> None:
        if self.received + len(chunk) > MOST_BYTES_PER_SECOND * self._possible_seconds():
            raise Refusal("too_fast", HTTPStatus.TOO_MANY_REQUESTS)
        self.received += len(chunk)
        if chunk:
            self._chunks.put(chunk)

    def finish(self) -> None:
        """Decode what has come, and end."""
        self._chunks.put(None)

    def read(self, size: int) -> bytes:
        """For the demuxer: waits for bytes, and gives none only at the end."""
        if not (self._rest or self.is_over):
            try:
                self._rest = self._chunks.get(timeout=RESUME_SECONDS) or b""
            except queue.Empty:
                self._rest = b""
            self.is_over = not self._rest
        piece, self._rest = self._rest[:size], self._rest[size:]
        return piece

    def _run(self) -> None:
        samples = 0
        try:
            for pcm in self._decode():
                samples += len(pcm) // 2
                if samples > SAMPLE_RATE * self._possible_seconds():
                    raise ValueError("more sound than there has been time for")
                self._on_sound(pcm)
        except (av.FFmpegError, ValueError):
            self.is_broken = not self.is_over  # A recording that was merely cut off is not broken.
        finally:
            self.is_over = True
            self._on_end()

    def _decode(self) -> Iterator[bytes]:
        demuxer, decoders = DEMUXERS[self._format]
        options = {"probesize": "32", "analyzeduration": "1", "protocol_whitelist": "none"}
        options["codec_whitelist"] = ",".join(decoders)
        with av.open(self, "r", format=demuxer, options=options) as container:
            if not any(
                s.codec_context and s.codec_context.name in decoders
                for s in container.streams.audio[:1]
            ):
                raise ValueError("no sound in a known codec")
            resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
            for frame in container.decode(audio=0):
                for resampled in resampler.resample(frame):
                    yield resampled.to_ndarray().astype("<i2").tobytes()

    def _possible_seconds(self) -> float:
        """The longest that an honest page can have been recording."""
        return time.monotonic() - self._began + RESUME_SECONDS
