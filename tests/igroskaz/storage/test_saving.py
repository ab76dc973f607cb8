"""A move is on the disk before it is shown, and nothing else waits for the disk."""

import json
import shutil
import signal
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import urlsplit

import pytest

from igroskaz.rooms.saves import saver
from igroskaz.rooms.saves.log import Log
from igroskaz.storage import room_file
from tests.igroskaz.party import eventually, serve
from tests.igroskaz.playing import lasting
from tests.igroskaz.program import deaf_host


class Disk:
    """Holds up the writes of one room, and then lets them through or fails them."""

    def __init__(self, monkeypatch, code):
        self.reached, self.go_on, self.full = threading.Event(), threading.Event(), False
        append = room_file.Appender.append

        def slow_append(appender, rows):
            if appender._path.stem == code:
                self.reached.set()
                assert self.go_on.wait(60)
                if self.full:
                    raise room_file.cannot_save(OSError("the disk is full"))
            append(appender, rows)

        monkeypatch.setattr(room_file.Appender, "append", slow_append)


def players_in_a_copy(path, folder):
    log = Log(shutil.copyfile(path, folder / "copy.sqlite"))
    return [player.name for player in log.record(log.length).players]


def test_a_slow_disk_holds_back_the_move_but_no_other_room(party, monkeypatch):
    (table, petya, lena), (_, other, _) = (party.game("Petya", "Lena") for _ in range(2))
    lay = petya.action("lay")
    with lena.socket() as line, ThreadPoolExecutor() as pool:
        line.recv(20)
        disk = Disk(monkeypatch, table.code)
        tap = pool.submit(petya.post, lay)
        assert disk.reached.wait(20)
        look = pool.submit(table.view)
        assert other.do("lay")["play"]["laid"]
        with pytest.raises(TimeoutError):
            while not json.loads(line.recv(0.2))["play"]["laid"]:
                pass
        assert not tap.done() and not look.done()
        disk.go_on.set()
        assert tap.result().json()["play"]["laid"] and look.result()["play"]["laid"]
        eventually(lambda: json.loads(line.recv(20))["play"]["laid"])


@pytest.mark.parametrize("type", ["lay", "pause", "close"])
def test_a_write_that_fails_takes_back_every_event_after_it(party, monkeypatch, type):
    table, petya, lena = party.game("Petya", "Lena")
    before, room = lasting(petya.view()), party.rooms.room(table.code)
    actor = petya if type == "lay" else table
    first, second, length = actor.action(type), lena.action("rename"), room.log.length
    disk = Disk(monkeypatch, table.code)
    with ThreadPoolExecutor() as pool:
        taps = [pool.submit(actor.post, first)]
        assert disk.reached.wait(20)
        taps.append(pool.submit(lena.post, second, text="Elena"))
        eventually(lambda: room.record.players[1].name == "Elena")
        disk.full = True
        disk.go_on.set()
        assert [tap.result().json()["error"] for tap in taps] == ["cannot_save"] * 2
    assert (lasting(petya.view()), room.log.length, room.clock.running) == (before, length, True)

    disk.full = False
    assert actor.post(first).status_code == lena.post(second, text="Elena").status_code == 200
    assert Log(room.log.path).record(room.log.length) == room.record


def test_after_a_quiet_spell_the_one_file_is_whole(party, tmp_path, monkeypatch):
    monkeypatch.setattr(saver, "QUIET_SECONDS", 0.05)
    table = party.room()
    path = party.rooms.folder.rooms.file(table.code)
    for names in (["Lena"], ["Lena", "Ivan"]):
        table.seat(names[-1])
        eventually(lambda: list(path.parent.iterdir()) == [path])
        assert players_in_a_copy(path, tmp_path) == names


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGHUP")
def test_closing_the_terminal_leaves_the_one_file_whole(tmp_path):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may run under nohup.
    with deaf_host(tmp_path / "data") as host:
        signal.signal(signal.SIGHUP, inherited)
        table = host.room()
        table.seat("Lena")
        host.process.send_signal(signal.SIGHUP)
        host.process.wait(60)
    path = tmp_path / "data" / "rooms" / f"{table.code}.sqlite"
    assert players_in_a_copy(path, tmp_path) == ["Lena"]


def test_a_closed_rooms_book_is_read_with_no_write_to_the_disk(tmp_path, monkeypatch):
    with serve(tmp_path) as party:
        table, petya, _ = party.game("Petya", "Lena")
        petya.say("The dragon slept.")
    connect = sqlite3.connect

    def connect_on_a_full_disk(address, **options):
        if "immutable=1" not in str(address):
            raise sqlite3.OperationalError("database or disk is full")
        return connect(address, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_on_a_full_disk)
    with serve(tmp_path) as party:
        book = party.http.get(f"/api/rooms/{table.code}/book?format=md", headers=table.headers)
        assert "The dragon slept." in book.text


@pytest.mark.parametrize(
    ("path", "spelled"),
    [
        (PureWindowsPath(r"\\nas\games\A B.sqlite"), "//nas/games/A%20B.sqlite"),
        (PureWindowsPath(r"C:\Games\50%?#.sqlite"), "/C:/Games/50%25%3F%23.sqlite"),
        (PurePosixPath("/srv/a.sqlite"), "/srv/a.sqlite"),
    ],
)
def test_a_files_uri_has_no_authority_even_on_a_network_share(path, spelled):
    assert urlsplit(room_file.uri(path, "mode=ro"))[:4] == ("file", "", spelled, "mode=ro")


def test_a_folder_with_odd_characters_holds_rooms(tmp_path):
    with serve(tmp_path / "Игры 50% #1") as party:
        assert party.room().seat("Lena").view()["seat"] == 0
