"""How long a tap takes to reach every screen. All traffic stays on loopback.

python -m scripts.bench.load [--speech FILE] [--rooms 200] [--seconds 30]
"""

import argparse
import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from igroskaz.server.network import allow_many_connections

Json = dict[str, Any]

HOST = "127.0.0.1"
KEY = "benchmark"
USUAL_EVENTS = 300  # About a six-minute story.
ACTION_SECONDS = 4.0  # A room's pace: a phrase or a tap this often, on average.
PATIENCE_SECONDS = 30
PHRASES = (
    "The old miller found a golden key at the bottom of the well.",
    "That night a storm broke over the castle, and nobody slept.",
    "So she saddled her horse and rode toward the mountains.",
)


async def request(port: int, path: str, token: str = "", body: Json | None = None) -> Json:
    content = None if body is None else json.dumps(body).encode()
    answer: Json = json.loads(await request_bytes(port, path, token, content))
    return answer


async def request_bytes(port: int, path: str, token: str, content: bytes | None = None) -> bytes:
    """An HTTP library would spend more time on this than the server does."""
    reader, writer = await asyncio.open_connection(HOST, port)
    head = (
        f"{'GET' if content is None else 'POST'} {path} HTTP/1.1\r\nHost: {HOST}\r\n"
        f"Authorization: Bearer {token}\r\nContent-Length: {len(content or b'')}\r\n"
        "Connection: close\r\n\r\n"
    )
    writer.write(head.encode() + (content or b""))
    answer = (await reader.read()).partition(b"\r\n\r\n")[2]
    writer.close()
    return answer


class Screen:
    """A socket, with the latest view that it brought."""

    def __init__(self, socket: ClientConnection, token: str) -> None:
        self.socket, self.token = socket, token
        self.latest = b""
        self.awaited: tuple[bytes, asyncio.Future[None]] | None = None

    async def watch(self) -> None:
        while True:
            self.latest = await self.socket.recv(decode=False)
            if self.awaited and self.awaited[0] in self.latest:
                self.awaited[1].set_result(None)
                self.awaited = None

    def shows(self, mark: str) -> asyncio.Future[None]:
        self.awaited = (mark.encode(), asyncio.get_running_loop().create_future())
        return self.awaited[1]


class Table:
    def __init__(self, port: int, code: str, screens: Sequence[Screen]) -> None:
        self.port, self.code, self.screens = port, code, screens
        self.taps = 0

    async def tap(self, dice: Random, *, typing: bool) -> float:
        """Seconds from a public action until the table and every phone show it."""
        self.taps += 1
        play = json.loads(self.screens[0].latest)["play"]
        teller = self.screens[1 + play["storyteller"]]
        actions = {action["type"]: action for action in json.loads(teller.latest)["actions"]}
        if typing and dice.random() < 0.5:
            mark = f"Chapter {self.taps},"
            action = {**actions["say"], "text": f"{mark} {dice.choice(PHRASES)}"}
        elif "lay" in actions and dice.random() < 0.5 and len(play["laid"]) < 30:
            action, mark = actions["lay"], f'"id":"{actions["lay"]["card"]}"'
            mark = f'"card":{{{mark}'
        else:
            action, mark = actions["pass"], f'"turn":{play["turn"] + 1},'
        shown = asyncio.gather(*(screen.shows(mark) for screen in self.screens))
        began = time.perf_counter()
        answer = await request(self.port, f"/api/rooms/{self.code}/actions", teller.token, action)
        assert "error" not in answer, answer
        await asyncio.wait_for(shown, PATIENCE_SECONDS)
        return time.perf_counter() - began


