"""Recording the tellers' voices for the book: only when asked, and only what stays in the tale."""

import logging
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from games.game import Json, Offer
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Transaction
from igroskaz.storage.voices import Voices
from voice.events import Recorded

if TYPE_CHECKING:
    from igroskaz.rooms.room import Room

logger = logging.getLogger(__name__)


def is_on(record: Record) -> bool:
    return record.recording and record.plugin.tale_reader is not None


def is_running(record: Record) -> bool:
    """The lobby's talk and the talk after the ending are never recorded."""
    return is_on(record) and record.phase == "playing"


def offers(record: Record) -> Iterator[Offer]:
    if record.plugin.tale_reader:
        yield Offer("stop_recording" if record.recording else "start_recording")


def start(transaction: Transaction, args: Json) -> None:
    transaction.change(recording=True)


def stop(transaction: Transaction, args: Json) -> None:
    transaction.change(recording=False)


def keep(room: "Room", sound: Recorded) -> None:
    record, tale_reader = room.record, room.record.plugin.tale_reader
    if not (tale_reader and is_on(record)):
        return
    if key := tale_reader.key_of(room.chronicle.entries(), sound.phrase):
        try:
            Voices(room.log.path).keep(record.games_begun, key, sound.mp3)
        except OSError as error:
            logger.warning("A phrase's sound could not be saved: %s", error)
            room.notify("voice_not_saved")


def erase_retracted(room: "Room", news: Sequence[Json]) -> None:
    if tale_reader := room.record.plugin.tale_reader:
        for entry in filter(tale_reader.retracts, news):
            Voices(room.log.path).erase(room.record.games_begun, entry["key"])
