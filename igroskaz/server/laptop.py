"""Background loops that look after the host's own machine: its network, downloads and sleep."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from igroskaz.rooms.party import Party
from models import hub

NETWORK_SECONDS = 3.0
DOWNLOAD_SECONDS = 1.0
AWAKE_SECONDS = 5.0


async def follow_network(party: Party, addresses: Callable[[], list[str]]) -> None:
    """Keep the QR code right when the laptop changes network."""
    while True:
        party.move_to(await asyncio.to_thread(addresses))
        await asyncio.sleep(NETWORK_SECONDS)


async def download_models(party: Party, model: str | None) -> None:
    """Fetch the missing models while the lobby is served, and show every room how far it is."""

    def fetch() -> None:
        with suppress(hub.ModelError):  # The listener meets the same failure, and reports it.
            hub.fetch_all(model)

    if repos := await asyncio.to_thread(hub.missing, hub.needed(model)):
        # A daemon, so that Ctrl+C does not wait for it.
        fetching = threading.Thread(target=fetch, daemon=True)
        fetching.start()
        while fetching.is_alive():
            _show_download(party, hub.progress(repos))
            await asyncio.sleep(DOWNLOAD_SECONDS)
        _show_download(party, None)


def _show_download(party: Party, progress: tuple[int, int] | None) -> None:
    for room in party.rooms:
        if room.live.download != progress:
            room.live.download = progress
            room.show()


async def stay_awake(party: Party) -> None:
    """Nobody touches the laptop during a game played by voice, so it would fall asleep."""
    while True:
        await asyncio.sleep(AWAKE_SECONDS)
        if _is_playing(party):
            from wakepy import keep

            # A server has no screen and no sleep to prevent, and then this does nothing.
            with keep.presenting(on_fail="pass"):
                while _is_playing(party):
                    await asyncio.sleep(AWAKE_SECONDS)


def _is_playing(party: Party) -> bool:
    return any(r.record.phase == "playing" and any(r.live.online.values()) for r in party.rooms)
