from urllib.parse import urlsplit

from playwright.sync_api import expect

from igroskaz import limits
from tests.igroskaz.program import deaf_host
from tests.igroskaz.web.screens import Screens, control
from voice.events import Phrase


def test_the_sound_check_shows_the_words_that_were_heard(screens, party):
    table = party.room()
    tv = screens.table(table)
    tv.locator('[data-open="sound_check"]').click()
    tv.locator('dialog [name="microphone"]').select_option("default")
    expect(tv.locator('[data-microphone="listening"]')).to_be_attached()
    party.worker.emit(table.code, Phrase("p", "One, two, three.", 0, 1, "One, two, three."))
    expect(tv.locator(".sound-check")).to_have_text("One, two, three.")


def test_a_guest_who_finds_every_seat_taken_can_watch(screens, party):
    table = party.room()
    for number in range(limits.PLAYERS):
        table.seat(f"Player {number}")
    phone = screens.device()
    phone.goto(f"/{table.code}")
    phone.locator('input[name="name"]').fill("Granny")
    control(phone, "join").click()
    control(phone, "watch").click()
    expect(phone.get_by_text("You are watching.")).to_be_visible()


def test_after_a_kill_and_a_restart_a_phone_returns_by_itself(browser, tmp_path):
    with deaf_host(tmp_path) as host:
        screens = Screens(browser, host)
        _, petya, lena = host.game("Petya", "Lena")
        phone = screens.phone(lena)
        hand = [card["id"] for card in lena.view()["hand"]]
        host.process.kill()
        expect(phone.get_by_text("Reconnecting")).to_be_visible()
    with deaf_host(tmp_path, port=urlsplit(host.url).port) as host:
        petya.http = host.http
        petya.do("pass")
        expect(phone.locator('input[name="say"]')).to_be_visible()
        cards = phone.locator(".hand [data-card]")
        assert cards.evaluate_all("cards => cards.map(card => card.dataset.card)") == hand
        screens.close()
