"""Take the docs' screenshots from a real party: `python -m scripts.art.screenshots`."""

import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
IMAGES = ROOT / "docs" / "images"
KEY = "screenshots"
PATIENCE_SECONDS = 300
REVEAL_SECONDS = 5  # For cards to turn over and dice to settle.

NAMES = {"en": ["Petya", "Lena", "Danila", "Ivan"], "ru": ["Петя", "Лена", "Данила", "Иван"]}
# The deal is by chance, so each teller has a line for any card that they may hold. The first lays
# one of theirs, the second interrupts with one, and the third is prompted for one.
OPENING = {
    "en": "Long ago, time began to run backwards.",
    "ru": "Давным-давно время в нашем краю пошло вспять.",
}
LINES = {
    "en": [
        {
            "knight": "Only one knight set out to learn why.",
            "wanderer": "Only one wanderer set out to learn why.",
            "minstrel": "Only one minstrel set out to learn why.",
        },
        {
            "forest": "By nightfall he had lost his way in a forest.",
            "swamp": "By nightfall he had lost his way in a swamp.",
            "cave": "By nightfall he had lost his way in a cave.",
        },
        {
            "bird": "There sat a little sparrow, holding yesterday in its beak.",
            "master": "There sat a blacksmith, hammering yesterday into shape.",
            "beast": "There sat a wolf, chewing on what was left of yesterday.",
        },
    ],
    "ru": [
        {
            "knight": "Один только рыцарь решил узнать почему.",
            "wanderer": "Один только странник решил узнать почему.",
            "minstrel": "Один только менестрель решил узнать почему.",
        },
        {
            "forest": "К ночи он заблудился в лесу.",
            "swamp": "К ночи он заблудился на болоте.",
            "cave": "К ночи он заблудился в пещере.",
        },
        {
            "bird": "А там сидела синица и держала в клюве вчерашний день.",
            "master": "А там сидел кузнец и перековывал вчерашний день.",
            "beast": "А там сидел волк и догрызал вчерашний день.",
        },
    ],
}


class Room:
    """A game of four, played through the public routes."""

    def __init__(self, http: httpx.Client, lang: str, game: str = "igroskaz") -> None:
        self.http = http
        made = self._call("/api/rooms", KEY, {"game": game, "lang": lang})
        self.code: str = made["code"]
        self.table: str = made["token"]
        self.path = f"/api/rooms/{self.code}"
        self.seats: list[str] = [
            self._call(f"{self.path}/seats", KEY, {"name": name})["token"] for name in NAMES[lang]
        ]

    def view(self, token: str) -> Any:
        return self._call(f"{self.path}/view", token)

    def do(self, token: str, type: str, blanks: dict[str, Any] | None = None, **args: Any) -> None:
        wanted = {"type": type, **args}.items()
        action = next(each for each in self.view(token)["actions"] if wanted <= each.items())
        self._call(f"{self.path}/actions", token, {**action, **(blanks or {})})

    def deal(self, lines: list[dict[str, str]]) -> list[tuple[str, str]]:
        """Deal until three players can tell these lines; their tokens and their cards."""
        while True:
            self.do(self.table, "start", {"first": 0})
            hands = {seat: {card["id"] for card in self.view(seat)["hand"]} for seat in self.seats}
            cast: list[tuple[str, str]] = []
            for choices in lines:
                free = [seat for seat in self.seats if seat not in dict(cast)] if cast else []
                seats = free or self.seats[:1]
                part = next(((s, c) for s in seats for c in choices if c in hands[s]), None)
                if part is None:
                    break
                cast.append(part)
            else:
                return cast
            self.do(self.table, "close")
            self.do(self.table, "again")

    def _call(self, path: str, token: str, body: object = None) -> Any:
        headers = {"authorization": f"Bearer {token}"}
        while True:
            response = self.http.request(
                "POST" if body else "GET", path, headers=headers, json=body
            )
            if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                return response.raise_for_status().json()
            time.sleep(1)


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if condition():
                return
        time.sleep(0.2)
    raise SystemExit("The party did not get ready in time.")


@contextmanager
def party() -> Iterator[httpx.Client]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        options = ["--no-browser", "--mic=none", "--host=127.0.0.1", f"--port={port}"]
        command = [sys.executable, "-m", "igroskaz", *options, f"--data-dir={data}"]
        host = subprocess.Popen(command, cwd=ROOT, env={**os.environ, "IGROSKAZ_HOST_KEY": KEY})
        try:
            url = f"http://127.0.0.1:{port}"
            with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS) as http:
                wait_for(lambda: http.get("/health").json()["ready"])
                yield http
        finally:
            host.terminate()
            host.wait()


