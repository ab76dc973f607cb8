"""What a player has typed is never lost, or filed under another teller."""

from playwright.sync_api import expect

from games.igroskaz.decks.builtin_decks import builtin
from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control

FIELD = 'input[name="say"]'


def told(table):
    lines = (e for e in table.view()["tale"] if e["type"] == "phrase" and not e["struck"])
    return [(line["seat"], line["text"]) for line in lines]


def test_a_line_that_is_interrupted_stays_its_tellers(screens, party):
    table, petya, lena, ivan = party.game("Petya", "Lena", "Ivan")
    tv, phone, listener = screens.table(table), screens.phone(petya), screens.phone(ivan)
    petya.say("It was night.")
    expect(listener.locator(".echo")).to_have_text("It was night.")
    tv.fill(FIELD, "The owl")
    phone.fill(FIELD, "The wind")
    lena.do("interrupt")
    for page, rest in (tv, " woke."), (phone, " rose."):
        page.locator('[data-scene="interrupted"]').wait_for()
        page.keyboard.type(rest)
        page.keyboard.press("Enter")
        eventually(lambda rest=rest: told(table)[-1][1].endswith(rest))
    assert told(table)[1:] == [(0, "The owl woke."), (0, "The wind rose.")]
    expect(phone.locator(FIELD)).to_have_count(0)
    lena.do("lay")
    expect(listener.locator('[data-scene="listening"]')).not_to_contain_text("The wind")


def test_going_to_the_vote_sends_the_typed_version_and_a_challenge_hold_plays_a_challenge(
    screens, party, monkeypatch
):
    monkeypatch.setattr("games.igroskaz.rules.telling.WINDOW_SECONDS", 600)
    monkeypatch.setattr("games.igroskaz.rules.clocks.HOLD_SECONDS", {"challenge": 600})
    table, petya, lena, _ = party.game("Petya", "Lena", "Ivan", options={"printed": True})
    for player, card in (petya, "knight"), (lena, "ghost"):
        card = next(each for each in builtin("en").cards if each.id == card)
        player.do("enter", {"title": card.title, "kind": card.kind, "interrupt": card.interrupt})
    phone = screens.phone(lena)
    petya.do("lay")
    table.say("I have another version")
    phone.locator('[data-prompt="challenge"]').wait_for()
    eventually(lambda: table.view()["play"]["hold"])
    phone.locator(".hand .card").click()
    phone.fill(FIELD, "The armour was empty.")
    control(phone, "finish_version").click()
    eventually(lambda: table.view()["play"]["contest"]["stage"] == "vote")
    assert told(table) == [(1, "The armour was empty.")]


def test_a_printed_title_keeps_no_kind_of_a_shorter_one_and_done_saves_the_ending(screens, party):
    _, petya, _ = party.game("Petya", "Lena", options={"printed": True})
    phone = screens.phone(petya)
    phone.locator('[data-open="entry"]').click()
    phone.keyboard.type("Inn")
    phone.locator(".completions .chip").first.wait_for()
    phone.fill('input[name="title"]', "Inn")
    chosen = phone.locator('.entry-kinds [aria-pressed="true"]')
    expect(chosen).to_have_count(2)
    phone.locator('input[name="title"]').press_sequentially("keeper")
    expect(chosen).to_have_count(0)
    phone.fill('input[name="ending"]', "And so they sailed home.")
    phone.locator("[data-done]").click()
    eventually(lambda: petya.view()["play"]["ending"]["text"] == "And so they sailed home.")


def test_a_phone_shows_the_ending_that_it_votes_on_and_the_finale_shows_its_bonus(screens, party):
    table, petya, lena, ivan = party.game("Petya", "Lena", "Ivan", options={"printed": True})
    petya.do("forgo")
    petya.do("write_ending", {"words": "And so they sailed home."})
    phone = screens.phone(ivan)
    petya.do("ending")
    lena.do("object")
    expect(phone.locator('[data-scene="contest"]')).to_contain_text("And so they sailed home.")
    control(phone, "vote", choice="yes").click()
    expect(phone.locator(".ending-bonus")).to_contain_text("0 for cards + 5 for the ending = 5")
    assert table.view()["outcome"]["scores"] == [5, 0, 0]
