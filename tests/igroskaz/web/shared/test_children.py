from playwright.sync_api import expect

from tests.igroskaz.web.screens import control

SHOWS_WHOLE = """image => {
  const { left, right, top, bottom } = image.getBoundingClientRect();
  const onTop = document.elementFromPoint((left + right) / 2, bottom - 2) === image;
  return image.decode().then(() => onTop && right - left >= 60 && bottom - top >= 60);
}"""


def test_one_switch_holds_every_game_and_locks_what_it_decides(screens, party):
    table = screens.table(party.room())
    switch, mode = table.get_by_role("switch"), table.locator('[name="mode"]')
    switch.press("Space")
    expect(switch).to_be_checked()
    table.select_option('[name="game"]', "novosely")
    expect(mode).to_have_value("1")
    table.select_option('[name="game"]', "imaginarium")
    expect(mode).to_have_value("children")
    expect(mode).to_be_disabled()
    table.click('[data-open="settings"]')
    expect(table.locator('dialog [name="finish"]')).to_have_value("10")
    expect(table.locator('dialog [name="finish"]')).to_be_disabled()
    table.keyboard.press("Escape")
    switch.click()
    expect(mode).to_have_value("classic")
    expect(mode).to_be_enabled()


def test_children_see_every_picture_tap_their_own_and_are_never_hurried(screens, party):
    room = party.room()
    mama, lena, _ = (room.seat(name, local=name != "Papa") for name in ("Mama", "Lena", "Papa"))
    room.do("children_on")
    room.do("start", {"first": 0})
    table = screens.table(room)
    expect(table.locator(".open-hand button.card")).to_have_count(16)
    pictures = table.locator(".open-hand img").all()
    assert [picture.evaluate(SHOWS_WHOLE) for picture in pictures] == [True] * 24

    card = mama.view()["hand"][0]
    table.locator('[data-seat="1"] .card').first.click()
    table.locator(f'.open-hand [data-card="{card["id"]}"]').click()
    control(table, "lay").click()
    expect(table.locator(".tale .ribbon")).to_have_text(card["title"])
    lena.do("object")
    table.locator(".ballots").wait_for()
    assert table.get_by_role("timer").count() == 0
