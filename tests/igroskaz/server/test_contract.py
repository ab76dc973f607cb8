"""The routes that outside programs rely on."""

import json
import re
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.igroskaz.party import eventually, find


def test_health_says_whether_the_models_are_loaded(party):
    assert party.http.get("/health").json() == {"ready": True}
    party.worker.ready = False
    assert party.http.get("/health").json() == {"ready": False}


def test_the_server_never_imports_torch():
    code = "import sys, igroskaz.server.app, igroskaz.cli.host; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_only_the_host_makes_rooms(party):
    for headers in ({}, {"authorization": "Bearer wrong"}):
        response = party.http.post("/api/rooms", json={"game": "igroskaz"}, headers=headers)
        assert (response.status_code, response.json()["error"]) == (401, "bad_host_key")


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"game": "igroskaz", "lang": "fr"}, "unknown_language"),
        ({"game": "igroskaz", "mode": "blitz"}, "no_such_mode"),
        ({"game": "igroskaz", "options": {"pause": 99}}, "bad_option"),
        ({"game": "igroskaz", "options": {"colour": "red"}}, "unknown_option"),
        ({"lang": "en"}, "bad_field"),
    ],
)
def test_a_bad_room_is_refused_by_its_cause(party, asked, error):
    response = party.http.post("/api/rooms", json=asked, headers=party.headers)
    assert (response.status_code, response.json()["error"]) == (400, error)
    assert "{" not in response.json()["message"]


def test_each_seat_sees_its_own_hand_and_the_table_sees_none(party):
    table, petya, lena = party.game("Petya", "Lena")
    hands = [{card["id"] for card in player.view()["hand"]} for player in (petya, lena)]
    assert [len(hand) for hand in hands] == [9, 9]
    for viewer, secret in ((petya, hands[1]), (lena, hands[0]), (table, hands[0] | hands[1])):
        view = viewer.view()
        shown = json.dumps([view["play"], view["actions"], view["tale"]])
        assert not [card for card in secret if re.search(f'"{card}"(?!:)', shown)]


def test_typed_narration_returns_at_once_and_its_prompt_follows(party):
    _, petya, lena = party.game("Petya", "Lena")
    titles = {card["title"] for card in lena.view()["hand"]}
    view = petya.say(f"There they saw the {', the '.join(titles).lower()}.")
    assert view["tale"][-1]["type"] == "phrase"
    prompts = eventually(lambda: lena.view()["prompts"])
    assert {prompt["card"] for prompt in prompts} <= titles
    assert all(prompt["words"] for prompt in prompts)


def test_an_action_posted_twice_counts_once(party):
    _, petya, _ = party.game("Petya", "Lena")
    lay, say = petya.action("lay"), petya.action("say")
    assert [petya.post(lay).status_code for _ in range(2)] == [200, 200]
    assert len(petya.view()["hand"]) == 8
    for text in ("It was long ago.", "It was long ago.", "Nobody knows when."):
        assert petya.post(say, text=text).status_code == 200
    petya.say("It was long ago.")
    assert len([entry for entry in petya.view()["tale"] if entry["type"] == "phrase"]) == 3


def test_of_two_interruptions_the_second_is_told_who_was_first(party):
    _, _, lena, ivan = party.game("Petya", "Lena", "Ivan")
    late = ivan.action("interrupt")
    lena.do("interrupt")
    response = ivan.post(late)
    assert (response.status_code, response.json()["message"]) == (409, "Lena was first.")
    assert len(ivan.view()["hand"]) == 8


def test_a_token_acts_for_its_own_seat_in_its_own_room(party):
    table, petya, lena = party.game("Petya", "Lena")
    assert lena.post(petya.action("lay")).status_code == 409
    assert lena.post(table.action("close")).status_code == 409
    other = party.room()
    address = f"/api/rooms/{other.code}/view"
    assert party.http.get(address, headers=table.headers).status_code == 401
    assert party.http.get(address).status_code == 401


def test_an_altered_action_is_refused(party):
    _, petya, lena = party.game("Petya", "Lena")
    petya.do("lay")
    response = lena.post(lena.action("applaud", amount=1), amount=2)
    assert (response.status_code, response.json()["error"]) == (400, "altered_action")


def test_a_secret_move_changes_nobody_elses_view_or_version(party, monkeypatch):
    monkeypatch.setattr("igroskaz.rooms.live.POLLING_SECONDS", float("inf"))  # Nobody turns up.
    table, petya, lena = party.game("Petya", "Lena")
    petya.do("lay")

    def seen():
        return [{**viewer.view(), "now": 0} for viewer in (table, petya)]

    before, own = seen(), lena.view()["version"]
    assert lena.do("applaud", amount=0)["version"] == own + 1
    assert seen() == before


def test_the_socket_sends_views_as_they_change(party):
    table = party.room()
    with table.socket() as socket:
        assert json.loads(socket.recv(10))["players"] == []
        table.seat("Оля")
        eventually(lambda: json.loads(socket.recv(10))["players"])


def test_the_socket_of_a_removed_player_closes(party):
    table = party.room()
    with table.seat("Оля").socket() as socket:
        socket.recv(10)
        table.do("remove")
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
    assert closed.value.rcvd.code == 4401


def test_the_table_pages_microphone_reaches_the_listener(party):
    table, *_ = party.game("Petya", "Lena")
    with table.socket("sound", rate=44100) as socket:
        socket.send(b"\x01\x02" * 100)
        eventually(lambda: party.worker.fed.get(table.code) == b"\x01\x02" * 100)
        assert party.worker.sources[table.code].rate == 44100
        eventually(lambda: table.view()["play"]["hearing"])
    eventually(lambda: not table.view()["play"]["hearing"])


def test_a_game_cannot_start_alone_and_one_tap_starts_the_next(party):
    table = party.room()
    table.seat("Petya")
    assert not find(table.view(), "start")
    lena = table.seat("Lena")
    table.do("start")
    assert table.do("close")["finished"]
    assert not table.do("rematch")["finished"]
    assert len(lena.view()["hand"]) == 9


def test_errors_speak_the_rooms_language_or_the_phones(party):
    table = party.room(lang="ru")
    table.seat("Оля")
    assert "уже здесь" in table.knock(" оля ").json()["message"]
    address = f"/api/rooms/{table.code}/seats"
    english = party.http.post(address, json={"name": "Оля"}, headers={"x-language": "en"})
    assert "already here" in english.json()["message"]