def device(browser: Browser, url: str, size: tuple[int, int], name: str, kept: object) -> Page:
    """A page that remembers its token from an earlier visit."""
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        reduced_motion="reduce",
    )
    key, value = json.dumps(f"igroskaz:{name}"), json.dumps(json.dumps(kept))
    page.add_init_script(f"localStorage.setItem({key}, {value})")
    page.goto(url)
    return page


def open_room(browser: Browser, room: Room) -> tuple[Page, dict[str, Page]]:
    """The table screen, and each seat's phone by its token."""
    url, kept = room.http.base_url, {"code": room.code, "token": room.table}
    phones = {
        seat: device(browser, f"{url}/{room.code}", (390, 720), f"seat:{room.code}", seat)
        for seat in room.seats
    }
    for phone in phones.values():
        phone.locator(".phone-play > *").wait_for()
    return device(browser, f"{url}/#key={KEY}", (1280, 720), "table", kept), phones


def save(name: str, page: Page) -> None:
    page.wait_for_load_state("networkidle")
    page.locator(".nudge").wait_for(state="detached")
    Image.open(io.BytesIO(page.screenshot())).save(IMAGES / f"{name}.webp", quality=88)


def photograph(browser: Browser, http: httpx.Client, lang: str) -> None:
    room, lines = Room(http, lang), LINES[lang]
    (first, hero), (second, place), (third, stranger) = room.deal(lines)
    table, phones = open_room(browser, room)
    table.locator(".tale").wait_for()

    room.do(first, "say", {"text": f"{OPENING[lang]} {lines[0][hero]}"})
    room.do(first, "lay", card=hero)
    room.do(third, "applaud", card=hero, amount=1)
    room.do(first, "say", {"text": lines[1][place]})
    room.do(second, "interrupt", card=place)
    room.do(first, "applaud", card=place, amount=2)
    room.do(third, "applaud", card=place, amount=1)
    wait_for(lambda: not room.view(room.table)["play"]["dispute"])
    room.do(second, "say", {"text": lines[2][stranger]})
    phones[third].locator(f'.prompted[data-card="{stranger}"]').wait_for()
    save(f"phone-{lang}", phones[third])
    save(f"table-{lang}", table)
    for page in table, *phones.values():
        page.close()


def photograph_imaginarium(browser: Browser, http: httpx.Client) -> None:
    room = Room(http, "en", "imaginarium")
    room.do(room.table, "start", {"first": 0})
    table, _ = open_room(browser, room)
    leader, *others = room.seats
    cards = [room.view(seat)["hand"][0]["id"] for seat in room.seats]
    room.do(leader, "associate", {"text": "A long way home"}, card=cards[0])
    for seat, card in zip(others, cards[1:], strict=True):
        room.do(seat, "add", card=card)
    for seat, owner in zip(others, (0, 1, 0), strict=True):
        room.do(seat, "vote", card=cards[owner])
    table.wait_for_timeout(REVEAL_SECONDS * 1000)
    save("imaginarium-table", table)


def photograph_novosely(browser: Browser, http: httpx.Client) -> None:
    room = Room(http, "en", "novosely")
    room.do(room.table, "start", {"first": 0})
    table, _ = open_room(browser, room)
    room.do(room.seats[0], "roll")
    table.wait_for_timeout(REVEAL_SECONDS * 1000)
    save("novosely-en", table)


def photograph_the_scoresheet(browser: Browser, http: httpx.Client) -> None:
    room = Room(http, "en", "imaginarium")
    room.do(room.table, "configure", {"options": {"printed": True}})
    room.do(room.table, "start", {"first": 0})
    room.do(room.table, "score", {"owners": [2, 0, 1, 3], "votes": [None, 2, 3, 2]})
    table, _ = open_room(browser, room)
    table.locator(".scoresheet").wait_for()
    table.keyboard.type("3133")
    save("scoresheet", table)


def photograph_open_hands(browser: Browser, http: httpx.Client) -> None:
    room = Room(http, "en")
    room.do(room.table, "children_on")
    (teller, hero), *_ = room.deal(LINES["en"][:1])
    room.do(teller, "say", {"text": LINES["en"][0][hero]})
    room.do(teller, "lay", card=hero)
    table, _ = open_room(browser, room)
    table.locator(".open-hands").wait_for()
    save("open-hands", table)


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        raise SystemExit("Screenshots need Chromium: install chromium.")
    with party() as http, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for lang in NAMES:
            photograph(browser, http, lang)
        photograph_imaginarium(browser, http)
        photograph_novosely(browser, http)
        photograph_the_scoresheet(browser, http)
        photograph_open_hands(browser, http)


if __name__ == "__main__":
    main()
