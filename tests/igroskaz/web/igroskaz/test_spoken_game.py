"""A whole game: the real program and its models, a microphone, a table and three phones."""

import pytest
from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.program import hosting
from tests.igroskaz.web.screens import Screens, control, pick

HEARD_MS = 90_000  # For a busy machine.
SCRIPTS = {
    "en": {
        "names": ("Peter", "Lena", "Daniel"),
        "story": "And then the tale turned to the {}, the {} and the {}.",
        "claim": "Applause, please!",
        "bravo": "Two applause from Daniel.",
        "ending": "That is the end of the story.",
    },
    "ru": {
        "names": ("Петя", "Лена", "Данила"),
        "story": "В этой сказке были {}, {} и {}.",
        "claim": "Прошу аплодисментов!",
        "bravo": "Два аплодисмента от Данилы.",
        "ending": "Вот и сказке конец.",
    },
}


def prompts(page, kind):
    return page.locator(f'[data-prompt="{kind}"]')


@pytest.mark.parametrize("lang", SCRIPTS)
def test_a_story_is_told_aloud_and_scored_to_its_end(browser, microphone, tmp_path, lang):
    script = SCRIPTS[lang]
    with hosting(tmp_path, "--lang", lang) as host:
        screens = Screens(browser, host)
        try:
            play(screens, lambda line: microphone.say(line, lang), script, lang)
        finally:
            screens.close()
        assert screens.errors == []


def play(screens, say, script, lang):
    room = screens.host.room(lang=lang, options={"pace": "off", "pause": 0})
    table = screens.table(room)
    phones = peter, lena, daniel = [screens.join(room.code, name) for name in script["names"]]
    callers = [screens.caller(phone) for phone in phones]
    room.do("start", {"first": 0})
    eventually(lambda: room.view()["play"]["hearing"], 240)

    # Hands are dealt by chance, so the story is about whatever Lena holds.
    hand = sorted(callers[1].view()["hand"], key=lambda card: card["kind"] in ("state", "event"))
    titles = [card["title"].split("/")[0].lower() for card in hand[:3]]
    say(script["story"].format(*titles))
    expect(prompts(lena, "interrupt")).to_be_visible(timeout=HEARD_MS)
    card = prompts(lena, "interrupt").get_attribute("data-card")
    assert card in [own["id"] for own in hand]
    for page in (table, peter, daniel):
        expect(page.locator(f'[data-prompt][data-card="{card}"]')).to_have_count(0)
    control(prompts(lena, "interrupt"), "interrupt").click()

    # Peter disputes the interruption, and Daniel's vote lets it stand.
    peter.locator('[data-open="protest"]').click()
    control(peter.locator(".protests"), "dispute").click()
    control(daniel, "vote", choice="yes").click()
    eventually(lambda: room.view()["play"]["contest"] is None)
    assert room.view()["play"]["storyteller"] == 1
    told = eventually(lambda: [e for e in room.view()["tale"] if e["type"] == "phrase"], 90)
    expect(table.get_by_text(told[0]["text"]).first).to_be_visible()

    say(script["claim"])
    expect(table.locator('[data-scene="ovation"]')).to_be_visible(timeout=HEARD_MS)
    say(script["bravo"])
    eventually(lambda: room.view()["play"]["players"][1]["applause"] == 2, 90)

    for own in callers[1].view()["hand"]:
        pick(lena, own["id"])
        control(lena, "lay", card=own["id"]).click()
        expect(lena.locator(f'.hand [data-card="{own["id"]}"]')).to_have_count(0)
    say(script["ending"])
    control(prompts(lena, "confirm"), "ending").click(timeout=HEARD_MS)
    for listener in (peter, daniel):
        control(listener, "accept_ending").click()

    expect(control(table, "rematch").or_(control(table, "again")).first).to_be_visible()
    assert room.view()["outcome"] == {"scores": [0, 7, 0], "winners": [1]}
    expect(table.get_by_text(script["names"][1]).first).to_be_visible()
