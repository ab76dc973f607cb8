"""Making, loading, repairing, exporting and importing rooms' files. It all waits for the disk."""

import logging
import shutil
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from games.game import Json
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import Record
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.transaction import Transaction
from igroskaz.storage import archive, history, room_file, summaries
from igroskaz.storage.folder import SCRATCH_PREFIX, Folder
from igroskaz.storage.rooms_folder import PRIVATE_FOLDER, RoomsFolder

logger = logging.getLogger(__name__)

VOICES_SUFFIX = ".voices"


def create(folder: Folder, record: Record) -> None:
    Log(folder.rooms.file(record.code), create=True).append(Transaction(record, 1, 0.0))


def load(folder: Folder, code: str) -> Log:
    require(folder.rooms, code)
    log = Log(folder.rooms.file(code))
    if log.record(log.length).code != code:
        raise Refusal("saved_damaged", file=log.path.name)
    with suppress(Refusal):  # On a full disk the room can still be looked at.
        room_file.absorb_journal(log.path)
        log.upgrade()
    return log


def require(files: RoomsFolder, code: str) -> None:
    if not files.has(code):
        raise Refusal("no_such_room", HTTPStatus.NOT_FOUND)


def repair(folder: Folder, code: str) -> None:
    """Go back to the last good state. The damaged file is kept beside the room's."""
    require(folder.rooms, code)
    path = folder.rooms.file(code)
    contents = room_file.read(path)
    with _scratch(folder) as scratch:
        repaired = Path(scratch) / path.name
        rows = history.salvaged(contents.rows)
        if not rows:
            raise Refusal("nothing_to_repair", file=path.name)
        if not contents.damaged and len(rows) == len(contents.rows):
            return
        room_file.write(repaired, history.compacted(rows) if contents.format == 1 else rows)
        # A move may have lost the record that undoing it needs.
        _amend(Log(repaired), code=code, last_move=None, last_spoken=None)
        kept = path.with_suffix(f".damaged-{time.time():.0f}")
        shutil.copyfile(path, kept)
        with suppress(FileNotFoundError):
            room_file.journal(path).replace(room_file.journal(kept))
        repaired.replace(path)


def export(folder: Folder, log: Log) -> bytes:
    record = log.record(log.saved)
    parts: tuple[Any, ...] = (record, *record.other_games, *record.uploads)
    files = (f for p in parts if p.deck for f in PLUGINS[p.game].deck_files(p.deck, folder.path))
    with _scratch(folder) as scratch:
        log.copy_to(copy := Path(scratch) / archive.ROOM)
        return archive.pack(copy, log.path.with_suffix(VOICES_SUFFIX), folder.path, files)


def take_in(folder: Folder, content: bytes, free_code: Callable[[str], str]) -> str:
    """Add an exported game, and give its code. `free_code` turns its own into one it may have."""
    with _scratch(folder) as name:
        scratch = Path(name)
        archive.unpack(content, scratch)
        log = _checked(scratch / archive.ROOM)
        code = free_code(log.record(log.length).code)
        _amend(log, code=code, moved_to=None)
        for file in (scratch / archive.DATA).glob("*/*"):
            place = folder.path / file.parent.name / file.name
            if not place.exists():
                place.parent.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
                file.replace(place)
        path = folder.rooms.file(code)
        with suppress(FileNotFoundError):
            (scratch / archive.VOICES).replace(path.with_suffix(VOICES_SUFFIX))
        log.path.replace(path)
    return code


def summarise(
    files: RoomsFolder, kind: str, read: Callable[[Log], Any], codes: list[str] | None = None
) -> dict[str, Any]:
    """What `read` gives for each room, as JSON, from a cache. Unreadable rooms are left out."""

    def of_file(path: Path) -> Any:
        try:
            return read(Log(path))
        except Refusal:
            return None
        except Exception:
            logger.exception("%s could not be read", path.name)
            return None

    return summaries.summaries(files, kind, files.codes() if codes is None else codes, of_file)


def about(log: Log) -> Json:
    """What the list of saved games shows of a room."""
    record = log.record(log.length)
    names = [player.name for player in record.players if not player.left]
    return {"game": record.game, "phase": record.phase, "players": names}


def problem(files: RoomsFolder, code: str) -> Refusal:
    """Why a room has no summary."""
    try:
        log = Log(files.file(code))
        log.record(log.length)
    except Refusal as refusal:
        return refusal
    return Refusal("saved_damaged", file=files.file(code).name)


def _checked(path: Path) -> Log:
    """An imported file may hold anything, so its game is tried before it is let in."""
    try:
        log = Log(path)
        record = log.record(log.length)
        if record.play is not None:
            for seat in (None, *range(len(record.players))):
                record.rules.view(record.play, seat)
    except Refusal as refusal:
        raise refusal if refusal.code != "saved_damaged" else malformed("bad_export") from None
    except Exception:
        raise malformed("bad_export") from None
    return log


def _amend(log: Log, **fields: Any) -> None:
    record = log.record(log.length)
    transaction = Transaction(record, log.length + 1, record.now)
    transaction.change(**fields)
    with closing(log):
        log.append(transaction)


def _scratch(folder: Folder) -> "TemporaryDirectory[str]":
    """On the same disk as the rooms, so that a file moves from it in one step."""
    return TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder.path, ignore_cleanup_errors=True)
