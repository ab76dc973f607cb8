from playwright.sync_api import expect

from igroskaz.words import say
from tests.igroskaz.web.screens import TV, control


def with_view_changed(page, room, change):
    """Opens the table with no socket, and with each polled view passed through `change`."""

    def answer(route):
        view = room.view()
        change(view)
        route.fulfill(json=view)

    page.route_web_socket("**/live*", lambda socket: socket.close())
    page.route("**/view", answer)


def test_house_rules_and_the_first_player_outlast_other_choices(screens, party):
    room = party.room(options={"pace": "strict"})
    petya, lena = room.seat("Petya"), room.seat("Lena")
    tv = screens.table(room)
    for game in ("novosely", "igroskaz"):
        tv.select_option('[name="game"]', game)
        expect(tv.locator(".table")).to_have_attribute("data-game", game)
    assert room.view()["options"]["pace"] == "strict"

    tv.select_option('[name="first"]', label="Lena")
    expect(tv.locator(".choice > span", has_text="Lena")).to_be_visible()
    lena.do("rename", {"text": "Elena"})
    petya.do("away")
    tv.reload()
    expect(tv.locator(".choice > span", has_text="Elena")).to_be_visible()
    expect(tv.locator('[data-seat="0"] small')).to_have_text("away")


def test_the_table_follows_the_rooms_language_again_after_the_menus_was_touched(screens, party):
    tv = screens.table(party.room(lang="ru"))
    tv.click('[data-open="menu"]')
    tv.get_by_role("button", name="Русский").click()
    tv.keyboard.press("Escape")
    tv.select_option('[name="lang"]', "en")
    expect(tv.locator("html")).to_have_attribute("lang", "en")


def test_the_invitation_follows_the_network_and_says_what_to_check(screens, party):
    room = party.room()
    network = {"join_url": "http://10.0.0.2/A", "other_urls": ["http://172.20.10.2/A"]}

    def change(view):
        view |= network
        view["live"]["download"] = {"done": 120_000_000, "total": 600_000_000}

    tv = screens.device(TV, {"table": {"code": room.code, "token": room.token}})
    with_view_changed(tv, room, change)
    tv.clock.install()
    tv.goto(f"/#key={party.key}")
    expect(tv.locator("[data-download]")).to_contain_text("120 of 600 MB")
    first = tv.locator(".qr").get_attribute("src")
    network["join_url"] = "http://192.168.1.7/A"
    expect(tv.locator(".address")).to_have_text("192.168.1.7/A")
    assert tv.locator(".qr").get_attribute("src") != first

    tv.clock.fast_forward("01:01")
    expect(tv.locator(".player-list")).to_have_text(say("en", "screens.cannot_join.nobody"))
    tv.click('[data-open="cannot_join"]')
    tv.click("[data-address]")
    expect(tv.locator(".address")).to_have_text("172.20.10.2/A")
    assert "address=1" in tv.locator(".qr").get_attribute("src")


def test_a_watcher_and_an_eighth_player_are_promised_no_seat(screens, party):
    room, *_ = party.game(*"ABCDEFG", game="imaginarium")
    eighth = screens.phone(room.seat("Eighth"))
    expect(eighth.locator(".notice")).to_have_text(say("en", "screens.guest.queued"))
    watcher = room.seat("Granny", watch=True)
    room.do("close")
    room.do("again")
    expect(eighth.locator("h1")).to_have_text(say("en", "screens.waiting.no_seat"))
    expect(screens.phone(watcher).locator("h1")).to_have_text(say("en", "screens.waiting.watching"))


def test_a_locked_room_takes_the_hosts_typed_player_and_a_dead_phones_hand(screens, party):
    room, petya, _ = party.game("Petya", "Lena")
    room.do("lock")
    tv = screens.table(room)
    tv.click('[data-open="menu"]')
    tv.fill('[name="local"]', "Granny")
    control(tv, "join").click()
    expect(tv.locator("[data-hold]")).to_have_count(1)
    tv.locator("summary", has_text="Petya").click()
    control(tv, "to_table", player=0).click()
    tv.locator('[data-hold="0"]').press("Enter")
    expect(tv.locator(".peek .card-title")).to_have_text([c["title"] for c in petya.view()["hand"]])
    room.do("to_phone", player=0)
    expect(tv.locator("[data-hold]")).to_have_count(1)
