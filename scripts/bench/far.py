"""How a far player fares beside one at the table. All traffic stays on loopback.

    python -m scripts.bench.far [--sentences 60] [--races 100]

Both run the pages' own connection code in Chromium, the far one through a delaying proxy.
"""

import argparse
import asyncio
import shutil
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from playwright.async_api import Browser, Page, async_playwright

from scripts.bench.delaying_proxy import DelayingProxy
from scripts.bench.load import HOST, KEY, Json, request, server, until_ready

PLAYER = Path(__file__).with_name("far_player.js")
DELAY_SECONDS, JITTER_SECONDS = 0.15, 0.05
BETWEEN_CUTS_SECONDS = (15.0, 45.0)
CUT_SECONDS = (0.0, 3.0)
RECOVERY_SECONDS = 2.5  # After a cut, a page waits to retry and then shakes hands again.
REACTION_MS = (600, 1500)
LEAD_MS = 100


@dataclass
class Network:
    """The two ways to the host, and the times at which the far one was cut."""

    browser: Browser
    near_port: int
    far_port: int
    cuts: list[tuple[float, float]] = field(default_factory=list)

    async def keep_cutting(self, proxy: DelayingProxy) -> None:
        dice = Random(0)
        while True:
            await asyncio.sleep(dice.uniform(*BETWEEN_CUTS_SECONDS))
            seconds = dice.uniform(*CUT_SECONDS)
            self.cuts.append((time.monotonic(), time.monotonic() + seconds + RECOVERY_SECONDS))
            await proxy.cut(seconds)

    def was_cut_since(self, moment: float) -> bool:
        return any(end > moment for _, end in self.cuts)

    async def player(self, room: "Room", seat: int, *, far: bool) -> Page:
        page = await self.browser.new_page()
        # Any page of the host's will do. From a made-up one, Chromium refuses the socket.
        await page.goto(f"http://{HOST}:{self.far_port if far else self.near_port}/health")
        await page.evaluate(
            PLAYER.read_text("utf-8"), {"code": room.code, "token": room.seats[seat]}
        )
        await page.evaluate("player.ready()")
        return page


@dataclass
class Room:
    port: int
    code: str
    table: str
    seats: list[str] = field(default_factory=list)

    @classmethod
    async def begin(cls, port: int, game: str, **options: Any) -> "Room":
        made = await request(
            port, "/api/rooms", KEY, {"game": game, "lang": "en", "options": options}
        )
        room = cls(port, made["code"], made["token"])
        for name in ("Lena", "Peter", "Olga"):
            seat = await request(port, f"/api/rooms/{room.code}/seats", body={"name": name})
            room.seats.append(seat["token"])
        await room.do("start", first=0)
        return room

    async def view(self, token: str = "") -> Json:
        return await request(self.port, f"/api/rooms/{self.code}/view", token or self.table)

    async def do(self, type: str, token: str = "", **blanks: Any) -> Json:
        action = next(each for each in (await self.view(token))["actions"] if each["type"] == type)
        path = f"/api/rooms/{self.code}/actions"
        return await request(self.port, path, token or self.table, action | blanks)


async def tell(network: Network, sentences: int) -> None:
    """A far storyteller types sentences that name their cards. A near screen shows that seat."""
    room = await Room.begin(network.near_port, "igroskaz", pace="off", pause=0)
    hand = (await room.view(room.seats[0]))["hand"]
    near, far = [await network.player(room, 0, far=far) for far in (False, True)]
    delays: dict[bool, list[float]] = {False: [], True: []}  # By whether a cut was near.
    lost = doubled = unprompted = 0
    for number in range(sentences):
        card, began = hand[number % len(hand)]["title"], time.monotonic()
        plan = {"text": f"On day {number} they all spoke of this: {card.lower()}.", "card": card}
        await asyncio.gather(*(_begin(page, "watch", plan) for page in (near, far)))
        tapped = await far.evaluate("text => player.say(text)", plan["text"])
        (arrived, near_prompt), (_, far_prompt) = await _results(near, far)
        copies = sum(entry.get("text") == plan["text"] for entry in (await room.view())["tale"])
        lost, doubled = lost + (copies == 0), doubled + (copies > 1)
        if near_prompt and far_prompt:
            # The way there, with the host's work on the tap, and the way back.
            ms = arrived - tapped + far_prompt - near_prompt
            delays[network.was_cut_since(began)].append(ms / 1000)
        unprompted += bool(near_prompt and not far_prompt)
        await asyncio.sleep(0.5)
    print(f"Moves from far: {sentences}; lost {lost}, doubled {doubled}.")
    print(f"Prompts that came only at the table: {unprompted}. The others came later by:")
    print(f"  with no cut: {_spread(delays[False])}")
    print(f"  during a cut: {_spread(delays[True])}", flush=True)
    await asyncio.gather(near.close(), far.close())


