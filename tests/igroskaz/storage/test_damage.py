"""Damage is noticed, stays in its room, and can be cut out."""

import json
import shutil
import sqlite3
import tracemalloc
import zlib
from contextlib import closing
from random import Random

import pytest

from igroskaz.refusal import Refusal
from igroskaz.rooms.saves import saved_games
from igroskaz.rooms.saves.log import Log
from igroskaz.storage import history, room_file
from igroskaz.storage.folder import Folder
from tests.igroskaz.party import Caller, serve
from tests.igroskaz.storage.test_format import mutated
from tests.igroskaz.storage.test_saved_games import SAVED

NAMED = {"saved_damaged", "saved_by_newer", "nothing_to_repair", "cannot_read", "bad_export"}


def flip(path, text):
    """One bit, in the news that holds this text."""
    with closing(sqlite3.connect(path)) as db, db:
        flipped = chr(ord(text[0]) ^ 1) + text[1:]
        db.execute("UPDATE events SET news = replace(news, ?, ?)", (text, flipped))


def book(party, caller, **query):
    address, query = f"/api/rooms/{caller.code}/book", {"format": "md", **query}
    return party.http.get(address, headers=caller.headers, params=query).text


def repaired(party, code):
    answer = party.http.post(f"/api/rooms/{code}/repair", headers=party.headers)
    return Caller(party.http, **answer.json())


def test_a_flipped_bit_stays_in_its_room_and_the_last_good_state_is_offered(tmp_path):
    with serve(tmp_path) as party:
        games = [party.game("Petya", "Lena") for _ in range(2)]
        for _, petya, _ in games:
            petya.say("The dragon slept.")
            petya.do("lay")
            petya.say("The knight came.")
    (harmed, petya, _), (sound, *_) = games
    flip(tmp_path / "rooms" / f"{harmed.code}.sqlite", "knight came")
    with serve(tmp_path) as party:
        assert "saved_damaged" in book(party, harmed)
        tales = party.http.get("/api/tales", headers=party.headers).json()["tales"]
        assert [tale["code"] for tale in tales] == [sound.code]
        rooms = party.http.get("/api/rooms", headers=party.headers).json()["rooms"]
        assert [room["code"] for room in rooms if room["repairable"]] == [harmed.code]

        table = repaired(party, harmed.code)
        assert "The dragon slept." in book(party, table) and "came" not in book(party, table)
        assert len(Caller(party.http, petya.code, petya.token).do("lay")["play"]["laid"]) == 2
    assert len(list((tmp_path / "rooms").glob(f"{harmed.code}.damaged-*"))) == 1


@pytest.mark.parametrize("version", [1, 2])
def test_damage_in_an_earlier_game_costs_no_later_one(tmp_path, version):
    with closing(Folder(tmp_path)) as folder:
        path = folder.rooms.file("TESTS")
        shutil.copyfile(SAVED / f"format-{version}" / "second-game.sqlite", path)
        whole = Log(path)
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE events SET news = '[{' WHERE news LIKE '%заблудился%'")
        saved_games.repair(folder, "TESTS")
        log = saved_games.load(folder, "TESTS")
    assert log.record(log.length).play == whole.record(whole.length).play
    assert log.news(2) == whole.news(2)
    assert log.news(1) == whole.news(1)[: len(log.news(1))] != whole.news(1)


def harmed(content, dice):
    content = bytearray(content)
    for _ in range(dice.choice([1, 1, 1, 20])):
        # A third of the harm goes to the header and the schema, and a third to pages' own headers.
        page = dice.randrange(len(content) // 4096) * 4096
        places = [dice.randrange(len(content)), page + dice.randrange(40)]
        at = dice.choice([*places, dice.choice([dice.randrange(110), dice.randrange(3700, 4096)])])
        content[at] ^= 1 << dice.randrange(8)
    return content[: dice.randrange(len(content))] if dice.random() < 0.05 else content


def opened(folder):
    log = saved_games.load(folder, "TESTS")
    return log.record(log.length), [(log.news(game), log.last_of(game)) for game in (1, 2)]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.usefixtures("capped")
def test_a_harmed_file_opens_as_it_was_or_is_refused_by_name(tmp_path, version):
    dice, refused = Random(version), 0
    content = (SAVED / f"format-{version}" / "second-game.sqlite").read_bytes()
    with closing(Folder(tmp_path)) as folder:
        folder.rooms.file("TESTS").write_bytes(content)
        expected = opened(folder)
        for _ in range(80):
            folder.rooms.erase("TESTS")
            folder.rooms.file("TESTS").write_bytes(harmed(content, dice))
            try:
                found = opened(folder)
                # Format 1 has no checksums, so a changed letter in its news goes unnoticed.
                assert found == expected if version > 1 else found[0] == expected[0]
            except Refusal as refusal:
                assert refusal.code in NAMED
                refused += 1
                try:
                    saved_games.repair(folder, "TESTS")
                    saved_games.load(folder, "TESTS")
                except Refusal as again:
                    assert again.code in NAMED
    assert refused > 15


@pytest.mark.usefixtures("capped")
def test_a_file_with_right_checksums_and_odd_records_is_imported_or_refused_by_name(tmp_path):
    dice, source = (
        Random(0),
        history.History(room_file.read(SAVED / "format-2/dispute.sqlite").rows),
    )
    with closing(Folder(tmp_path)) as folder:
        for _ in range(60):
            record, key = source.latest(), dice.choice(list(source.latest()))
            value = mutated(record[key], dice) if dice.random() < 0.5 else []
            odd = zlib.compress(json.dumps({**record, key: value}).encode())
            row = source.rows[-1]._replace(whole=dice.random() < 0.8, record=odd)
            room_file.write(path := tmp_path / "odd", [*source.rows[:-1], row])
            try:
                saved_games.load(
                    folder, saved_games.take_in(folder, path.read_bytes(), lambda _: "X")
                )
            except Refusal as refusal:
                assert refusal.code in NAMED


def test_a_record_that_inflates_without_end_is_refused_within_a_cap(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "LARGEST_RECORD_BYTES", 2**20)
    bomb = history.Row(1, 0, 0.0, None, "[]", "[]", True, zlib.compress(bytes(30 * 2**20), 1))
    room_file.write(tmp_path / "bomb", [bomb])
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="saved_damaged"):
            Log(tmp_path / "bomb").record(1)
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20
    finally:
        tracemalloc.stop()
