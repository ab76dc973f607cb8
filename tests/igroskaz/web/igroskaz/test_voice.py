"""What the table and the phones show when the game is played by voice."""

import time

import pytest
from playwright.sync_api import expect

from games.igroskaz.rules import clocks
from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control
from voice.events import Commanded, Level, Phrase
from voice.reading import Command

# One local voice, which notes what it is asked to say.
SPEECH = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [{ lang: "en-GB", localService: true }],
  speak: (utterance) => { spoken.push(utterance.text); utterance.onend(); },
  cancel: () => {},
} });
"""
NAMES = ("Petya", "Lena", "Ivan")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """On a busy machine, these would end before the test had looked at them."""
    for kind in clocks.HOLD_SECONDS:
        monkeypatch.setitem(clocks.HOLD_SECONDS, kind, 600)
    monkeypatch.setattr("games.igroskaz.rules.telling.WINDOW_SECONDS", 600)
    monkeypatch.setattr("igroskaz.plugins.igroskaz.referee.moves.NOT_ME_SECONDS", 600)


def game(party, **options):
    table, *players = party.game(*NAMES, options={"pace": "off", **options})
    table.do("microphone", {"source": "default"})
    eventually(lambda: table.view()["play"]["hearing"])
    return table, *players


def hear(party, table, name, text, command=None):
    now = time.monotonic()
    voice = {"speaker": name, "ruled_out": frozenset(set(NAMES) - {name})}
    party.worker.emit(table.code, Phrase(text, text, now, now, "" if command else text, **voice))
    if command:
        party.worker.emit(table.code, Commanded(text, command, now, **voice))


def test_table_talk_shows_faintly_and_one_tap_moves_it_into_the_tale(screens, party):
    table, *_ = game(party)
    tv = screens.table(table)
    expect(tv.locator(".sayable")).to_contain_text("Interrupt!")
    hear(party, table, "Lena", "I will <b>eat</b> you all!")
    expect(tv.locator("[data-talk]")).to_contain_text("Lena I will <b>eat</b> you all!")
    control(tv.locator("[data-talk]"), "move_line").click()
    expect(tv.locator(".passage")).to_contain_text("PetyaI will <b>eat</b> you all!")
    tv.locator(".phrase").click()
    control(tv.locator("dialog"), "strike").click()
    expect(tv.locator(".phrase")).to_have_count(0)


def test_spoken_applause_shows_its_giver_and_can_be_disowned(screens, party):
    table, petya, lena, _ = game(party)
    tv, phone = screens.table(table), screens.phone(lena)
    petya.do("lay")
    hear(party, table, "Lena", "Two from me.", Command("applaud", amount=2))
    expect(tv.locator(".gift")).to_contain_text("Lena+2")
    control(phone, "disown").click()
    expect(tv.locator('[data-seat="0"] [data-applause]')).to_have_attribute("data-applause", "0")


def test_a_hold_waits_for_its_own_player_and_its_own_move(screens, party):
    table, petya, lena, ivan = game(party)
    phone, other = screens.phone(lena), screens.phone(ivan)
    petya.do("lay")
    hear(party, table, "Lena", "Interrupt!", Command("interrupt"))
    eventually(lambda: table.view()["play"]["hold"])
    other.locator(".hand .card").first.click()
    expect(other.locator('[data-scene="picked"]')).to_be_visible()
    phone.locator(".hand .card").first.click()
    eventually(lambda: table.view()["play"]["storyteller"] == 1)


def test_the_table_announces_a_vote_and_its_count_but_never_over_a_player(screens, party):
    table, petya, lena, ivan = game(party, announcer=True)
    tv = screens.table(table)
    tv.add_init_script(SPEECH)
    tv.reload()
    tv.wait_for_function("() => spoken.includes('Petya, your turn.')")
    petya.do("lay")
    lena.do("object")
    tv.wait_for_function("() => spoken.some((text) => text.startsWith('Does the card fit'))")

    tv.clock.install()
    tv.clock.pause_at(time.time() + 60)
    party.worker.emit(table.code, Level(time.monotonic(), 0.5, True))
    ivan.do("vote", choice="no")
    verdict = "Lena's objection is upheld (fits 0, does not 2). Lena, your turn."
    expect(tv.locator(".caption")).to_have_text(verdict)
    assert verdict not in tv.evaluate("spoken")
    tv.clock.run_for(1500)
    eventually(lambda: verdict in tv.evaluate("spoken"))
