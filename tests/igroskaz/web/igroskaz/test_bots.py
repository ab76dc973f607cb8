from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control


def coach(page, step):
    return page.locator(f'.coach[data-step="{step}"]')


def test_a_newcomer_alone_is_led_through_a_first_story(screens):
    table = screens.table()
    control(table, "guide").click()
    control(coach(table, "tell"), "say").click()
    control(coach(table, "lay"), "lay").click()
    expect(table.locator('.standings [data-seat="0"] [data-applause="3"]')).to_be_visible()
    control(coach(table, "go_on"), "say").click()
    control(coach(table, "applaud"), "applaud", amount=2).click()
    control(coach(table, "interrupt"), "interrupt").click()
    expect(table.locator('[data-storyteller="0"]')).to_be_visible()
    control(coach(table, "tell_last"), "say").click()
    expect(coach(table, "lay_last")).to_be_visible()
    expect(control(table, "lay")).to_have_count(1)
    control(table, "lay").click()
    control(coach(table, "ending"), "ending").click()
    table.locator('main [data-open="book"], .finale [data-open="book"]').first.click()
    expect(table.frame_locator("iframe").locator("article")).to_contain_text("never locked again")
    table.keyboard.press("Escape")
    control(coach(table, "done"), "end_guide").click()
    expect(control(table, "guide")).to_be_visible()
    expect(table.locator(".player-list [data-seat]")).to_have_count(0)


def test_one_tap_seats_a_bot_and_the_host_chooses_its_speed(screens, party):
    room = party.room("novosely")
    table = screens.table(room)
    for count in (1, 2):
        control(table, "add_bot").click()
        expect(table.locator(".player-list .bot-mark")).to_have_count(count)
    table.locator('select[name="bot_speed"]').select_option("child")
    expect(table.locator('select[name="bot_speed"]')).to_have_value("child")
    control(table, "start").click()
    eventually(lambda: room.view()["tale"], seconds=60)
    assert room.view()["options"]["bot_speed"] == "child"
