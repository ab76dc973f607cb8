"""Every screen can be seen, touched, heard and worked by keyboard."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from igroskaz.words import LANGUAGES, say
from tests.igroskaz.web import tour
from tests.igroskaz.web.legibility import text_faults
from tests.igroskaz.web.screens import PHONE, TV, control

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
TV_4K = {"width": 3840, "height": 2160}
MOST_TABS = 30
TABLET = {"width": 768, "height": 1024}

SERIOUS = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""
MISFITS = """async (mayScroll) => {
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const front = document.querySelector("dialog") ?? document.querySelector("#page");
  const box = (part) => part.getBoundingClientRect();
  const shown = (selector) => [...front.querySelectorAll(selector)]
    .filter((part) => !part.closest("svg") && part.checkVisibility() && box(part).width);
  const named = (why) => (part) => `${why}: ${part.tagName} ${part.className}`;
  const outside = (part) => box(part).right > innerWidth + 1 || box(part).left < -1;
  const small = (part) => Math.min(box(part).width, box(part).height) < 43.5;
  const spills = (part) => part.scrollHeight > part.clientHeight + 2;
  // A button's "arm" moves nothing: it only holds off a stray tap.
  const moving = document.getAnimations().filter((each) => each.animationName !== "arm");
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [...new Set([
    ...shown("*").filter(outside).map(named("sticks out")),
    ...shown("button, input, select, summary").filter(small).map(named("under 44 px")),
    ...shown(".book > .leaf").filter(spills).map(named("spills over")),
    ...moving.map(({ effect }) => effect.target).map(named("moves despite reduced motion")),
    ...(scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
    ...(scrollHeight > innerHeight + 1 && !mayScroll ? ["the page scrolls"] : []),
  ])];
}"""


def faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))  # A script tag would break the page's CSP.
    found = page.evaluate(SERIOUS) + page.evaluate(MISFITS)
    if page.viewport_size == TV:
        for size in (TV_4K, TABLET, tour.SMALL_PHONE):
            page.set_viewport_size(size)
            upright = size["height"] > size["width"]  # Then the two pages lie one under the other.
            found += [f"at {size['width']}, {it}" for it in page.evaluate(MISFITS, upright)]
        page.set_viewport_size(TV)
    return found


def illegible(page):
    """A tour's phones are the smallest ones. Text is judged on an ordinary one."""
    size = page.viewport_size
    page.set_viewport_size(TV if size == TV else PHONE)
    found = text_faults(page)
    page.set_viewport_size(size)
    return found


def tab_to(target):
    for _ in range(MOST_TABS):
        if target.evaluate("target => target === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("walk", tour.WALKS)
def test_no_screen_cuts_or_shrinks_text_overflows_or_is_hard_to_use(screens, walk, lang):
    """Text is judged in each language, and the rest in Russian, whose words are the longest."""
    if not AXE.exists():
        pytest.skip("needs axe-core: run npm install")
    found = [
        (name, "table" if page.viewport_size == TV else "phone", fault)
        for name, pages in walk(screens, lang)
        for page in pages
        for fault in (faults(page) if lang == "ru" else []) + illegible(page)
    ]
    assert found == []


def test_cut_and_tiny_text_is_found_and_text_to_scroll_to_is_not(screens):
    page = screens.device()
    page.set_content("""<div id=page>
        <p style="width: 3em; overflow: hidden; text-overflow: ellipsis">Alexandra</p>
        <p style="width: 2em; height: 1.2em; overflow: hidden">two lines</p>
        <p style="font-size: 8px">tiny</p>
        <select style="width: 3em"><option>With children</option></select>
        <p style="width: 3em; height: 2em; overflow: auto">a small box</p>
        <p style="height: 50vh; overflow: auto; font-size: 200px">a b c d e f</p>
    </div>""")
    assert [fault.split('"')[1] for fault in text_faults(page)] == [
        "Alexandra",
        "two lines",
        "tiny",
        "a small box",
        "With children",
    ]


def test_a_local_player_lays_a_card_by_keyboard_and_keeps_their_place(screens, party):
    room = party.room()
    for name in ("Petya", "Lena", "Ivan"):
        room.seat(name, local=True)
    room.do("start", {"first": 0})
    table = screens.table(room)
    table.locator('[data-hold="0"]').press("Enter")
    table.locator(".peek .hand").wait_for()
    for key in ("Tab", "Tab", "Enter"):  # Past the button that hides the hand, to the first card.
        table.keyboard.press(key)
    expect(control(table, "lay")).to_be_focused()
    table.keyboard.press("Enter")
    expect(table.locator("[data-announced]")).to_contain_text("Petya lays")
    expect(table.locator(".locals")).to_be_focused()


def test_a_phone_keeps_its_own_language_for_rules_turns_and_refusals(screens, party):
    room, petya, lena, _ = party.game("Petya", "Lena", "Ivan", lang="en")
    phone = screens.phone(lena)
    phone.locator('[data-open="menu"]').click()
    phone.get_by_role("button", name="Русский").click()
    phone.locator('input[name="rename"]').fill("Ivan")
    control(phone, "rename").click()
    expect(phone.locator(".toast")).to_contain_text(say("ru", "errors.name_taken", name="Ivan"))
    phone.reload()
    phone.locator('[data-open="help"]').click()
    expect(phone.locator("dialog .rules")).to_contain_text("Аплодируйте")
    expect(phone.locator("dialog dd").first).to_have_attribute("lang", "en")
    petya.do("pass")
    expect(phone.locator("[data-announced]")).to_have_text(say("ru", "igroskaz.scenes.your_turn"))
    assert room.view()["lang"] == "en"


def test_a_picture_is_added_and_voted_for_by_keyboard_and_by_its_description(screens, party):
    room, petya, lena, *others = party.game("Petya", "Lena", "Ivan", "Masha", game="imaginarium")
    phone = screens.phone(lena, tour.SMALL_PHONE)
    described = party.http.get("/api/descriptions/en").json()

    def play(card, action):
        for target in phone.get_by_role("button", name=described[card]), control(phone, action):
            target.wait_for()
            tab_to(target)
            phone.keyboard.press("Enter")

    sought = petya.view()["hand"][0]["id"]
    petya.do("associate", {"text": "Home"}, card=sought)
    play(lena.view()["hand"][0]["id"], "add")
    for player in others:
        player.do("add")
    phone.locator('[data-stage="vote"]').wait_for()
    play(sought, "vote")
    for player in others:
        player.do("vote")
    expect(phone.locator("[data-announced]")).to_contain_text("found it")
    assert room.view()["play"]["round"] == 2