async def race(network: Network, races: int) -> None:
    """The far and the near player take turns to be the quicker. A third one does not tap."""
    room, dice = await Room.begin(network.near_port, "novosely"), Random(0)
    pages = [await network.player(room, seat, far=seat == 1) for seat in (0, 1)]
    results: list[tuple[int, bool, bool]] = []  # Who was quicker, whether they won, whether cut.
    for count in range(races):
        quicker, ms, began = count % 2, dice.uniform(*REACTION_MS), time.monotonic()
        number = (await room.view())["play"]["round"]["number"]
        plans = [{"round": number, "ms": ms + LEAD_MS * (seat != quicker)} for seat in (0, 1)]
        await asyncio.gather(*(_begin(pages[seat], "race", plans[seat]) for seat in (0, 1)))
        await room.do("roll")
        await _results(*pages)
        won = await _winner(room, number) == quicker
        results.append((quicker, won, network.was_cut_since(began)))
    print(f"Races won by the player who was {LEAD_MS} ms quicker:")
    for name, chosen in {
        "all": results,
        "with no cut": [each for each in results if not each[2]],
        "with no cut, the far player quicker": [it for it in results if it[0] and not it[2]],
    }.items():
        print(f"  {name}: {sum(won for _, won, _ in chosen)} of {len(chosen)}")


async def _begin(page: Page, task: str, plan: Json) -> None:
    """Start a player's task before its cause, so that the driver's delay is not measured."""
    await page.evaluate(f"plan => {{ window.task = player.{task}(plan); }}", plan)


async def _results(*pages: Page) -> list[Any]:
    return await asyncio.gather(*(page.evaluate("window.task") for page in pages))


async def _winner(room: Room, number: int) -> int:
    """Wait for the round to be decided, and leave the room ready for the next roll."""
    while True:
        view = await room.view()
        current, previous = view["play"]["round"], view["play"]["previous"]
        if naming := current["naming"]:
            await room.do("name", room.seats[naming["seat"]])
        elif current["number"] > number or view["outcome"]:
            verdicts = (current if view["outcome"] else previous)["verdicts"]
            if view["outcome"]:
                await room.do("rematch")
            seat: int = next(each["seat"] for each in verdicts if each["result"] != "late")
            return seat
        await asyncio.sleep(0.1)


def _spread(seconds: Sequence[float]) -> str:
    if not seconds:
        return "no cases"
    median, worst = statistics.median(seconds), max(seconds)
    return f"median {median:.2f} s, at most {worst:.2f} s, of {len(seconds)}"


async def measure(port: int, sentences: int, races: int) -> None:
    await until_ready(port)
    proxy = DelayingProxy(port, DELAY_SECONDS, JITTER_SECONDS)
    names = ("chromium", "chromium-browser", "google-chrome")
    async with await proxy.start() as listener, async_playwright() as playwright:
        installed = next(filter(None, map(shutil.which, names)), None)
        browser = await playwright.chromium.launch(executable_path=installed)
        network = Network(browser, port, listener.sockets[0].getsockname()[1])
        cutting = asyncio.create_task(network.keep_cutting(proxy))
        if sentences:
            await tell(network, sentences)
        if races:
            await race(network, races)
        cutting.cancel()
        await browser.close()
    print(f"Cuts: {len(network.cuts)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--sentences", type=int, default=60)
    parser.add_argument("--races", type=int, default=100)
    arguments = parser.parse_args()
    with server("--mic", "none") as port:
        asyncio.run(measure(port, arguments.sentences, arguments.races))


if __name__ == "__main__":
    main()
