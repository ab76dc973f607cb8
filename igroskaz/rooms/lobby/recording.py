"""Recording the tellers' voices for the book: only when asked, and only what stays in the tale."""

import logging
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from games.game import Json, Offer
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Draft
from igroskaz.storage.voices import Voices
from voice.events import Recorded

if TYPE_CHECKING:
    from igroskaz.rooms.room import Room

logger = logging.getLogger(__name__)


def is_on(record: Record) -> bool:
    return record.recording and record.plugin.scribe is not None


def is_running(record: Record) -> bool:
    """The lobby's talk and the talk after the ending are never recorded."""
    return is_on(record) and record.phase == "playing"


def offers(record: Record) -> Iterator[Offer]:
    if record.plugin.scribe:
        yield Offer("stop_recording" if record.recording else "start_recording")


def start(draft: Draft, args: Json) -> None:
    draft.change(recording=True)


def stop(draft: Draft, args: Json) -> None:
    draft.change(recording=False)


def keep(room: "Room", sound: Recorded) -> None:
    record, scribe = room.record, room.record.plugin.scribe
    if not (scribe and is_on(record)):
        return
    if key := scribe.key_of(room.chronicle.entries(), sound.phrase):
        try:
            Voices(room.log.path).keep(record.games_begun, key, sound.mp3)
        except OSError as error:
            logger.warning("A phrase's sound could not be saved: %s", error)
            room.notify("voice_not_saved")


def erase_retracted(room: "Room", news: Sequence[Json]) -> None:
    if scribe := room.record.plugin.scribe:
        for entry in filter(scribe.retracts, news):
            Voices(room.log.path).erase(room.record.games_begun, entry["key"])
