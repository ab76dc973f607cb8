"""Playing with printed cards: entering an Igroskaz hand, and keeping Imaginarium's score."""

import pytest
from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import channel, control, dictate, type_story

PRINTED = {"printed": True}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr("igroskaz.plugins.igroskaz.referee.hints.PROMPT_SECONDS", 600)


def hand(player):
    return [(card["title"], card["kind"], card["interrupt"]) for card in player.view()["hand"]]


def choose(page, kind):
    page.locator(f'.entry-kinds [data-kind="{kind}"]').click()


def test_typed_cards_are_completed_corrected_and_then_prompt_their_holder(screens, party):
    room = party.room()
    room.seat("Petya")
    lena = room.seat("Lena")
    table, phone = screens.table(room), screens.phone(lena)
    table.select_option('[name="printed"]', "true")
    table.select_option('[name="first"]', "Petya")
    eventually(lambda: room.view()["options"]["printed"])
    control(table, "start").click()
    expect(table.locator(".deck")).to_have_text("Entering cards: Petya and Lena")

    phone.locator('[data-open="entry"]').click()
    title, entered = phone.locator('[name="title"]'), phone.locator(".entered .chip")
    expect(title).to_be_focused()
    phone.keyboard.type("bir")
    phone.locator('.completions [data-card="bird"]').click()
    phone.keyboard.type("<i>samovr")
    phone.keyboard.press("Enter")
    expect(phone.locator(".toast")).to_have_text("Choose the card's kind.")
    expect(title).to_have_value("<i>samovr")
    choose(phone, "object")
    control(phone, "enter").click()
    expect(entered).to_have_text(["Bird", "<i>samovr"])

    entered.last.click()
    title.fill("samovar")
    phone.locator("[data-interrupt]").click()
    control(phone, "correct").click()
    expect(entered).to_have_text(["Bird", "Samovar"])
    assert hand(lena)[1] == ("Samovar", "object", True)
    phone.fill('[name="ending"]', "And they had tea.")
    control(phone, "write_ending").click()
    expect(phone.locator("[data-ending]")).to_contain_text("And they had tea.")
    control(phone, "forgo").click()
    phone.locator("[data-sure]").click()
    expect(table.locator(".deck")).to_have_text("Entering cards: Petya")
    assert "Samovar" not in table.content()

    type_story(table, "The miller had two samovars.")
    phone.locator('[data-prompt="interrupt"] [data-action="interrupt"]').click()
    expect(table.locator(".tale .ribbon")).to_have_text("Samovar")


@pytest.mark.parametrize("where", ["phone", "table"])
def test_a_page_listens_only_while_its_player_dictates(screens, party, where):
    room = party.room(lang="ru", options=PRINTED)
    room.seat("Петя")
    lena = room.seat("Лена", local=where == "table")
    room.do("start", {"first": 0})
    table = screens.table(room)
    page = screens.phone(lena) if where == "phone" else table
    page.locator('[data-open="entry"]').click()
    assert party.worker.fed == {}
    control(page, "dictate").click()
    eventually(lambda: party.worker.fed.get(channel(lena)))
    expect(table.locator('[data-scene="dictating"]')).to_contain_text("Лена")

    dictate(party, lena, "Рыцарь, пещера и самовар.")
    dictate(party, lena, "Печка.")
    page.locator("[data-heard]", has_text="Печка").click()
    choose(page, "place")
    control(page, "enter").click()
    expect(page.locator(".entered .chip")).to_contain_text(["Рыцарь", "Печка"])

    page.keyboard.press("Escape")
    eventually(lambda: channel(lena) not in party.worker.sources)
    expect(table.locator('[data-scene="dictating"]')).to_have_count(0)
    assert "Рыцарь" not in table.content()


def test_the_sheet_goes_when_the_game_does(screens, party):
    room, petya, _ = party.game("Petya", "Lena", options=PRINTED)
    phone = screens.phone(petya)
    phone.locator(".blank-card").click()
    expect(phone.locator("dialog")).to_be_visible()
    room.do("close")
    expect(phone.locator("dialog")).to_have_count(0)


def test_on_plain_http_the_titles_are_typed_and_the_sheet_says_why(screens, party):
    _, petya, _ = party.game("Petya", "Lena", options=PRINTED)
    phone = screens.phone(petya)
    phone.evaluate("delete Navigator.prototype.mediaDevices")
    phone.locator(".blank-card").click()
    expect(phone.locator("dialog")).to_contain_text("--https")
    assert control(phone, "dictate").count() == 0


def test_the_scorekeeper_mends_a_slip_moves_the_elephants_and_takes_a_round_back(screens, party):
    names = "Petya", "Lena", "Ivan", "Masha"
    room, _, lena, *_ = party.game(*names, game="imaginarium", options=PRINTED)
    table, phone = screens.table(room), screens.phone(lena)
    question, steps = table.locator(".scoresheet h2"), table.locator(".im-tallies .steps")

    def tap(*numbers):
        for number in numbers:
            table.locator(f'[data-number="{number}"]').click()

    expect(question).to_have_text("Lena voted for which number?")
    tap(2, 1, 3)  # Ivan's is a slip: 1 is his own card.
    expect(question).to_have_text("Which number was Petya's card?")
    tap(2, 3, 1, 4)
    control(table, "score").click()
    expect(table.locator(".toast")).to_have_text("Nobody votes for their own picture.")
    table.locator('[data-blank="vote 2"]').click()
    tap(3)
    control(table, "score").click()
    expect(steps).to_have_text(["4", "5", "0", "0"])
    expect(table.locator('[data-elephant="1"]')).to_have_attribute("data-cell", "5")
    expect(phone.locator(".im-task")).to_have_text("Lena leads")
    expect(phone.locator('[data-tally="1"] .points')).to_have_text("+5")

    control(table, "unscore").click()
    expect(steps).to_have_text(["0"] * 4)
    expect(table.locator("[data-blank] b")).to_have_text(["?"] * 7)


def test_the_race_with_the_mammoth_is_scored_to_its_end_by_keyboard(screens, party):
    room, *_ = party.game("Petya", "Lena", game="imaginarium", options=PRINTED)
    table = screens.table(room)
    for round in range(1, 11):
        table.locator(f'[data-round="{round}"] [data-number]').first.wait_for()
        table.keyboard.type("551234")  # The votes, then two cards each: 5 is the mammoth's.
        table.keyboard.press("Enter")
    control(table, "finish").press("Enter")
    expect(table.locator(".finale h1")).to_have_text("The mammoth is left behind")
