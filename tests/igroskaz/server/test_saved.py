"""What the host does with saved games: list, delete, restore, export, import, come back."""

import io
import os
import zipfile
from contextlib import closing

import pytest

from igroskaz.rooms.saves import saved_games
from igroskaz.server import saved
from igroskaz.storage import folder
from igroskaz.storage.voices import Voices
from tests.igroskaz.party import Caller, eventually, serve
from tests.igroskaz.playing import lasting


def as_host(party, method, path, **more):
    return party.http.request(method, f"/api{path}", headers=party.headers, **more)


def listing(party, **query):
    return as_host(party, "GET", "/rooms", params=query).json()


def test_the_list_has_pages_changes_no_file_and_opens_each_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(saved, "LISTED", 2)
    with serve(tmp_path) as party:
        codes = [party.room().code for _ in range(3)]
    files = {path: path.stat().st_mtime_ns for path in (tmp_path / "rooms").iterdir()}
    with serve(tmp_path) as party:
        pages = [listing(party, offset=offset) for offset in (0, 2)]
        assert [(len(page["rooms"]), page["total"]) for page in pages] == [(2, 3), (1, 3)]
        assert {room["code"] for page in pages for room in page["rooms"]} == set(codes)
        assert as_host(party, "GET", "/tales").status_code == 200
        monkeypatch.setattr(saved_games, "Log", None)
        assert listing(party) == pages[0]
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "rooms").iterdir()} == files


def test_a_deleted_game_comes_back_whole_and_one_in_play_is_not_deleted(party):
    table, petya, _ = party.game("Petya", "Lena")
    room, before = f"/rooms/{table.code}", lasting(petya.do("lay"))
    with petya.socket() as line:
        line.recv(20)
        assert listing(party)["rooms"][0]["in_play"]
        assert as_host(party, "DELETE", room).json()["error"] == "room_in_play"
    eventually(lambda: not listing(party)["rooms"][0]["in_play"])
    assert [as_host(party, "DELETE", room).status_code for _ in range(2)] == [204, 404]
    [deleted] = listing(party)["deleted"]
    assert (deleted["code"], deleted["players"]) == (table.code, ["Petya", "Lena"])
    assert as_host(party, "POST", f"{room}/restore").status_code == 200
    assert (petya.view()["hand"], listing(party)["deleted"]) == (before["hand"], [])


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_game_erased_from_the_trash_leaves_nothing(party, by_hand):
    table, *_ = party.game("Petya", "Lena")
    data = party.rooms.folder
    Voices(data.rooms.file(table.code)).keep(1, "phrase", b"Petya's voice")
    listing(party)
    as_host(party, "DELETE", f"/rooms/{table.code}")
    data.empty_old_trash()
    assert listing(party)["deleted"]
    if by_hand:
        assert as_host(party, "DELETE", f"/trash/{table.code}").status_code == 204
    else:
        long_ago = data.trash.saved_at(table.code) - folder.TRASH_SECONDS - 1
        os.utime(data.trash.file(table.code), (long_ago, long_ago))
        data.empty_old_trash()
    files = [path for path in data.path.rglob("*") if path.is_file()]
    assert not [path for path in files if table.code in path.name or b"Petya" in path.read_bytes()]


def test_an_exported_game_plays_on_at_another_host_and_beside_itself(party, tmp_path):
    table, petya, _ = party.game("Petya", "Lena")
    hand = petya.do("lay")["hand"]
    Voices(party.rooms.folder.rooms.file(table.code)).keep(1, "phrase", b"sound")
    exported = as_host(party, "GET", f"/rooms/{table.code}/export").content
    with serve(tmp_path / "other") as other:
        codes = [as_host(other, "POST", "/import", content=exported).json()["code"] for _ in "12"]
        assert codes[0] == table.code != codes[1]
        for code in codes:
            assert Caller(other.http, code, petya.token).view()["hand"] == hand
            assert Voices(other.rooms.folder.rooms.file(code)).read(1, "phrase") == b"sound"
        assert len(Caller(other.http, codes[1], petya.token).do("lay")["hand"]) == len(hand) - 1


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_file_that_is_no_export_is_named_and_adds_nothing(party):
    exported = as_host(party, "GET", f"/rooms/{party.room().code}/export").content
    room = zipfile.ZipFile(io.BytesIO(exported)).read("room.sqlite")
    for content in (b"", b"notes", exported[:-30], room[:3000], zipped({"room.sqlite": b"x"})):
        response = as_host(party, "POST", "/import", content=content)
        assert (response.status_code, response.json()["error"]) == (400, "bad_export")
    assert listing(party)["total"] == 1

    strays = dict.fromkeys(("../stray.jpg", "data/../stray.jpg", "data/rooms/stray.sqlite"), b"x")
    for content in (room, zipped({"room.sqlite": room, **strays})):
        assert as_host(party, "POST", "/import", content=content).status_code == 200
    assert not list(party.rooms.folder.path.parent.rglob("stray*"))


def test_after_a_restart_the_key_is_the_same_and_leads_to_the_latest_room(tmp_path):
    with closing(folder.Folder(tmp_path)) as first:
        key = first.host_key()
    with serve(tmp_path) as party:
        made = as_host(party, "POST", "/table").json()
        assert party.rooms.folder.host_key() == key
    with serve(tmp_path) as party:
        assert as_host(party, "POST", "/table").json() == made
    with serve(tmp_path, code_prefix="A") as club:
        assert len({as_host(club, "POST", "/table").json()["code"] for _ in range(2)}) == 2


def test_phones_are_told_where_the_table_has_gone(party):
    old, petya, _ = party.game("Petya", "Lena")
    new = party.room(after=old.code, lobby=True)
    assert petya.view()["moved_to"] == new.code
    assert as_host(party, "POST", "/table").json()["code"] == new.code
    as_host(party, "POST", f"/rooms/{old.code}/table", json={"after": new.code})
    assert (petya.view()["moved_to"], new.view()["moved_to"]) == (None, old.code)


def test_only_the_tables_token_passes_the_lock(party):
    table, petya, _ = party.game("Petya", "Lena")
    table.do("lock")
    seats, ivan = f"/api/rooms/{table.code}/seats", {"name": "Ivan", "local": True}
    answers = [party.http.post(seats, json=ivan, headers=c.headers) for c in (petya, table)]
    assert [answer.status_code for answer in answers] == [403, 200]
