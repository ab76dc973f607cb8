from playwright.sync_api import expect

from igroskaz.server import saved
from igroskaz.words import say
from tests.igroskaz.party import serve
from tests.igroskaz.web.screens import Screens, control


def open_saved(tv):
    tv.locator('[data-open="menu"]').click()
    tv.locator('[data-open="saved"]').click()


def row(tv, room):
    return tv.locator(f'[data-room="{room.code}"]')


def exists(party, room):
    return party.http.get(f"/api/rooms/{room.code}").status_code == 200


def test_the_host_takes_up_a_saved_game_with_its_local_players(screens, party):
    old = party.room()
    for name in ("Petya", "Lena"):
        old.seat(name, local=True)
    old.do("start")
    tv = screens.table(party.room())
    open_saved(tv)
    control(row(tv, old), "take_up").click()
    expect(tv.locator('[data-phase="playing"]')).to_be_visible()
    expect(tv.get_by_role("button", name="Lena's hand")).to_be_visible()


def test_no_double_click_erases_a_game_and_a_long_list_is_paged(screens, party, monkeypatch):
    monkeypatch.setattr(saved, "LISTED", 3)
    *rooms, current = [party.room() for _ in range(4)]
    tv = screens.table(current)
    open_saved(tv)
    expect(control(tv, "more")).to_have_text("Show more (3 of 4)")
    control(tv, "more").click()
    expect(tv.locator("[data-room]")).to_have_count(4)
    expect(control(row(tv, current), "delete")).to_have_count(0)

    unwanted = row(tv, rooms[1])
    control(unwanted, "delete").dblclick(delay=100)
    expect(unwanted).to_contain_text("deleted")
    assert [exists(party, room) for room in rooms] == [True, False, True]
    control(unwanted, "restore").click()
    control(unwanted, "delete").click()
    expect(unwanted).to_contain_text("deleted")

    tv.keyboard.press("Escape")
    open_saved(tv)
    tv.locator(".trash summary").click()
    control(unwanted, "erase").dblclick()
    control(unwanted, "erase_for_good").click()
    expect(unwanted).to_have_count(0)
    assert party.http.get("/api/rooms", headers=party.headers).json()["deleted"] == []


def test_a_game_is_exported_and_imported_on_another_laptop(browser, screens, party, tmp_path):
    room, *_ = party.game("Petya", "Lena")
    tv = screens.table(room)
    open_saved(tv)
    with tv.expect_download() as download:
        control(row(tv, room), "export").click()
    with serve(tmp_path / "other") as other:
        elsewhere = Screens(browser, other)
        tv = elsewhere.table()
        open_saved(tv)
        tv.locator('[name="saved-game"]').set_input_files(download.value.path())
        control(tv.locator("[data-room]", has_text="Petya, Lena"), "take_up").click()
        expect(tv.locator('[data-phase="playing"]')).to_contain_text("Lena")
        elsewhere.close()


def test_a_table_whose_room_is_damaged_says_so_and_has_a_way_on(browser, tmp_path):
    with serve(tmp_path) as host:
        room = host.room()
    [file] = tmp_path.rglob(f"{room.code}.sqlite")
    file.write_bytes(b"not a database" * 100)
    with serve(tmp_path) as host:
        screens = Screens(browser, host)
        tv = screens.device(kept={"table": {"code": room.code, "token": room.token}})
        tv.goto(f"/#key={host.key}")
        expect(tv.get_by_role("alert")).to_contain_text(file.name)
        control(tv, "repair").click()
        expect(tv.locator(".toast")).to_be_visible()
        control(tv, "new_room").click()
        expect(tv.locator(".lobby")).to_be_visible()
        screens.close()


def test_another_browser_gets_the_same_room_and_phones_follow_to_a_new_one(screens, party):
    room, petya, _ = party.game("Petya", "Lena")
    tv, phone = screens.table(), screens.phone(petya)
    expect(tv.locator('[data-open="invitation"]')).to_have_text(room.code)
    open_saved(tv)
    control(tv, "new_room").click()
    control(phone, "follow").click()
    expect(tv.locator(".lobby .player-list .name")).to_have_text(["Petya"])
    expect(phone.locator("h1")).to_have_text(say("en", "screens.waiting.title"))
