"""What a room tells the worker about voices, and what it shows of them."""

import time

import pytest

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from igroskaz.words import LANGUAGES, words
from tests.igroskaz.party import eventually, serve
from voice.commands.reader import CommandReader
from voice.events import Commanded, KnownVoices, Level, Phrase, Preview
from voice.reading import Command
from voice.table import Table


@pytest.fixture
def party(tmp_path):
    with serve(tmp_path, microphone="default") as served:
        yield served


def voices(caller):
    return caller.view()["live"]["voices"]


def lines(caller):
    return {line["seat"]: line["text"] for line in voices(caller)["lines"]}


def says(party, table, text, **guess):
    now = time.monotonic()
    party.worker.emit(table.code, Phrase(text, text, now, now, text, **guess))


def lobby(party, *names):
    table = party.room()
    phones = [table.seat(name) for name in names]
    eventually(lambda: len(lines(table)) == len(names))
    return table, *phones


def test_whoever_reads_their_line_is_learnt_though_it_is_misheard_and_other_talk_is_not(party):
    table, *_ = lobby(party, "Petya", "Lena", "Ivan")
    says(party, table, "Has anybody seen my glasses today?")
    says(party, table, " ".join(lines(table)[0].split()[:2]))
    first, *middle, _ = lines(table)[1].split()
    says(party, table, misheard := " ".join([f"{first}s", *middle]))
    assert eventually(lambda: party.worker.lessons) == [(misheard, "Lena", True)]


def test_a_player_keeps_their_own_line_when_others_come_and_go(party):
    table, *_ = lobby(party, "Petya", "Lena")
    before = lines(table)
    table.do("remove", player=0)
    for number in range(11):
        table.seat(f"Guest {number}")
    assert lines(table)[0] == before[1]
    assert len(set(lines(table).values())) == 12


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_line_holds_a_command(lang):
    reader = CommandReader(Table(lang, commands=PLUGIN.commands(lang)))
    assert not [line for line in words(lang)["voices"]["lines"] if reader.read(line).commands]


def test_a_seal_is_marked_when_its_voice_is_known_and_lit_while_it_talks(party):
    table, _, lena = lobby(party, "Petya", "Lena")
    party.worker.emit(table.code, KnownVoices(frozenset({"Lena"})))
    party.worker.emit(table.code, Preview("p", "Hello", 0, 1, speaker="Lena"))
    eventually(lambda: (voices(lena)["known"], voices(lena)["speaking"]) == ([1], 1))
    quiet = Level(0, 0, speaking=False)
    eventually(lambda: party.worker.emit(table.code, quiet) or voices(lena)["speaking"] is None)


def test_the_worker_is_told_who_has_the_floor_and_a_phone_is_always_its_owners(party):
    table, petya, lena = party.game("Petya", "Lena")
    assert party.worker.voices[table.code] == (table.code, "Petya")
    lena.http.post(f"/api/rooms/{table.code}/sound?rate=16000", headers=lena.headers, content=b"00")
    assert set(party.worker.voices.values()) == {(table.code, "Petya"), (table.code, "Lena")}
    petya.do("pass")
    assert party.worker.voices[table.code] == (table.code, "Lena")


def test_the_host_can_turn_voices_off(party):
    table, *_ = lobby(party, "Petya", "Lena")
    party.worker.emit(table.code, KnownVoices(frozenset({"Lena"})))
    table.do("forget_voices")
    assert party.worker.voices[table.code] == (None, None)
    assert voices(table) == {"on": False, "known": [], "speaking": None, "lines": []}


def test_only_the_table_can_say_that_it_is_speaking_and_not_for_long(party):
    table, petya, _ = party.game("Petya", "Lena")

    def announce(caller, seconds):
        address = f"/api/rooms/{table.code}/announcement"
        return caller.http.post(address, headers=caller.headers, json={"seconds": seconds})

    assert (announce(petya, 5).status_code, announce(table, 3600).status_code) == (403, 400)
    began = time.monotonic()
    assert announce(table, 10).status_code == 204
    assert party.worker.ignored[table.code] > began + 10
    announce(table, 0)
    assert party.worker.ignored[table.code] < time.monotonic() + 1


def test_a_break_asked_for_aloud_keeps_no_talk_and_ends_on_a_word(party):
    table, *_ = party.game("Petya", "Lena")
    party.worker.emit(table.code, Commanded("p", Command("pause"), time.monotonic()))
    tale = eventually(lambda: (view := table.view())["paused"] and view)["tale"]
    assert table.code in party.worker.sources
    says(party, table, "Who wants some more tea?")
    party.worker.emit(table.code, Commanded("r", Command("resume"), time.monotonic()))
    assert eventually(lambda: not (view := table.view())["paused"] and view)["tale"] == tale
