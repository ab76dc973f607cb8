"""Background loops that keep the rooms in step with the speech worker and the devices."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from igroskaz.rooms.audio.hearing import HEARD_STATES
from igroskaz.rooms.party import Party
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from voice.errors import SoundError

PERIOD_SECONDS = 0.25
DEVICES_SECONDS = 5.0


async def run_housekeeping(party: Party) -> None:
    """Tell the rooms when the models are loaded or lost, and close idle rooms."""
    microphones, known = party.microphones, None
    while True:
        status = (microphones.worker.ready, microphones.worker.problem, microphones.devices)
        if status != known:
            known = status
            for room in party.rooms:
                microphones.follow(room)
        microphones.end_the_quiet()
        party.close_idle()
        await asyncio.sleep(PERIOD_SECONDS)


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
