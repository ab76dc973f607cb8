import pytest
from websockets.exceptions import ConnectionClosed

from igroskaz import limits
from tests.igroskaz.party import eventually, serve
from voice.events import Commanded, Microphone, Phrase
from voice.reading import Command
from voice.worker.client import DeviceSource

SOUND = b"\x01\x02" * 800


@pytest.fixture
def party(tmp_path):
    with serve(tmp_path, microphone="default") as served:
        yield served


def send(caller, pcm=SOUND, rate=48_000):
    address = f"/api/rooms/{caller.code}/sound?rate={rate}"
    return caller.http.post(address, headers=caller.headers, content=pcm)


def channel(caller):
    return f"{caller.code}/{caller.token.partition('.')[0]}"


def told(table):
    return [entry["text"] for entry in table.view()["tale"] if entry["type"] == "phrase"]


def phrase(party, text):
    now = party.worker.loop.time()
    return Phrase(text, text, now, now, text)


def test_an_unplugged_microphone_is_told_and_stops_the_pause_clock(party):
    table, *_ = party.game("Petya", "Lena")
    eventually(lambda: table.view()["play"]["pace"]["pause"])
    party.worker.emit(table.code, Microphone("unplugged"))
    eventually(lambda: table.view()["live"]["microphone"] == "unplugged")
    assert table.view()["play"]["pace"]["pause"] is None
    party.worker.emit(table.code, Microphone("listening"))
    eventually(lambda: table.view()["play"]["pace"]["pause"])


def test_nothing_is_heard_during_a_break(party):
    table, *_ = party.game("Petya", "Lena")
    table.do("pause")
    assert party.worker.sources == {}
    table.do("resume")
    assert party.worker.sources == {table.code: DeviceSource(None)}


def test_a_new_room_leaves_the_microphone_to_a_game_in_progress(party):
    table, *_ = party.game("Petya", "Lena")
    with table.socket() as socket:
        socket.recv(10)
        other = party.room()
        assert other.view()["live"]["microphone"] == "busy"
        other.do("microphone", {"source": "default"})
    assert list(party.worker.sources) == [other.code]


def test_the_storytellers_phone_takes_over_from_the_laptop_until_it_stops(party):
    table, petya, lena = party.game("Petya", "Lena")
    assert (petya.view()["floor"], lena.view()["floor"]) == (True, False)
    with petya.socket("sound", rate=48_000) as socket:
        eventually(lambda: socket.send(SOUND) or list(party.worker.sources) == [channel(petya)])
        party.worker.emit(channel(petya), phrase(party, "Once upon a time."))
        assert eventually(lambda: told(table)) == ["Once upon a time."]
    eventually(lambda: list(party.worker.sources) == [table.code])


def test_a_phone_that_falls_asleep_gives_the_laptop_its_job_back(party):
    table, petya, _ = party.game("Petya", "Lena")
    assert send(petya).status_code == 204
    assert party.worker.fed[channel(petya)] == SOUND
    eventually(lambda: list(party.worker.sources) == [table.code])


def test_a_listeners_phone_says_who_applauds_and_adds_nothing_to_the_tale(party):
    table, petya, lena = party.game("Petya", "Lena")
    petya.do("lay")
    send(lena)
    party.worker.emit(channel(lena), phrase(party, "This is my own story."))
    party.worker.emit(channel(lena), Commanded("p", Command("applaud", amount=2), 0))
    eventually(lambda: table.view()["play"]["players"][0]["applause"] == 2)
    assert told(table) == []


def test_rooms_beyond_what_the_machine_can_hear_are_told_and_play_by_buttons(party):
    games = [party.game("Petya", "Lena") for _ in range(limits.ROOMS_HEARD + 1)]
    tables = [table for table, *_ in games]
    for table in tables:
        table.do("microphone", {"source": "none"})

    def states(speaking):
        for table in speaking:
            send(table)
        return [table.view()["live"]["microphone"] for table in speaking]

    eventually(lambda: sorted(states(tables)) == ["crowded"] + ["listening"] * limits.ROOMS_HEARD)
    assert len(games[-1][1].do("lay")["hand"]) == 8
    send(tables[0], b"")
    eventually(lambda: set(states(tables[1:])) == {"listening"})


def test_what_is_not_sound_is_refused(party):
    table, petya, _ = party.game("Petya", "Lena")
    assert send(petya, b"odd").json()["error"] == "not_sound"
    assert send(petya, rate=5).json()["error"] == "bad_field"
    assert send(table.seat("Granny", watch=True)).json()["error"] == "players_only"
    with petya.socket("sound", rate=48_000) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.send("words")
        socket.recv(10)
    assert closed.value.rcvd.reason == "not_sound"