@asynccontextmanager
async def table(port: int, players: int, deck: str = "") -> AsyncIterator[Table]:
    """A game that has begun. `deck` is the text of a CSV file."""
    options = {"pace": "off", "pause": 0}
    asked = {"game": "igroskaz", "lang": "en", "options": options}
    room = await request(port, "/api/rooms", KEY, asked)
    path, tokens = f"/api/rooms/{room['code']}", [room["token"]]
    if deck:
        await request_bytes(port, f"{path}/deck?file=deck.csv", room["token"], deck.encode())
    for seat in range(players):
        tokens.append((await request(port, f"{path}/seats", body={"name": f"P{seat}"}))["token"])
    actions = (await request(port, f"{path}/view", room["token"]))["actions"]
    start = next(action for action in actions if action["type"] == "start")
    await request(port, f"{path}/actions", room["token"], start)
    async with AsyncExitStack() as stack:
        screens = []
        for token in tokens:
            opening = connect(f"ws://{HOST}:{port}{path}/live", proxy=None, close_timeout=0)
            screen = Screen(await stack.enter_async_context(opening), token)
            await screen.socket.send(json.dumps({"token": token}))
            screen.latest = await screen.socket.recv(decode=False)
            stack.callback(asyncio.create_task(screen.watch()).cancel)
            screens.append(screen)
        yield Table(port, room["code"], screens)


@contextmanager
def server(*arguments: str) -> Iterator[int]:
    command = [sys.executable, "-m", "igroskaz", "--no-browser", "--host", HOST, "--port", "0"]
    env = os.environ | {"IGROSKAZ_HOST_KEY": KEY}
    with tempfile.TemporaryDirectory() as folder:
        command += ["--data-dir", folder, *arguments]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as party:
            try:
                found = party.stdout and re.search(r":(\d+)/", party.stdout.readline())
                assert found, "the server did not start"
                yield int(found[1])
            finally:
                party.terminate()


async def until_ready(port: int) -> None:
    for _ in range(600):
        if (await request(port, "/health"))["ready"]:
            return
        await asyncio.sleep(0.5)
    sys.exit("the models did not load")


def report(name: str, delays: Sequence[float]) -> None:
    cuts = statistics.quantiles(delays, n=20)
    print(f"{name}: {len(delays)} taps, median {cuts[9] * 1e3:.0f} ms, 95% {cuts[18] * 1e3:.0f} ms")


async def while_whisper_decodes(port: int, seconds: float) -> None:
    await until_ready(port)
    async with table(port, 12) as twelve:
        dice, delays, end = Random(0), [], time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(0.3)
            delays.append(await twelve.tap(dice, typing=False))
        assert b'"type":"phrase"' in twelve.screens[0].latest, "nothing was heard"
    report("Twelve phones, while Whisper decodes", delays)


async def many_rooms(port: int, rooms: int, seconds: float) -> None:
    async def play(room: Table, dice: Random, end: float) -> list[float]:
        delays = []
        while (pause := dice.uniform(0, 2 * ACTION_SECONDS)) < end - time.monotonic():
            await asyncio.sleep(pause)
            delays.append(await room.tap(dice, typing=True))
        return delays

    await until_ready(port)
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(table(port, 6)) for _ in range(rooms)]
        end = time.monotonic() + seconds
        played = await asyncio.gather(*(play(t, Random(n), end) for n, t in enumerate(tables)))
    report(f"{rooms} rooms of six", [delay for delays in played for delay in delays])


async def long_log(port: int) -> None:
    """Taps go to the two rooms in turn, so that the machine's moods touch both alike."""
    async with table(port, 6) as usual, table(port, 6) as long:
        dice = Random(0)
        for room, events in ((usual, USUAL_EVENTS), (long, 10 * USUAL_EVENTS)):
            for event in range(events):
                await room.tap(dice, typing=event % 5 == 0)
        await asyncio.sleep(2)
        pairs = [[await room.tap(dice, typing=False) for room in (usual, long)] for _ in range(100)]
    short, tenfold = (statistics.median(delays) for delays in zip(*pairs, strict=True))
    print(f"A log ten times as long: a tap takes {tenfold / short:.2f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech", type=Path, help="English speech that lasts for the whole run")
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--no-long-log", action="store_true")
    args = parser.parse_args()
    allow_many_connections()
    if args.speech:
        with server("--audio", str(args.speech)) as port:
            asyncio.run(while_whisper_decodes(port, args.seconds))
    with server("--mic", "none") as port:
        asyncio.run(many_rooms(port, args.rooms, args.seconds))
        if not args.no_long_log:
            asyncio.run(long_log(port))


if __name__ == "__main__":
    main()
