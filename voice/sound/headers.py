"""Checks the sizes in WAV, M4A and WebM headers, where the decoder would stop silently."""

import io
import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

HEADER_BYTES = 12
WEBM_START = b"\x1a\x45\xdf\xa3"
UNKNOWN_WAV_BYTES = 0x7FFF0000  # A recorder that cannot seek back writes about this, or more.


def joined_parts(file: BinaryIO) -> Iterator[BinaryIO]:
    """The file itself, or each of the recordings that were joined into it byte for byte."""
    starts = _starts(file) if file.seekable() else []
    if len(starts) < 2:
        yield file
        return
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        file.seek(start)
        yield io.BytesIO(file.read(-1 if end is None else end - start))


def is_short_wav(file: BinaryIO) -> bool:
    """Whether this is a WAV that is shorter than its header says."""
    if not file.seekable():
        return False
    promised = _wav_bytes(_header_at(file, 0))
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    return size + 64 < promised < UNKNOWN_WAV_BYTES


def _starts(file: BinaryIO) -> list[int]:
    """Where each recording begins. These formats are rows of parts that state their own size."""
    starts, at, end = [], 0, file.seek(0, os.SEEK_END)
    first = _header_at(file, 0)
    if first[4:8] == b"ftyp":
        size_of, mark = _m4a_bytes, slice(4, 8)
    else:
        size_of, mark = _webm_bytes if first[:4] == WEBM_START else _wav_bytes, slice(4)
    while at < end and (size := size_of(header := _header_at(file, at))) >= 8:
        if header[mark] == first[mark]:
            starts.append(at)
        at += size
    file.seek(0)
    return starts


def _header_at(file: BinaryIO, offset: int) -> bytes:
    file.seek(offset)
    return file.read(HEADER_BYTES).ljust(HEADER_BYTES, b"\0")


def _wav_bytes(header: bytes) -> int:
    """The size of the whole file that a WAV header states; 0 for any other header."""
    riff, size, wave = struct.unpack("<4sI4s", header)
    return int(size) + 8 if (riff, wave) == (b"RIFF", b"WAVE") else 0


def _m4a_bytes(header: bytes) -> int:
    return int.from_bytes(header[:4], "big")


def _webm_bytes(header: bytes) -> int:
    """After a 4-byte id comes the size, whose first set bit tells how many bytes it takes."""
    length = min(9 - header[4].bit_length(), 8)
    return 4 + length + int.from_bytes(header[4 : 4 + length], "big") % (1 << 7 * length)
