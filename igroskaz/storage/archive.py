"""An exported game: a ZIP file with the room's file, its recorded voices and its own pictures."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from igroskaz import limits
from igroskaz.refusal import malformed

ROOM = "room.sqlite"
VOICES = "voices"
DATA = "data"
SQLITE_HEADER = b"SQLite format 3\0"
# Nothing else is unpacked, so an archive can write nowhere else.
MEMBER = re.compile(
    rf"{re.escape(ROOM)}|{VOICES}/[\w-]{{1,80}}\.mp3|{DATA}/[a-z]{{1,20}}/[\w-]{{1,80}}\.jpg",
    re.ASCII,
)


def pack(room: Path, voices: Path, data_dir: Path, deck_files: Iterable[Path]) -> bytes:
    members = {ROOM: room, **{f"{VOICES}/{path.name}": path for path in voices.glob("*.mp3")}}
    members |= {f"{DATA}/{path.relative_to(data_dir).as_posix()}": path for path in deck_files}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", strict_timestamps=False) as archive:
        for name, path in members.items():
            if path.is_file():
                archive.write(path, name)
    return packed.getvalue()


def unpack(content: bytes, folder: Path) -> None:
    """Into `ROOM`, `VOICES` and `DATA` in an empty folder. A room's bare file is taken too."""
    if content.startswith(SQLITE_HEADER):
        (folder / ROOM).write_bytes(content)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [each for each in archive.infolist() if MEMBER.fullmatch(each.filename)]
            too_large = sum(each.file_size for each in members) > limits.IMPORT_BYTES
            kinds = {each.compress_type for each in members}
            if too_large or not kinds <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise ValueError("it could fill the disk or the memory")
            archive.getinfo(ROOM)
            archive.extractall(folder, members)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise malformed("bad_export") from None
