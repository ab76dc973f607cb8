"""What phones do differently from a laptop's browser."""

import pytest
from playwright.sync_api import expect

from igroskaz.words import say
from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import PHONE, control

IPHONE = {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 15_0 like Mac OS X)", "has_touch": True}
PLAIN_HTTP = "delete Navigator.prototype.wakeLock; delete Navigator.prototype.mediaDevices;"


def phone_with(screens, player, script, **device):
    phone = screens.device(kept={f"seat:{player.code}": player.token}, **device)
    phone.add_init_script(script)
    phone.goto(f"/{player.code}")
    return phone


def video(phone, name):
    return phone.locator("video").evaluate(f"video => video.{name}")


def test_with_no_wake_lock_a_muted_video_plays_and_auto_lock_is_explained(screens, party):
    phone = phone_with(screens, party.room().seat("Petya"), PLAIN_HTTP)
    phone.locator("[data-auto-lock]").click()
    eventually(lambda: video(phone, "currentTime") > 0)
    assert video(phone, "muted")


def test_an_iphone_stops_its_owners_music_only_when_asked(screens, party):
    petya = party.room().seat("Petya")
    old = phone_with(
        screens, petya, PLAIN_HTTP + "delete Navigator.prototype.audioSession", **IPHONE
    )
    assert video(old, "muted")
    old.select_option('[name="lit_screen"]', "true")
    eventually(lambda: not video(old, "muted"))

    session = "Object.defineProperty(navigator, 'audioSession', { value: { type: 'auto' } })"
    new = phone_with(screens, petya, PLAIN_HTTP + session, **IPHONE)
    assert not video(new, "muted")
    assert new.evaluate("navigator.audioSession.type") == "ambient"


def test_a_phone_that_cannot_vibrate_says_so_and_flashes_its_whole_screen(screens, party):
    phone = phone_with(
        screens, party.room().seat("Petya"), "delete Navigator.prototype.vibrate", **IPHONE
    )
    expect(phone.locator(".abilities")).to_contain_text(say("en", "screens.abilities.flashes"))
    phone.clock.install()
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 60)
    control(phone, "try_nudge").click()
    assert phone.locator(".nudge").bounding_box() == {"x": 0, "y": 0, **PHONE}
    phone.clock.run_for(3000)
    expect(phone.locator(".nudge")).to_have_count(0)


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_a_post_on_a_closed_connection_is_sent_again_and_counts_once(screens, party, lost):
    room, petya, _ = party.game("Petya", "Lena")
    phone = screens.phone(petya)

    def drop(route):
        if lost == "answer":
            route.fetch()
        route.abort("connectionclosed")

    phone.route("**/actions", drop, times=4)
    phone.fill('[name="say"]', "A miller lived here.")
    with phone.expect_response("**/actions") as answer:
        control(phone, "say").click()
    assert answer.value.ok
    assert [entry["type"] for entry in room.view()["tale"]].count("phrase") == 1
    expect(phone.locator('[name="say"]')).to_have_value("")


def test_typed_text_outlasts_a_closed_sheet_a_reload_and_a_refusal(screens, party):
    room = party.room()
    room.seat("Lena")
    phone = screens.phone(room.seat("Petya"))
    phone.click('[data-open="menu"]')
    phone.fill('[name="rename"]', "Lena")
    phone.keyboard.press("Escape")
    expect(phone.locator('[data-open="menu"]')).to_be_focused()
    phone.reload()
    phone.click('[data-open="menu"]')
    control(phone, "rename").click()
    expect(phone.locator(".toast")).to_contain_text("Lena")
    expect(phone.locator('[name="rename"]')).to_have_value("Lena")
    for key in ("Tab", "Shift+Tab"):
        for _ in range(14):
            phone.keyboard.press(key)
            assert phone.evaluate("Boolean(document.activeElement.closest('dialog'))")


def test_a_phone_whose_socket_hangs_plays_on_and_counts_as_present(screens, party):
    room = party.room()
    hanging = "window.WebSocket = class { static OPEN = 1; readyState = 0; close() {} }"
    phone = phone_with(screens, room.seat("Petya"), hanging)
    room.seat("Lena")
    expect(phone.locator(".player-list .name")).to_have_text(["Petya", "Lena"])
    eventually(lambda: room.view()["players"][0]["online"])
