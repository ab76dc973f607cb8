"""A full disk, a damaged file, a newer version, a second copy: a clear message, and no loss."""

import sqlite3
from contextlib import closing

import pytest

from igroskaz.refusal import Refusal
from igroskaz.storage.room_file import FORMAT
from tests.igroskaz.party import Caller, serve
from tests.igroskaz.playing import lasting
from tests.igroskaz.program import LOOPBACK, run


def cut_short(path):
    path.write_bytes(path.read_bytes()[:6000])


def overwrite(path):
    path.write_bytes(b"These are somebody's notes, and no saved game.")


def empty(path):
    path.write_bytes(b"")


def garble(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE events SET record = x'00ff'")


def from_the_future(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize("harm", [cut_short, overwrite, empty, garble, from_the_future])
def test_a_file_that_cannot_be_opened_is_named_and_left_alone(tmp_path, harm):
    with serve(tmp_path) as party:
        harmed, sound = (party.game("Petya", "Lena")[1] for _ in range(2))
    path = tmp_path / "rooms" / f"{harmed.code}.sqlite"
    harm(path)
    content = path.read_bytes()
    with serve(tmp_path) as party:
        response = party.http.get(f"/api/rooms/{harmed.code}/view", headers=harmed.headers)
        error = "saved_by_newer" if harm is from_the_future else "saved_damaged"
        assert (response.status_code, response.json()["error"]) == (409, error)
        assert path.name in response.json()["message"]
        listed = party.http.get("/api/rooms", headers=party.headers).json()["rooms"]
        assert {room["code"] for room in listed if room["problem"]} == {harmed.code}
        assert len(Caller(party.http, sound.code, sound.token).view()["hand"]) == 9
    assert path.read_bytes() == content


def test_on_a_full_disk_a_tap_changes_nothing_and_works_once_there_is_space(scene):
    petya, lena = scene.deal(Petya=["Knight"], Lena=["Bird"])
    db = scene.room.log._appender._db
    db.execute("PRAGMA max_page_count = 1")  # SQLite keeps the pages that it has.
    with pytest.raises(Refusal) as refused:
        for _ in range(50):
            before, tap = lasting(lena.view), petya.can("rename")
            petya.post(tap, text=tap["id"])
    assert "disk is full" in refused.value.message("en")
    assert lasting(lena.view) == before
    db.execute("PRAGMA max_page_count = 100000")
    petya.post(tap, text=tap["id"])
    scene.restart()
    assert lena.view["players"][0]["name"] == tap["id"]


def test_a_second_copy_on_the_same_folder_is_one_line(tmp_path):
    with serve(tmp_path) as party:
        table = party.room()
        result = run(
            *LOOPBACK, "--lang", "en", "--mic", "none", "--port", 0, "--data-dir", tmp_path
        )
        assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
        assert "already using" in result.stderr
        assert table.view()["phase"] == "lobby"


def test_the_host_takes_a_saved_game_up_again_or_deletes_it(tmp_path):
    with serve(tmp_path) as party:
        code = party.game("Petya", "Lena")[0].code
    with serve(tmp_path) as party:
        [room] = party.http.get("/api/rooms", headers=party.headers).json()["rooms"]
        assert (room["code"], room["players"]) == (code, ["Petya", "Lena"])
        answer = party.http.post(f"/api/rooms/{code}/table", headers=party.headers).json()
        assert Caller(party.http, **answer).view()["phase"] == "playing"
        assert party.http.delete(f"/api/rooms/{code}", headers=party.headers).status_code == 204
        assert party.http.get(f"/api/rooms/{code}").status_code == 404
    assert list((tmp_path / "rooms").iterdir()) == []
