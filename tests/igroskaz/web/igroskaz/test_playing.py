import time

import pytest
from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control, pick, type_story
from voice.events import Mention, Preview
from voice.reading import Match


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """On a busy machine, a prompt would fade before the test had looked at it."""
    monkeypatch.setattr("igroskaz.plugins.igroskaz.referee.hints.PROMPT_SECONDS", 600)
    monkeypatch.setattr("games.igroskaz.rules.applause.OVATION_SECONDS", 600)


def mention(party, player, card, words):
    """The listener hears words that touch a card."""
    match = Match(card["title"], words, 1.0)
    party.worker.emit(player.code, Mention(card["id"], match, time.monotonic()))


def test_a_prompt_shows_on_one_phone_and_no_other_prompt_takes_its_place(screens, party):
    table, petya, lena, _ = party.game("Petya", "Lena", "Ivan")
    tv, teller, holder = screens.table(table), screens.phone(petya), screens.phone(lena)
    pick(teller, petya.view()["hand"][0]["id"])
    control(teller, "lay").click()
    expect(tv.locator(".tale .ribbon")).to_have_count(1)

    first, second = lena.view()["hand"][:2]
    mention(party, lena, first, "a little tit")
    prompt = holder.locator('[data-prompt="interrupt"]')
    expect(prompt).to_contain_text("a little tit")
    mention(party, lena, second, "a blaster")
    petya.do("claim_applause")
    expect(holder.locator(".strip.called")).to_be_visible()
    expect(prompt).to_have_attribute("data-card", first["id"])
    for other in tv, teller:
        assert other.locator(f'[data-card="{first["id"]}"]').count() == 0

    prompt.locator('[data-action="interrupt"]').click()
    expect(tv.locator("[data-storyteller]")).to_contain_text("Lena")


def test_an_objection_is_voted_on_and_the_card_leaves_with_its_applause(screens, party):
    table, petya, lena, ivan = party.game("Petya", "Lena", "Ivan")
    tv, phone = screens.table(table), screens.phone(lena)
    petya.do("lay")
    control(phone, "applaud", amount=2).click()
    total = tv.locator('[data-seat="0"] [data-applause]')
    expect(total).to_have_attribute("data-applause", "2")
    ivan.do("object")
    control(phone, "vote", choice="no").click()
    expect(tv.locator(".ribbon.removed")).to_have_count(1)
    expect(total).to_have_attribute("data-applause", "0")


def test_a_tale_runs_to_its_winner_and_one_tap_starts_another(screens, party):
    table, petya, lena = party.game("Petya", "Lena", options={"pace": "off"})
    tv, teller, listener = screens.table(table), screens.phone(petya), screens.phone(lena)
    ending = petya.view()["play"]["ending"]["text"]
    for card in petya.view()["hand"]:
        petya.do("lay", card=card["id"])
    control(teller, "ending").click()
    control(listener, "accept_ending").click()
    expect(tv.locator(".winners")).to_have_text("Petya")
    expect(tv.locator(".epilogue")).to_have_text(ending)
    control(tv, "rematch").click()
    expect(teller.locator(".hand .card")).to_have_count(9)


def test_typing_survives_a_redraw_and_table_talk_can_be_struck(screens, party):
    table, petya, _ = party.game("Petya", "Lena")
    tv, phone = screens.table(table), screens.phone(petya)
    tv.locator('[name="say"]').press_sequentially("Half a")
    type_story(phone, "Would somebody put the <i>kettle</i> on?")
    expect(tv.locator(".phrase")).to_contain_text("<i>kettle</i>")
    party.worker.emit(table.code, Preview("p", "and then", 0, 1))
    expect(tv.locator(".preview")).to_have_text("and then")
    tv.keyboard.type(" thought")
    expect(tv.locator('[name="say"]')).to_have_value("Half a thought")

    phone.click('[data-open="tale"]')
    control(phone, "strike").click()
    expect(tv.locator(".phrase")).to_have_count(0)


def test_on_one_screen_a_hand_shows_only_while_held_and_can_be_played_from(screens, party):
    table = party.room()
    tv = screens.table(table)
    for count, name in enumerate(["Petya", "Lena"], 1):
        tv.fill('[name="local"]', name)
        control(tv, "join").click()
        expect(tv.locator(".player-list .name")).to_have_count(count)
    table.do("start", {"first": 0})

    tv.hover('[data-hold="0"]')
    tv.mouse.down()
    expect(tv.locator(".hand .card")).to_have_count(9)
    tv.mouse.up()
    expect(tv.locator(".hand")).to_have_count(0)

    tv.mouse.down()
    card = tv.locator(".hand .card").first.bounding_box()
    tv.mouse.move(card["x"] + 20, card["y"] + 20)
    tv.mouse.up()
    control(tv, "lay").click()
    expect(tv.locator(".hand")).to_have_count(0)
    control(tv, "applaud", amount=1).click()
    expect(tv.locator('[data-seat="0"] [data-applause]')).to_have_attribute("data-applause", "1")


def test_the_host_chooses_whether_a_prompt_names_a_local_player(screens, party):
    table = party.room()
    table.seat("Petya")
    lena = table.seat("Lena", local=True)
    table.do("start", {"first": 0})
    tv = screens.table(table)
    first, second = lena.view()["hand"][:2]
    tv.locator("[data-hold]").wait_for()
    mention(party, lena, first, "a little tit")
    expect(tv.locator("[data-prompt]")).to_contain_text("Lena")
    assert tv.locator(f'[data-card="{first["id"]}"]').count() == 0

    tv.click('[data-open="menu"]')
    tv.select_option('[name="local_prompts"]', "false")
    tv.keyboard.press("Escape")
    mention(party, lena, second, "a blaster")
    eventually(lambda: any(p["card_id"] == second["id"] for p in lena.view()["prompts"]))
    assert tv.locator("[data-prompt]").count() == 0
    tv.locator("[data-hold]").press("Enter")
    expect(tv.locator(".peek [data-prompt]")).to_be_visible()
