"""Live sources of sound. Each is read as blocks, with news of its state in between."""

import queue
import threading
import time
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias, cast

import numpy as np

from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.errors import SoundError
from voice.events import Microphone, MicrophoneState
from voice.sound import devices, files
from voice.sound.convert import Converter

RETRY_SECONDS = 1.0
DENIED_SECONDS = 3.0  # Of exact zeros from the start, which no real room gives.
PLAY_SAMPLES = 512


@dataclass(frozen=True)
class DeviceSource:
    """A microphone of this machine."""

    name: str | None = None  # None is the default one.


@dataclass(frozen=True)
class FileSource:
    """A recording, played at its natural speed."""

    path: str | Path


@dataclass(frozen=True)
class RemoteSource:
    """Sound that is fed from elsewhere, such as a browser's microphone."""

    rate: int


Source: TypeAlias = DeviceSource | FileSource | RemoteSource
Sound: TypeAlias = Generator[Samples | Microphone, None, None]


def from_device(source: DeviceSource, stop: threading.Event) -> Sound:
    """Records until stopped, and waits for a device that is missing to come back."""
    name = source.name or ""
    has_worked = False
    while not stop.is_set():
        zeros, alive = 0, False
        try:
            for block in devices.record(source.name):
                has_worked = True
                alive = alive or bool(block.any())
                zeros += len(block)
                denied = not alive and zeros > DENIED_SECONDS * SAMPLE_RATE
                yield Microphone("denied" if denied else "listening", name)
                yield block
        except SoundError as error:
            state = cast(MicrophoneState, error.code)
            yield Microphone("unplugged" if has_worked else state, name)
            if state == "no_portaudio":
                return
            stop.wait(RETRY_SECONDS)


def from_file(source: FileSource, stop: threading.Event) -> Sound:
    name = Path(source.path).name
    due = None
    for block in files.read(source.path):
        if due is None:
            due = time.monotonic()
            yield Microphone("listening", name)
        for start in range(0, len(block), PLAY_SAMPLES):
            piece = block[start : start + PLAY_SAMPLES]
            due += len(piece) / SAMPLE_RATE
            if stop.wait(due - time.monotonic()):
                return
            yield piece
    yield Microphone("off", name)


def from_remote(source: RemoteSource, fed: queue.SimpleQueue[bytes | None]) -> Sound:
    """Sound that is fed as 16-bit mono little-endian PCM, until None is."""
    convert = Converter(source.rate)
    pcm = b""
    yield Microphone("listening")
    while True:
        try:
            more = fed.get(timeout=devices.STALLED_SECONDS)
        except queue.Empty:
            yield Microphone("unplugged")
            continue
        if more is None:
            yield convert.flush()
            return
        pcm += more
        whole = len(pcm) // 2
        samples = (np.frombuffer(pcm, dtype="<i2", count=whole) / 2**15).astype(np.float32)
        pcm = pcm[whole * 2 :]
        yield Microphone("listening")
        yield convert(samples[:, None])
