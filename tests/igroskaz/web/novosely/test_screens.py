"""Novosely in Chromium. The dice are loaded, and everything else is done by touch and key."""

import time

import pytest
from playwright.sync_api import expect

from games.novosely.houses import FEATURES
from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import PHONE, TV, control

TABLET = {"width": 1024, "height": 768}
HOUSES = ["logs-red-ladder", "logs-red-flowers", "logs-red-chimney"]
MORE = ["stone-blue-chimney", "brick-yellow-flowers", "brick-blue-ladder", "stone-red-ladder"]
SETTLE_MS = 350  # A tap in the first instant after the dice stop is not counted.
VOICES = """
  window.said = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => VOICES;
  speechSynthesis.speak = ({ text, voice }) => said.push([text, voice.localService]);
"""


def card(page, id):
    return page.locator(f'.nv-card[data-card="{id}"]')


def homes(page, seat):
    return page.locator(f'.nv-plate[data-seat="{seat}"] .nv-home')


def racing(page):
    page.locator('.nv-dice[data-phase="racing"]').wait_for()
    page.wait_for_timeout(SETTLE_MS)


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tablet(screens, mode, *names, size=TABLET):
    """The table screen, with everybody playing on it."""
    table = screens.host.room("novosely", mode=mode)
    tokens = [table.seat(name, local=True).token for name in names]
    table.do("start", {"first": 0})
    kept = {"locals": {"code": table.code, "tokens": tokens}}
    page = screens.table(table, size, kept, has_touch=True)
    expect(page.locator("button.nv-animal")).to_have_count(len(names))
    return table, page


def drag_together(page, cards):
    """Every seat's finger goes down before any is lifted."""
    touch = page.context.new_cdp_session(page)

    def send(type, points):
        fingers = [{**point, "id": n} for n, point in enumerate(points)]
        touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": fingers})

    send("touchStart", [middle(page.locator(f'[data-seat="{s}"] .nv-animal')) for s in cards])
    send("touchMove", [middle(card(page, id)) for id in cards.values()])
    expect(page.locator(".nv-carried")).to_have_count(len(cards))
    expect(page.locator(".nv-card.aimed")).to_have_count(len(cards))
    send("touchEnd", [])


@pytest.mark.parametrize(("mode", "lang"), [("3", "en"), ("2", "ru")])
def test_a_whole_game_on_phones_with_a_mistake_a_steal_and_a_defence(screens, loaded, mode, lang):
    table, *seats = screens.host.game("Lena", "Petya", game="novosely", lang=lang, mode=mode)
    lena, petya = phones = [screens.phone(seat, has_touch=True) for seat in seats]
    tv = screens.table(table)

    def roll(house):
        loaded.append(house)
        roller = table.view()["play"]["round"]["roller"]
        control(phones[roller], "roll").first.tap()

    def covers(phone, id):
        racing(phone)
        card(phone, id).tap()

    for count, house in enumerate(HOUSES, 1):
        roll(house)
        covers(petya, house)
        expect(homes(tv, 1)).to_have_count(count)
    expect(card(lena, HOUSES[-1])).to_contain_class("turned")
    expect(lena.locator(".nv-news")).to_contain_text("Petya")

    roll(HOUSES[0])
    covers(petya, "rescue")
    expect(tv.locator('[data-seat="1"] [data-result="defended"]')).to_be_visible()

    roll(HOUSES[0])
    covers(lena, "rescue")
    control(lena, "name", owner=1).tap()
    expect(tv.locator('[data-seat="0"] [data-result="stole"]')).to_be_visible()
    expect(homes(tv, 1)).to_have_count(2)
    expect(petya.locator(".nv-theft .nv-token")).to_have_count(2)
    expect(petya.locator('[data-seat="1"] .nv-lost .nv-token')).to_be_visible()

    roll(MORE[0])
    covers(petya, MORE[1])
    expect(homes(tv, 1)).to_have_count(1)
    for count, house in enumerate(MORE, 2):
        if count > 2:
            expect(homes(tv, 0)).to_have_count(count - 1)
            roll(house)
        covers(lena, house)
    expect(card(tv, MORE[-1])).to_contain_class("turned")  # The winning round comes first.
    for page in (tv, lena, petya):
        expect(page.locator(".winners")).to_have_text("Lena")
    assert table.view()["outcome"] == {"scores": [5, 1], "winners": [0]}


