"""The leader's clue, what stays secret on one screen, and what a round leaves on the screens."""

from io import BytesIO
from itertools import combinations

from PIL import Image
from playwright.sync_api import expect

from tests.igroskaz.web.imaginarium.test_screens import NAMES, field, pick, wait_for
from tests.igroskaz.web.screens import control, dictate

# Counts the frames that were painted with a picture of a hand in them.
WATCH_HANDS = """() => {
  window.exposed = 0;
  const look = () => {
    window.exposed += document.querySelectorAll(".peek [data-pick]").length;
    requestAnimationFrame(look);
  };
  look();
}"""


def one_screen(screens, count, **options):
    room = screens.host.room("imaginarium", options=options)
    seats = [room.seat(name, local=True) for name in NAMES[:count]]
    room.do("start", {"first": 0})
    table = screens.table(room)
    table.locator('[data-hold="0"]').press("Enter")
    return table, seats


def test_a_clue_out_of_form_is_warned_of_as_it_is_typed_and_the_hand_still_closes(screens):
    table, _ = one_screen(screens, 4, form="four_words")
    pick(table)
    field(table).fill("Кто-то стучит в дверь")
    expect(table.locator(".im-warning")).to_have_count(0)
    field(table).fill("Too short")
    expect(table.locator(".im-warning")).to_be_visible()
    control(table, "associate").click()
    expect(table.locator(".im-clue")).to_contain_text("Too short")
    expect(table.locator(".peek")).to_have_count(0)


def test_against_the_mammoth_no_picture_turns_face_up_by_itself(screens):
    table, _ = one_screen(screens, 2, form="question")
    field(table).fill("No question")
    expect(table.locator(".im-warning")).to_be_visible()
    table.evaluate(WATCH_HANDS)
    control(table, "associate").click()
    expect(table.locator('[data-gallery="add"]')).to_be_visible()
    expect(table.locator(".peek")).to_have_count(0)
    assert table.evaluate("exposed") == 0


def test_the_field_takes_the_clue_alone_and_keeps_typed_words_whatever_happens(screens):
    room, lena, *_ = screens.host.game(*NAMES, game="imaginarium")
    phone = screens.phone(lena)
    pick(phone)
    dictate(screens.host, lena, "Which of these do I take?")
    expect(field(phone)).to_have_value("Which of these do I take?")
    dictate(screens.host, lena, "Hmm, let me think… okay, my clue is Monday morning.")
    expect(field(phone)).to_have_value("Monday morning.")

    field(phone).fill("Tuesday")
    dictate(screens.host, lena, "No, my clue is Friday.")
    expect(phone.locator(".im-suggestion").first).to_have_text("Friday.")
    phone.reload()
    pick(phone)
    expect(field(phone)).to_have_value("Tuesday")
    control(phone, "say_aloud").click()
    wait_for(phone, "add")
    assert room.view()["play"]["association"] == {"text": "Tuesday"}


def test_the_viewer_moves_the_choice_and_a_reveal_keeps_its_round_and_every_elephant(screens):
    names = [f"Player {n}" for n in range(7)]
    room, lena, peter, *others = screens.host.game(*names, game="imaginarium", mode="clouds")
    [original] = lena.do("say_aloud")["play"]["chosen"]
    table, phone = screens.table(room), screens.phone(peter)
    pick(phone)
    phone.locator('[data-open="closer"]').click()
    phone.locator("dialog .later").click()
    second = peter.view()["hand"][1]["id"]
    expect(control(phone, "add")).to_have_attribute("data-card", second)
    for player in (peter, *others):
        player.do("add")
    wait_for(phone, "vote")
    expect(phone.locator("dialog")).to_have_count(0)

    for player in (peter, *others):
        player.do("vote", card=original)
    expect(table.locator('[data-tally="0"] .points')).to_have_text("0")
    expect(table.locator(".im-round")).to_have_text("Round 1 of 14")
    expect(table.locator(".im-status")).to_contain_text("round 2")
    boxes = [each.bounding_box() for each in table.locator(".walker > .animal").all()]
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) > a["width"] - 1 or abs(a["y"] - b["y"]) > a["height"] - 1


def test_the_adult_of_two_children_sees_who_found_the_picture(screens):
    _, mum, *children = screens.host.game(*NAMES[:3], game="imaginarium", mode="children")
    play = mum.do("say_aloud")["play"]
    wrong = next(card["id"] for card in play["shown"] if card["id"] not in play["chosen"])
    for child, card in zip(children, (play["chosen"][0], wrong), strict=True):
        child.do("vote", card=card)
    expect(screens.phone(mum).locator(".im-result")).to_have_text("Round 1: found by Peter")


def test_the_host_adds_photos_in_the_lobby_and_goes_back_to_the_built_in_ones(screens):
    def file(name, format, shade):
        Image.new("RGB", (64, 96), (shade, 120, 80)).save(content := BytesIO(), format)
        return {"name": name, "mimeType": "application/octet-stream", "buffer": content.getvalue()}

    room = screens.host.room("imaginarium")
    table = screens.table(room)
    chooser = table.locator('select[name="pictures"]')
    chooser.select_option("add")
    files = [file("a.heic", "HEIF", 0), file("b.gif", "GIF", 90), file("c.jpg", "JPEG", 200)]
    table.locator('[name="picture-files"]').set_input_files(files)
    expect(table.locator(".im-own-pictures img")).to_have_count(2)
    expect(table.get_by_role("alert")).to_contain_text("Skipped b.gif")
    table.locator("[data-remove]").first.click()
    expect(table.locator(".im-own-pictures img")).to_have_attribute("alt", "c")
    table.keyboard.press("Escape")
    expect(chooser.locator("option:checked")).to_have_text("Built-in + your 1")
    with table.expect_response("**/deck?*"):
        chooser.select_option("builtin")
    assert room.view()["deck"]["cards"] == 98
    expect(chooser.locator('option[value="both"]')).to_have_count(1)
