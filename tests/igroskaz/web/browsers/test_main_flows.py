"""Each game's main flow in Firefox and in WebKit, the engine of every browser on an iPhone."""

from contextlib import contextmanager

import pytest

from games.novosely import rounds
from tests.igroskaz.party import Caller, eventually
from tests.igroskaz.web.browsers import drivers
from tests.igroskaz.web.browsers.window import Window
from tests.igroskaz.web.screens import PHONE, TV, channel
from tests.sound import virtual_microphone


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def windows(request, tmp_path_factory):
    """The table screen and one phone."""
    launch, folder = getattr(drivers, request.param), tmp_path_factory.mktemp(request.param)
    # Without a sound card, Firefox never starts an audio context.
    with virtual_microphone() as sound, launch(folder, sound.env) as driver:
        yield Window(driver, TV), Window(driver, PHONE)


@contextmanager
def game(windows, party, name, **room):
    """Lena joins on a phone and begins. Three more players are played through the routes."""
    room = party.room(name, **room)
    table, phone = windows
    table.open(f"{party.url}/#key={party.key}")
    phone.open(f"{party.url}/{room.code}")
    try:
        table.shows("[data-code]", room.code)
        phone.type("name", "Lena")
        phone.do("join")
        table.shows(".player-list", "Lena")
        others = [room.seat(other) for other in ("Petya", "Ivan", "Olya")]
        room.do("choose_first", {"player": 0})
        table.shows(".choice", "Lena")
        table.check(f"{name}-lobby")
        table.do("start")
        token = phone.run(
            "return JSON.parse(localStorage[arguments[0]])", f"igroskaz:seat:{room.code}"
        )
        phone.shows(".phone-play")
        yield room, table, phone, Caller(party.http, room.code, token), others
        table.check(f"{name}-table")
        phone.check(f"{name}-phone")
    finally:
        table.leave()
        phone.leave()


def test_a_tale_is_told_into_the_phone_voted_on_and_read_as_a_book(windows, party):
    options = {"pace": "off", "clocks": False}
    with game(windows, party, "igroskaz", options=options) as (room, table, phone, lena, others):
        phone.click('[data-open="microphone"]')
        phone.do("phone-microphone")
        eventually(lambda: any(party.worker.fed.get(channel(lena), b"")), drivers.PATIENCE_SECONDS)

        phone.type("say", "Once there was a miller.")
        phone.do("say")
        table.shows(".tale", "a miller")
        phone.click(".hand .card")
        phone.do("lay")
        table.shows(".tale .ribbon")
        table.check("igroskaz-telling")
        phone.check("igroskaz-hand")

        lena.do("pass")
        others[0].do("lay")
        phone.click('[data-action="applaud"][data-amount="2"]')
        table.shows('[data-applause="2"]')
        others[1].do("object")
        phone.do("vote")
        others[2].do("vote")
        eventually(lambda: not room.view()["play"]["contest"])

        room.do("close")
        phone.click('[data-open="book"]')
        phone.until(
            """const book = document.querySelector("iframe")?.contentDocument;
            return book?.body?.innerText.includes("a miller")"""
        )


def test_a_round_of_pictures_is_led_from_the_phone_and_scored(windows, party):
    with game(windows, party, "imaginarium") as (room, table, phone, lena, others):
        sought = lena.view()["hand"][0]["id"]
        phone.click(f'[data-pick][data-card="{sought}"]')
        phone.type("association", "A long way home")
        phone.do("associate")
        table.shows("main", "A long way home")
        for player in others:
            player.do("add")
        table.shows('[data-gallery="vote"]')
        others[0].do("vote", card=sought)
        for player in others[1:]:
            player.do("vote")
        table.shows('[data-gallery="reveal"]', "Lena")
        assert room.view()["play"]["round"] == 2

        others[0].do("associate", {"text": "Rain"})
        phone.shows("main", "Rain")
        phone.click("[data-pick]")
        phone.do("add")
        eventually(lambda: lena.view()["play"]["chosen"])


def test_the_dice_are_rolled_and_a_house_is_won_on_the_phone(windows, party, monkeypatch):
    monkeypatch.setattr(rounds, "TUMBLE_SECONDS", 0.2)
    with game(windows, party, "novosely") as (room, table, phone, _, _):
        phone.do("roll")
        phone.shows('[data-phase="racing"]')
        faces = room.view()["play"]["round"]["faces"]
        house = "-".join(faces[die] for die in ("walls", "roof", "detail"))
        # A tap sooner than anyone could react does not count.
        phone.until("return performance.now() - (window.raced ??= performance.now()) > 400")
        phone.click(f'[data-card="{house}"]')
        table.shows('[data-seat="0"] .nv-home')
