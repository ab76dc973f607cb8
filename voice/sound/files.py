"""Reads a recording of any common format as a stream."""

import os
import struct
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.errors import SoundError
from voice.sound.convert import Converter

MISSING_SECONDS = 0.5  # Headers round lengths, and codecs pad them.
UNKNOWN_WAV_BYTES = 0x7FFF0000  # A recorder that cannot seek back writes about this, or more.


def check(path: str | Path) -> None:
    """Raise `SoundError` unless the file begins with sound that can be read."""
    with closing(read(path)) as blocks:
        next(blocks)


def read(path: str | Path) -> Generator[Samples, None, None]:
    """Blocks of mono sound at 16 kHz. A damaged file gives what it has, then `SoundError`."""
    with _open(path) as file:
        cut_off = _is_short_wav(file)
        try:
            # An open file, so that no name is taken for an address, and no playlist is followed.
            container = av.open(
                file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore"
            )
        except (av.FFmpegError, OSError) as error:
            message = f"{path} is not an audio file, or it is damaged or cut off"
            raise SoundError("not_audio", message) from error
        with container:
            if not container.streams.audio:
                raise SoundError("not_audio", f"{path} is not an audio file: it has no sound track")
            seconds = 0.0
            try:
                for block in _decode(container):
                    if len(block):
                        seconds += len(block) / SAMPLE_RATE
                        yield block
            except (av.FFmpegError, OSError, ValueError) as error:
                message = f"{path} is damaged or cut off after {seconds:.1f} s"
                raise SoundError("cut_off", message) from error
            if cut_off or seconds < _promised_seconds(container) - MISSING_SECONDS:
                raise SoundError("cut_off", f"{path} is cut off after {seconds:.1f} s")
            if not seconds:
                raise SoundError("empty", f"{path} is empty: it holds no sound")


def _open(path: str | Path) -> BinaryIO:
    file = Path(path)
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise SoundError("unreadable", f"{path} is a folder, not an audio file")
    try:
        if file.is_file() and file.stat().st_size == 0:
            raise SoundError("empty", f"{path} is empty")
        return file.open("rb")
    except FileNotFoundError as error:
        raise SoundError("missing", f"{path}: no such file") from error
    except OSError as error:
        raise SoundError("unreadable", f"cannot read {path}: {error.strerror}") from error


def _decode(container: InputContainer) -> Iterator[Samples]:
    shape = None
    convert = Converter(SAMPLE_RATE)
    for frame in container.decode(audio=0):
        # Recordings that were joined end to end can change their shape midway.
        if shape != (shape := (frame.sample_rate, frame.layout.name, frame.format.name)):
            yield convert.flush()
            convert = Converter(frame.sample_rate)
            to_floats = av.AudioResampler(format="flt")
        for floats in to_floats.resample(frame):
            samples = np.asarray(floats.to_ndarray(), dtype=np.float32)
            yield convert(samples.reshape(-1, floats.layout.nb_channels))
    yield convert.flush()


def _promised_seconds(container: InputContainer) -> float:
    """The length in the header, for formats that state it. That of an MP3 may be a guess."""
    stream = container.streams.audio[0]
    stated = {"flac", "m4a", "aiff"} & set(container.format.name.split(","))
    if stated and stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return 0.0


def _is_short_wav(file: BinaryIO) -> bool:
    """Whether this is a WAV that is shorter than its header says, which the decoder passes over."""
    if not file.seekable():
        return False
    header = file.read(12).ljust(12)
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    riff, promised, wave = struct.unpack("<4sI4s", header)
    return (riff, wave) == (b"RIFF", b"WAVE") and size + 64 < promised < UNKNOWN_WAV_BYTES
