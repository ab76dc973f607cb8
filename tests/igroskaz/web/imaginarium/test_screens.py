"""Imaginarium in Chromium: a whole game with a spoken association, and a round of each variant."""

from playwright.sync_api import expect

from games.imaginarium.deck import builtin
from tests.igroskaz.party import eventually
from tests.igroskaz.program import hosting
from tests.igroskaz.web.screens import Screens, control

HEARD_MS = 90_000  # For a busy machine.
NAMES = ("Lena", "Peter", "Daniel", "Olga")


def field(page):
    return page.locator('input[name="association"]')


def pick(page, card=None):
    """A picture by its id, or the first."""
    cards = page.locator(f'[data-pick][data-card="{card}"]' if card else "[data-pick]")
    id = cards.first.get_attribute("data-card")
    cards.first.click()
    return id


def wait_for(page, stage):
    expect(page.locator(f'.im-seat[data-stage="{stage}"]')).to_be_visible()


def add(page):
    wait_for(page, "add")
    card = pick(page)
    control(page, "add", card=card).click()
    return card


def vote(page, card):
    wait_for(page, "vote")
    pick(page, card)
    control(page, "vote", card=card).click()


def expect_cells(table, *cells):
    for elephant, cell in enumerate(cells):
        walker = table.locator(f'[data-elephant="{elephant}"]')
        expect(walker).to_have_attribute("data-cell", str(cell))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_four_phones_play_a_whole_game_that_begins_with_a_spoken_association(
    browser, microphone, tmp_path
):
    with hosting(tmp_path, "--lang", "en") as host:
        screens = Screens(browser, host)
        try:
            play_to_cell_10(screens, microphone)
        finally:
            screens.close()
        assert screens.errors == []


def play_to_cell_10(screens, microphone):
    room = screens.host.room("imaginarium", options={"finish": 10})
    table = screens.table(room)
    phones = lena, peter, daniel, olga = [screens.join(room.code, name) for name in NAMES]
    room.do("start", {"first": 0})
    eventually(lambda: (live := room.view()["live"])["ready"] and live["microphone"] != "off", 240)

    original = pick(lena)
    microphone.say("Let me think. Okay, my clue is a long way from home.", "en")
    eventually(lambda: "from home" in field(lena).input_value().lower(), HEARD_MS / 1000)
    assert field(lena).input_value().lower().startswith("a long way")
    control(lena, "associate").click()
    expect(table.locator(".im-words")).to_contain_text("from home", ignore_case=True)
    added = [add(phone) for phone in phones[1:]]
    for phone, card in [(peter, original), (daniel, original), (olga, added[0])]:
        vote(phone, card)
    expect_cells(table, 5, 4, 3, 0)
    expect(table.locator(".sought")).to_contain_text("Lena")
    expect(table.locator('[data-tally="1"]')).to_contain_text("+4found it +3a vote +1")

    # Daniel leads from a question flag, and is warned.
    for leader in (peter, daniel):
        wait_for(leader, "associate")
        original = pick(leader)
        field(leader).fill("<b>Monday</b>")
        control(leader, "associate").click()
        expect(table.locator(".im-words")).to_have_text("<b>Monday</b>")
        expect(leader.locator(".im-warning")).to_have_count(int(leader is daniel))
        others = [phone for phone in phones if phone is not leader]
        for phone in others:
            add(phone)
        for phone in others:
            vote(phone, original)

    control(table, "finish").click()
    assert eventually(lambda: room.view()["outcome"]) == {"scores": [11, 7, 6, 6], "winners": [0]}
    expect(olga.locator(".winners")).to_have_text("Lena")


def test_two_players_race_the_mammoth_on_one_screen(screens):
    room = screens.host.room("imaginarium")
    table = screens.table(room)
    for seat, name in enumerate(NAMES[:2]):
        table.locator('input[name="local"]').fill(name)
        control(table, "join").click()
        expect(table.locator(f'.player-list [data-seat="{seat}"]')).to_be_visible()
    room.do("start", {"first": 0})

    def look(seat):
        expect(table.locator(".peek")).to_have_count(0)
        table.locator(f'[data-hold="{seat}"]').press("Enter")

    look(0)
    field(table).fill("Homesickness")
    expect(table.locator("[data-pick]")).to_have_count(0)
    control(table, "associate").click()
    added = []
    for seat in (0, 1):
        look(seat)
        for n in (0, 1):
            added.append(
                pick(table, table.locator("[data-pick]").nth(n).get_attribute("data-card"))
            )
            control(table, "add").click()
            expect(control(table, "add")).to_have_count(0)
    shown = eventually(lambda: room.view()["play"]["shown"])
    [mammoths] = {card["id"] for card in shown} - set(added)
    for seat, card in enumerate((mammoths, added[0])):
        look(seat)
        vote(table, card)
    expect_cells(table, 1, 1)
    expect(table.locator(".sought")).to_contain_text("Mammoth")
    room.do("close")
    expect(table.get_by_text("a draw")).to_be_visible()


def test_three_players_share_the_table_with_two_unseen_ones_on_a_small_phone(screens):
    room, lena, peter, daniel = screens.host.game(*NAMES[:3], game="imaginarium", lang="ru")
    table, phone = screens.table(room), screens.phone(peter, {"width": 320, "height": 568})
    original = lena.do("associate", {"text": "Очень длинная история. " * 40})["play"]["chosen"][0]
    own, theirs = add(phone), daniel.action("add")
    daniel.post(theirs)
    expect(table.locator('[data-gallery="vote"] img')).to_have_count(5)
    assert fits(phone) and fits(table)

    wait_for(phone, "vote")
    pick(phone, own)
    expect(control(phone, "vote")).to_have_count(0)
    phone.locator('[data-open="closer"]').click()
    description = next(each.description for each in builtin("ru").pictures if each.id == own)
    expect(phone.locator("dialog img")).to_have_attribute("alt", description)
    eventually(lambda: phone.locator("dialog img").evaluate("image => image.naturalWidth"))
    phone.keyboard.press("Escape")

    shown = {card["id"] for card in room.view()["play"]["shown"]}
    daniel.do("vote", card=min(shown - {original, own, theirs["card"]}))
    vote(phone, original)
    expect_cells(table, 4, 3, 0)
    expect(table.locator('[data-tally="2"]')).to_contain_text("невидимку")


def test_an_adult_leads_aloud_and_mends_the_words_and_a_child_guesses(screens):
    room, *players = screens.host.game("Mum", "Olga", game="imaginarium", mode="children")
    table, (adult, child) = screens.table(room), map(screens.phone, players)
    original = pick(adult)
    control(adult, "say_aloud").click()
    expect(table.locator(".im-words")).to_contain_text("Said aloud")
    adult.locator('[data-open="correct"]').click()
    field(adult).fill("Moo!")
    control(adult, "correct").click()
    expect(child.locator(".im-words")).to_have_text("Moo!")
    expect(child.locator("[data-pick]")).to_have_count(3)
    vote(child, original)
    expect_cells(table, 0, 1)
