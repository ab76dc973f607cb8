"""Background loops that keep the rooms in step with the clock, the worker and the devices."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from igroskaz.rooms.audio.hearing import HEARD_STATES
from igroskaz.rooms.party import Party
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from voice.errors import SoundError

logger = logging.getLogger(__name__)

PERIOD_SECONDS = 0.25
CLEAN_UP_SECONDS = 30.0
DEVICES_SECONDS = 5.0


async def run_housekeeping(party: Party) -> None:
    """Tell the rooms when the models are loaded or lost, and when a page's sound has stopped."""
    microphones, known = party.microphones, None
    while True:
        status = (microphones.worker.ready, microphones.worker.problem, microphones.devices)
        if status != known:
            known = status
            for room in party.rooms:
                try:
                    microphones.follow(room)
                except Exception:  # The other rooms must still be told.
                    logger.exception("Room %s failed to follow the worker", room.record.code)
        microphones.end_the_quiet()
        await asyncio.sleep(PERIOD_SECONDS)


async def keep_time(party: Party) -> None:
    """Notice a gap in the clock, and screens that have stopped polling."""
    while True:
        for room in party.rooms:
            if room.clock.beat():
                room.notify("was_asleep")
            if room.live.forget_old_polls(room.clock.wall()):
                room.show()
        await asyncio.sleep(PERIOD_SECONDS)


async def clean_up(party: Party) -> None:
    """Close idle rooms, and erase the games that were deleted long ago."""
    while True:
        await party.close_idle()
        with suppress(OSError):
            await asyncio.to_thread(party.folder.empty_old_trash)
        await asyncio.sleep(CLEAN_UP_SECONDS)


async def watch_devices(party: Party, list_devices: Callable[[], list[str]]) -> None:
    """Keep the list of microphones fresh while a host may be plugging one in."""
    while True:
        with suppress(SoundError):
            party.microphones.devices = tuple(await asyncio.to_thread(list_devices))
        await asyncio.sleep(DEVICES_SECONDS)
        while not any(map(_is_choosing, party.rooms)):
            await asyncio.sleep(DEVICES_SECONDS)


def _is_choosing(room: Room) -> bool:
    live = room.live
    unheard = live.source != "none" and live.microphone not in HEARD_STATES
    return live.online[TABLE] > 0 and (room.record.play is None or unheard)
