"""Reads a recording of any common format as a stream."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.errors import SoundError
from voice.sound.convert import Converter
from voice.sound.headers import is_short_wav, joined_parts

MISSING_SECONDS = 0.5  # Headers round lengths, and codecs pad them.
AMR_PAUSE_BYTES = 6  # A frame of comfort noise. One that holds speech has at least 13.
MP3_TAGS = (b"ID3", b"TAG", b"APETAGEX")


def check(path: str | Path) -> None:
    """Raise `SoundError` unless the file begins with sound that can be read."""
    with closing(read(path)) as blocks:
        next(blocks)


def read(path: str | Path) -> Generator[Samples, None, None]:
    """Blocks of mono sound at 16 kHz. A faulty file gives all that it has, then `SoundError`.

    The error's code is "damaged" if spots were skipped but the end was reached.
    """
    progress = _Progress()
    with _open(path) as file:
        for part in joined_parts(file):
            yield from _read_part(part, path, progress)
    if not progress.seconds:
        if progress.damaged_at is not None:
            raise SoundError("not_audio", f"{path} is damaged: none of its sound can be read")
        raise SoundError("empty", f"{path} is empty: it holds no sound")
    if progress.damaged_at is not None:
        message = f"{path} is damaged at {progress.damaged_at:.1f} s; the rest of it was heard"
        raise SoundError("damaged", message)


@dataclass
class _Progress:
    seconds: float = 0.0  # Of the sound that has been given out.
    damaged_at: float | None = None  # The first bad packet.
    ends_badly: bool = False  # The latest packet was bad.


def _read_part(file: BinaryIO, path: str | Path, progress: _Progress) -> Iterator[Samples]:
    is_short, began = is_short_wav(file), progress.seconds
    try:
        # An open file, so that no name is taken for an address, and no playlist is followed.
        container = av.open(
            file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore"
        )
    except (av.FFmpegError, OSError) as error:
        if began:
            raise SoundError("cut_off", f"{path} is cut off after {began:.1f} s") from error
        message = f"{path} is not an audio file, or it is damaged or cut off"
        raise SoundError("not_audio", message) from error
    with container:
        if not container.streams.audio:
            raise SoundError("not_audio", f"{path} is not an audio file: it has no sound track")
        try:
            for block in _decode(container, progress):
                if len(block):
                    progress.seconds += len(block) / SAMPLE_RATE
                    yield block
        except (av.FFmpegError, OSError, ValueError) as error:
            message = f"{path} is damaged or cut off after {progress.seconds:.1f} s"
            raise SoundError("cut_off", message) from error
        missing = _promised_seconds(container) - (progress.seconds - began)
        if is_short or missing > MISSING_SECONDS or (progress.ends_badly and progress.seconds):
            raise SoundError("cut_off", f"{path} is cut off after {progress.seconds:.1f} s")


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


def _decode(container: InputContainer, progress: _Progress) -> Iterator[Samples]:
    shape = None
    convert = Converter(SAMPLE_RATE)
    for packet in container.demux(audio=0):
        try:
            frames = packet.decode()
        except av.FFmpegError:
            if not _is_harmless(packet):
                progress.ends_badly = True
                if progress.damaged_at is None:
                    progress.damaged_at = progress.seconds
            if shape:  # Silence in its place keeps the times of the later words right.
                seconds = min(float((packet.duration or 0) * (packet.time_base or 0)), 1)
                yield convert(np.zeros((round(seconds * shape[0]), 1), dtype=np.float32))
            continue
        if packet.size:
            progress.ends_badly = False
        for frame in frames:
            # Recordings that were joined end to end can change their shape midway.
            if shape != (shape := (frame.sample_rate, frame.layout.name, frame.format.name)):
                yield convert.flush()
                convert = Converter(frame.sample_rate)
                to_floats = av.AudioResampler(format="flt")
            for floats in to_floats.resample(frame):
                samples = np.asarray(floats.to_ndarray(), dtype=np.float32)
                yield convert(samples.reshape(-1, floats.layout.nb_channels))
    yield convert.flush()


def _is_harmless(packet: "av.Packet[av.AudioStream]") -> bool:
    """Whether the decoder refused a phone's pause frame, or the tags between two joined MP3s."""
    if packet.stream.codec_context.name.startswith("amr"):
        return packet.size <= AMR_PAUSE_BYTES
    return bytes(packet).startswith(MP3_TAGS)


def _promised_seconds(container: InputContainer) -> float:
    """The length in the header, for formats that state it. That of an MP3 may be a guess."""
    stream = container.streams.audio[0]
    stated = {"flac", "m4a", "aiff"} & set(container.format.name.split(","))
    if stated and stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    if "webm" in container.format.name and len(container.streams) == 1:
        return (container.duration or 0) / av.time_base
    return 0.0
