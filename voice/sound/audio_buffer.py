"""The latest sound of a table that is being recorded, from which its phrases are cut."""

import threading
from collections import deque
from collections.abc import Callable

import av
import numpy as np

from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.events import Phrase, Recorded
from voice.sound.frames import Frame, frames_in

KEPT_SECONDS = 120  # Longer than any phrase, and than decoding falls behind.
LEAD_SECONDS = 0.2  # The times of words are rough, and a clipped syllable is easy to hear.
TAIL_SECONDS = 0.3
FADE_SAMPLES = SAMPLE_RATE // 50  # Phrases are joined with no click.
PEAK = 0.9
MOST_GAIN = 8.0  # A voice from across the room is lifted, but not the hiss of a silence.
BITS_PER_SECOND = 32_000


class AudioBuffer:
    """It is empty unless `is_on()`. The intake's thread calls `add`, and another calls `cut`."""

    def __init__(self, is_on: Callable[[], bool]) -> None:
        self._is_on = is_on
        self._frames: deque[Frame] = deque(maxlen=frames_in(KEPT_SECONDS))
        self._lock = threading.Lock()
        self._cut_until = 0.0

    def add(self, frame: Frame) -> None:
        with self._lock:
            if self._is_on():
                self._frames.append(frame)
            else:
                self._frames.clear()

    def cut(self, phrase: Phrase) -> Recorded | None:
        """The sound of a narrated phrase, as far as it is still in the buffer."""
        # Do not repeat sound that the previous phrase already holds.
        start = max(phrase.start - LEAD_SECONDS, min(self._cut_until, phrase.start))
        end = self._cut_until = phrase.end + TAIL_SECONDS
        with self._lock:
            blocks = [frame.samples for frame in self._frames if start <= frame.at < end]
        if not (blocks and phrase.narration and self._is_on()):
            return None
        return Recorded(phrase.phrase, _mp3(_levelled(np.concatenate(blocks))))


def _levelled(samples: Samples) -> Samples:
    gain = PEAK / max(float(np.abs(samples).max()), PEAK / MOST_GAIN)
    from_an_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    levelled: Samples = (samples * gain * np.minimum(from_an_edge / FADE_SAMPLES, 1)).astype("f4")
    return levelled


def _mp3(samples: Samples) -> bytes:
    """Bare frames at a constant rate, with no header, so that phrases can simply be joined."""
    encoder = av.CodecContext.create("libmp3lame", "w")
    assert isinstance(encoder, av.AudioCodecContext)
    encoder.sample_rate, encoder.bit_rate = SAMPLE_RATE, BITS_PER_SECOND
    encoder.layout, encoder.format = "mono", "fltp"
    frame = av.AudioFrame.from_ndarray(samples[None], format="fltp", layout="mono")
    frame.sample_rate = SAMPLE_RATE
    return b"".join(bytes(packet) for packet in (*encoder.encode(frame), *encoder.encode(None)))
