"""What one room or one stranger can cost the others. All traffic stays on loopback.

python -m scripts.bench.load_stalls [--rooms 500]
"""

import argparse
import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, permutations
from random import Random

import psutil

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz import limits
from igroskaz.server.network import allow_many_connections
from scripts.bench.load import (
    HOST,
    KEY,
    PATIENCE_SECONDS,
    PHRASES,
    Table,
    request,
    request_bytes,
    server,
    table,
    until_ready,
)

TAPS_PER_ROOM = 30
SETTLE_SECONDS = 3  # For the mentions of typed text to come back.
LARGE_DECK = 1980  # With its endings, the most that a deck may hold.
PROMPTS = 10
UPLOADS = 600
UPLOAD_BYTES = 512 * 1024


@contextmanager
def cost(name: str, process: psutil.Process) -> Iterator[None]:
    seconds, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
    yield
    seconds = sum(process.cpu_times()[:2]) - seconds
    memory = process.memory_info().rss - memory
    print(f"{name}: {seconds * 1e3:.0f} ms of processor time, {memory / 1e6:+.0f} MB")


async def long_say(port: int, process: psutil.Process) -> None:
    async with table(port, 6) as talker, table(port, 6) as other:
        dice = Random(0)
        await talker.tap(dice, typing=True)
        usual = max([await other.tap(dice, typing=False) for _ in range(10)])
        text = "A! " * (limits.TEXT_CHARACTERS // 3)
        with cost(f"One say of {text.count('!')} sentences", process):
            await say(talker, text)
            await asyncio.sleep(SETTLE_SECONDS)
        said = asyncio.create_task(say(talker, text))
        slowest = max([await other.tap(dice, typing=False) for _ in range(10)])
        await said
        print(
            f"  slowest of ten taps elsewhere: {slowest * 1e3:.0f} ms; without it {usual * 1e3:.0f}"
        )


async def large_deck(port: int) -> None:
    words = [card.title for card in builtin("en").cards if card.title.isalpha()]
    titles = islice((f"{first} {second}" for first, second in permutations(words, 2)), LARGE_DECK)
    endings = (f"They lived for {years} years.,ending" for years in range(20))
    deck = "\n".join(["title,kind", *(f"{title},object" for title in titles), *endings])
    async with table(port, 6) as other:
        usual = [await prompt_delay(other) for _ in range(PROMPTS)]
        async with table(port, 6, deck) as large:
            assert " " in json.loads(large.screens[1].latest)["hand"][0]["title"], "no such deck"
            delays: list[float] = []
            for _ in range(PROMPTS):
                await say(large, PHRASES[len(delays) % len(PHRASES)])
                delays.append(await prompt_delay(other))
    print(
        f"A prompt beside a new game of {LARGE_DECK} cards: at most {max(delays) * 1e3:.0f} ms "
        f"of {PROMPTS}; without it {max(usual[1:]) * 1e3:.0f}"
    )


async def prompt_delay(room: Table) -> float:
    """Seconds from typing a listener's card until their phone has a prompt. The turn passes."""
    teller = json.loads(room.screens[0].latest)["play"]["storyteller"]
    phone = room.screens[1 + (teller + 2) % (len(room.screens) - 1)]
    title = json.loads(phone.latest)["hand"][0]["title"].partition("/")[0]
    shown, began = phone.shows('"words":'), time.perf_counter()
    await say(room, f"{title}.")
    await asyncio.wait_for(shown, PATIENCE_SECONDS)
    delay = time.perf_counter() - began
    await room.tap(Random(0), typing=False)  # With this seed it is a pass.
    return delay


async def say(room: Table, text: str) -> None:
    screen = room.screens[0]
    action = next(a for a in json.loads(screen.latest)["actions"] if a["type"] == "say")
    path = f"/api/rooms/{room.code}/actions"
    assert "error" not in await request(room.port, path, screen.token, {**action, "text": text})


async def half_sent_uploads(port: int, process: psutil.Process) -> None:
    code = (await request(port, "/api/rooms", KEY, {"game": "igroskaz"}))["code"]
    head = (
        f"POST /api/rooms/{code}/sound HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {UPLOAD_BYTES}"
    )
    lines = []
    with cost(f"{UPLOADS} half-sent uploads with no token", process):
        for _ in range(UPLOADS):
            reader, writer = await asyncio.open_connection(HOST, port)
            writer.write(f"{head}\r\n\r\n".encode() + bytes(UPLOAD_BYTES - 1))
            assert (await reader.readline()).startswith(b"HTTP/1.1 4")
            lines.append((reader, writer))
    began = time.monotonic()
    await asyncio.gather(*(reader.read() for reader, _ in lines), return_exceptions=True)
    print(f"  the server closed the last of them after {time.monotonic() - began:.0f} s")


async def lists(port: int, process: psutil.Process, rooms: int) -> None:
    async with table(port, 6) as first:
        for _ in range(TAPS_PER_ROOM):
            await first.tap(Random(first.taps), typing=True)
    exported = await request_bytes(port, f"/api/rooms/{first.code}/export", KEY)
    for _ in range(rooms):
        await request_bytes(port, "/api/import", KEY, exported)
    for when in ("the first time", "again"):
        for name, path in (("Saved games", "/api/rooms"), ("Old tales", "/api/tales")):
            with cost(f"{name} of {rooms} rooms, {when}", process):
                await request(port, path, KEY)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=500)
    rooms = parser.parse_args().rooms
    allow_many_connections()
    with server("--mic", "none") as port:
        [process] = psutil.Process().children()
        asyncio.run(until_ready(port))
        asyncio.run(long_say(port, process))
        asyncio.run(large_deck(port))
        asyncio.run(lists(port, process, rooms))
        asyncio.run(half_sent_uploads(port, process))


if __name__ == "__main__":
    main()