def test_a_whole_game_with_one_die_on_one_tablet_with_drags_at_once(screens, loaded):
    table, page = tablet(screens, "1", "Lena", "Petya", "Ivan")
    free = list(FEATURES)
    for number, walls in enumerate(["brick", "logs", "stone", "brick"]):
        cards = dict(enumerate([house for house in free if house.startswith(walls)][:3]))
        loaded.append(cards[0])
        if number == 1:
            cards[2] = "stone-yellow-flowers"
        free = [house for house in free if house not in cards.values()]
        control(page, "roll", dice="walls").tap()
        racing(page)
        drag_together(page, cards)
    expect(page.locator(".winners")).to_have_attribute("data-winners", "0 1")
    assert table.view()["outcome"]["scores"] == [4, 4, 3]


def test_a_house_is_won_by_keyboard_and_the_dice_and_cards_have_names(screens, loaded):
    table, page = tablet(screens, "3", "Lena", "Petya", size=TV)
    house = table.view()["play"]["grid"][8]["id"]
    loaded.append(house)
    control(page, "roll").press("Enter")
    racing(page)
    expect(page.locator(".nv-card").first).to_be_focused()
    announced = page.locator(".nv-dice [aria-live]").text_content()
    for key in ("2", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name=announced)).to_be_focused()
    page.keyboard.press("Enter")
    expect(homes(page, 1)).to_have_accessible_name(announced)


def test_a_delayed_phone_reports_its_reaction_and_not_its_delay(screens, loaded):
    table, lena, _ = screens.host.game("Lena", "Petya", game="novosely")
    phone, posted = screens.phone(lena), []

    def slowly(route):
        posted.append(route.request.post_data_json)
        time.sleep(0.3)
        route.continue_()

    phone.route("**/actions", slowly)
    loaded.append(HOUSES[0])
    table.do("roll")
    racing(phone)
    card(phone, HOUSES[0]).click()
    expect(homes(phone, 0)).to_have_count(1)
    assert [action["type"] for action in posted] == ["seen", "cover"]
    [verdict] = table.view()["play"]["previous"]["verdicts"]
    assert SETTLE_MS / 1000 <= posted[1]["reaction"] <= verdict["reaction"] + 0.001


@pytest.mark.parametrize("local", [True, False])
def test_the_dice_are_read_out_only_by_the_devices_own_voice(screens, loaded, local):
    table, *_ = screens.host.game("Lena", "Petya", game="novosely")
    page = screens.table(table)
    voices = f'[{{lang: "en-US", localService: false}}, {{lang: "en-GB", localService: {local:d}}}]'
    page.evaluate("() => {" + VOICES.replace("VOICES", voices) + "}")
    loaded.append(HOUSES[0])
    control(page, "roll").click()
    racing(page)
    assert page.evaluate("said") == [["log walls, red roof, ladder", 1]] * local


def test_a_grown_up_sets_a_handicap_which_lasts_into_the_next_game(screens):
    table, mum, _ = screens.host.game("Mum", "Petya", game="novosely")
    phone = screens.phone(mum)
    phone.locator('[data-open="handicap"]').click()
    phone.locator('select[name="delay-0"]').select_option("3")
    eventually(lambda: table.view()["play"]["players"][0]["delay"] == 3)
    for step in ("pause", "abandon", "start"):
        table.do(step)
    eventually(lambda: table.view()["play"]["players"][0]["delay"] == 3)


def test_eight_players_and_every_card_fit_each_screen_without_scrolling(screens):
    names = [f"Александра {n}" for n in range(8)]
    table, seat, *_ = screens.host.game(*names, game="novosely", lang="ru", mode="2")
    small, sideways = {"width": 360, "height": 640}, {"width": 740, "height": 360}
    upright = {"width": 768, "height": 1024}
    pages = {
        screens.phone(seat): (PHONE, small, sideways),
        screens.table(table): (TV, TABLET, upright),
    }
    for page, sizes in pages.items():
        expect(page.locator(".nv-card")).to_have_count(28)
        for size in sizes:
            page.set_viewport_size(size)
            parts = page.locator('.nv-card, .nv-plate, .nv-die, [data-action="roll"]')
            boxes = parts.evaluate_all("all => all.map((part) => part.getBoundingClientRect())")
            assert max(box["right"] for box in boxes) <= size["width"], size
            assert max(box["bottom"] for box in boxes) <= size["height"], size
            assert card(page, "rescue").bounding_box()["width"] >= 44, size
