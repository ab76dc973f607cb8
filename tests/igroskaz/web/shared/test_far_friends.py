import pytest
from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import PHONE, TV, control


def follow(screens, link, name, size):
    page = screens.device(size)
    page.goto(link)
    page.fill('[name="name"]', name)
    control(page, "join").click()
    return page


def far_room(party, game="igroskaz"):
    room = party.room(game)
    players = [room.seat(name) for name in ("Petya", "Lena", "Ivan")]
    room.do("far_on")
    return room, players


def test_the_host_copies_a_link_lets_a_stranger_in_and_hides_the_code(screens, party):
    room = party.room()
    tv = screens.table(room, permissions=["clipboard-read", "clipboard-write"])
    tv.click('[data-open="far"]')
    for name in ("far", "hide_code", "filter"):
        tv.click(f'[role="switch"][name="{name}"]')
        expect(tv.locator(f'[role="switch"][name="{name}"]')).to_be_checked()
    old = room.view()["invitation_url"]
    control(tv, "renew_invitation").click()
    expect(tv.locator(".toast")).to_contain_text("no longer")
    control(tv, "copy").click()
    link = eventually(lambda: tv.evaluate("navigator.clipboard.readText()"))
    assert old != link == room.view()["invitation_url"]
    tv.keyboard.press("Escape")
    assert room.code not in tv.content()

    stranger = follow(screens, f"/{room.code}", "Olya", PHONE)
    expect(tv.locator(".notices")).to_contain_text(stranger.locator("[data-claim]").inner_text())
    control(tv, "admit").click()
    expect(stranger.locator("h1")).to_have_text("You have a seat")


@pytest.mark.parametrize("game", ["igroskaz", "imaginarium", "novosely"])
def test_a_far_laptop_shows_the_table_beside_the_hand(screens, party, game):
    room, _ = far_room(party, game)
    laptop = follow(screens, room.view()["invitation_url"], "Olya", TV)
    table, hand = laptop.frame_locator(".far-table iframe"), laptop.frame_locator(".far-hand")
    expect(hand.locator(".player-list")).to_contain_text("Olya")
    assert "invite" not in laptop.url
    room.do("start", {"first": 3})
    expect(table.locator("main")).to_contain_text("Petya")
    expect(hand.locator(".phone-play button").first).to_be_visible()
    expect(table.locator("[data-action], [data-pick]")).to_have_count(0)
    room.do("remove", player=3)
    expect(laptop.locator('[name="name"]')).to_be_visible()


def test_a_far_phone_has_the_table_one_tap_away(screens, party):
    room, (petya, *_) = far_room(party)
    phone = follow(screens, room.view()["invitation_url"], "Olya", PHONE)
    phone.locator(".waiting").wait_for()
    room.do("start", {"first": 0})
    petya.say("A miller lived here.")
    expect(phone.locator(".phone-play")).to_contain_text("A miller")
    phone.click('[data-open="screen"]')
    expect(phone.locator(".watching .tale")).to_contain_text("A miller")
    phone.click('[data-open="screen"]')
    expect(phone.locator(".hand")).to_be_visible()
