from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control


def test_the_table_makes_a_room_hides_the_key_and_returns_to_it(screens):
    tv = screens.table()
    code = tv.locator("[data-code]").inner_text()
    assert screens.host.key not in tv.url
    eventually(lambda: tv.locator(".qr").evaluate("image => image.naturalWidth"))
    tv.reload()
    expect(tv.locator("[data-code]")).to_have_text(code)


def test_a_guest_types_the_code_and_a_name_that_stays_text(screens, party):
    table = party.room()
    table.seat("Petya")
    tv, phone = screens.table(table), screens.device()
    phone.goto("/")
    phone.fill('[name="code"]', table.code.lower())
    control(phone, "enter").click()
    phone.fill('[name="name"]', "Petya")
    control(phone, "join").click()
    expect(phone.get_by_role("alert")).to_contain_text("Petya")
    phone.fill('[name="name"]', "<b>Оля</b>")
    control(phone, "join").click()
    expect(tv.locator(".player-list .name")).to_have_text(["Petya", "<b>Оля</b>"])

    tv.select_option('[name="first"]', label="<b>Оля</b>")
    eventually(lambda: table.view()["first"] == 1)
    control(tv, "start").click()
    expect(phone.locator(".hand .card")).to_have_count(9)
    assert table.view()["play"]["storyteller"] == 1

    hand = phone.locator(".hand .card-title").all_text_contents()
    phone.reload()
    expect(phone.locator(".hand .card-title")).to_have_text(hand)


def test_a_locked_room_shows_a_returning_player_nothing_until_the_table_agrees(screens, party):
    table, petya, _ = party.game("Petya", "Lena")
    table.do("lock")
    hand = [card["title"] for card in petya.view()["hand"]]
    tv, phone = screens.table(table), screens.device()
    phone.goto(f"/{table.code}")
    phone.fill('[name="name"]', "Petya")
    control(phone, "join").click()
    control(phone, "returning").click()
    expect(tv.locator(".notices")).to_contain_text(phone.locator("[data-claim]").inner_text())
    assert "Lena" not in phone.content()
    control(tv, "give_seat").click()
    expect(phone.locator(".hand .card-title")).to_have_text(hand)


def test_a_socket_that_died_silently_is_replaced_when_the_page_wakes(screens, party):
    table = party.room()
    petya = table.seat("Petya")
    phone = screens.device(kept={f"seat:{table.code}": petya.token})
    phone.add_init_script("""
        const Real = WebSocket;
        window.sockets = [];
        window.WebSocket = class extends Real {
            constructor(url) { super(url); sockets.push(this); }
        };
    """)
    phone.goto(f"/{table.code}")
    expect(phone.locator(".player-list .name")).to_have_text(["Petya"])
    phone.evaluate("() => { sockets.at(-1).onmessage = null; }")
    table.seat("Lena")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".player-list .name")).to_have_text(["Petya", "Lena"])


def test_a_phone_chooses_its_own_language_and_the_cards_keep_the_rooms(screens, party):
    _, petya, _ = party.game("Петя", "Лена", lang="ru")
    phone = screens.phone(petya)
    expect(control(phone, "pass")).to_have_text("Пас")
    phone.click('[data-open="menu"]')
    phone.get_by_role("button", name="English").click()
    phone.reload()
    expect(control(phone, "pass")).to_have_text("Pass")
    titles = [card["title"] for card in petya.view()["hand"]]
    expect(phone.locator(".hand .card-title")).to_have_text(titles)
