"""The server, put together: its routes, its rooms, and the speech worker beside them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware

from igroskaz import plugins
from igroskaz.api import errors
from igroskaz.api.auth import Auth
from igroskaz.bots.runner import run_bots
from igroskaz.refusal import Refusal
from igroskaz.rooms import housekeeping
from igroskaz.rooms.audio.microphones import Microphones
from igroskaz.rooms.party import Party
from igroskaz.server import book, decks, pages, routes, saved, sockets, sound, tables
from igroskaz.server.middleware.guard import Guard
from igroskaz.server.middleware.room_gate import RoomGate
from igroskaz.server.supervision import supervised
from igroskaz.storage.folder import Folder
from voice.events import Heard
from voice.sound.devices import microphones as device_names
from voice.worker.client import WorkerClient

MakeWorker = Callable[[Callable[[str, Heard], None]], WorkerClient]


@dataclass(frozen=True)
class Settings:
    host_key: str
    address: str  # Where phones find the server, as in "http://192.168.1.5:8765".
    lang: str = "en"
    microphone: str = "none"  # "none", "default" or a device's name.
    audio: Path | None = None  # A recording to play in place of the microphone.
    code_prefix: str = ""
    decks: Mapping[str, Any] = field(default_factory=dict)  # The host's own, by the game's name.
    # More work for the background, by its name in the log.
    loops: Mapping[str, Callable[[Party], Awaitable[None]]] = field(default_factory=dict)


def create_app(
    settings: Settings,
    folder: Folder,
    make_worker: MakeWorker = WorkerClient,
    list_devices: Callable[[], list[str]] = device_names,
) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def on_event(channel: str, event: Heard) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(microphones.heard, channel, event)

        worker = make_worker(on_event)
        microphones = Microphones(worker, settings.microphone, settings.audio)
        party = Party(folder, microphones, settings.address, settings.code_prefix, settings.decks)
        app.state.auth = Auth(party, settings.host_key)
        worker.start()
        try:
            async with supervised(
                worker=lambda: housekeeping.run_housekeeping(party),
                clock=lambda: housekeeping.keep_time(party),
                cleaning=lambda: housekeeping.clean_up(party),
                devices=lambda: housekeeping.watch_devices(party, list_devices),
                bots=lambda: run_bots(party),
                **{name: partial(loop, party) for name, loop in settings.loops.items()},
            ):
                yield
        finally:
            await party.close()
            worker.close()

    plugins.load()
    app = Starlette(
        routes=[
            *tables.ROUTES,
            *routes.ROUTES,
            *decks.ROUTES,
            *book.ROUTES,
            *saved.ROUTES,
            *sockets.ROUTES,
            *sound.ROUTES,
            *pages.of_the_games(),
            *pages.ROUTES,
        ],
        middleware=[
            Middleware(Guard, names=[urlsplit(settings.address).hostname or ""]),
            Middleware(RoomGate),
        ],
        exception_handlers={Refusal: errors.handle, HTTPException: errors.handle},
        lifespan=lifespan,
    )
    app.state.lang = settings.lang
    return app
