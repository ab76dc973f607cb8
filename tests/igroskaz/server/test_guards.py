"""Curious guests, other sites and malformed messages."""

import json
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from igroskaz import limits
from igroskaz.api.rates import Rate
from igroskaz.refusal import Refusal
from tests.igroskaz.playing import EVERY_GAME, NAMES, pick

ODD_VALUES = (None, True, -1, 2**40, 0.5, "", "x", "{name}", "\0", [], [[]], [None], {}, {"a": []})
ODD_BODIES = (
    b"",
    b"null",
    b"[]",
    b"{",
    b"\xff\xfe",
    b"[" * 5000,
    b'{"name": "\\ud800", "token": "\\ud800", "game": "\\ud800"}',
    b'{"id": NaN, "type": 1e999}',
    b'{"id": ' + b"9" * 5000 + b"}",
    b'{"id": "", "type": 5, "token": 5, "name": {}, "game": []}',
)


def test_another_sites_page_or_name_is_refused(party):
    for headers, error in (
        ({"origin": "http://elsewhere.example"}, "wrong_origin"),
        ({"origin": "null"}, "wrong_origin"),
        ({"host": "elsewhere.example"}, "wrong_host"),
        ({"host": "127.0.0.1; script-src *"}, "wrong_host"),
    ):
        response = party.http.get("/health", headers=headers)
        assert (response.status_code, response.json()["error"]) == (403, error)
    assert party.http.get("/health", headers={"origin": party.url}).status_code == 200
    address = f"ws{party.url[4:]}/api/rooms/{party.room().code}/live"
    with pytest.raises(InvalidStatus), connect(address, origin="http://a.example", proxy=None):
        pass


def test_pages_may_run_only_their_own_scripts(party):
    policy = party.http.get("/").headers["content-security-policy"]
    assert "default-src 'self'; object-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_a_room_code_alone_shows_no_hand_and_controls_nothing(party):
    table, petya, _ = party.game("Petya", "Lena")
    room = f"/api/rooms/{table.code}"
    assert set(party.http.get(room).json()) == {"code", "game", "lang", "far"}
    for response in (
        party.http.get(f"{room}/view"),
        party.http.post(f"{room}/actions", json=petya.action("lay")),
        party.http.post(f"{room}/table", headers=petya.headers),
        party.http.delete(room, headers=table.headers),
        party.http.get("/api/rooms"),
    ):
        assert response.status_code == 401


def test_guessing_codes_is_throttled_and_players_notice_nothing(party):
    table, petya, _ = party.game("Petya", "Lena")
    answers = [party.http.get(f"/api/rooms/A{guess}").status_code for guess in range(100)]
    assert set(answers) == {404, 429}
    assert len(petya.do("lay")["hand"]) == 8
    assert table.view()["version"]


def test_a_rate_allows_a_burst_and_then_refills():
    now = [0.0]
    rate = Rate(3, 1.0, lambda: now[0])
    for _ in range(3):
        rate.spend("Petya")
    with pytest.raises(Refusal):
        rate.check("Petya")
    rate.spend("Lena")
    now[0] += 1
    rate.spend("Petya")


def test_each_limit_is_a_refusal_that_names_it(party):
    table = party.room()
    petya, *_ = [table.seat(f"Player {number}") for number in range(limits.PLAYERS)]
    assert table.knock("One more").json()["error"] == "room_full"
    for number in range(limits.GUESTS):
        table.seat(f"Guest {number}", watch=True)
    assert table.knock("One more", watch=True).json()["error"] == "too_many_guests"
    table.do("start", {"first": 0})
    long = petya.post(petya.action("say"), text="a" * (limits.TEXT_CHARACTERS + 1))
    assert str(limits.TEXT_CHARACTERS) in long.json()["message"]
    assert petya.post(petya.action("say"), text="a" * limits.MESSAGE_BYTES).status_code == 413


def test_too_many_rooms_or_sockets_are_refused(party, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_ROOMS", 1)
    monkeypatch.setattr(limits, "SOCKETS", 1)
    table = party.room()
    response = party.http.post("/api/rooms", headers=party.headers, json={"game": "igroskaz"})
    assert (response.status_code, response.json()["error"]) == (429, "too_many_rooms")
    with table.socket() as first:
        first.recv(10)
        with pytest.raises(ConnectionClosed) as closed, table.socket() as second:
            second.recv(10)
    assert closed.value.rcvd.code == 4429


def test_a_malformed_body_is_a_coded_refusal_on_every_route(party):
    table = party.room()
    room = f"/api/rooms/{table.code}"
    routes = {"/api/rooms": party, f"{room}/seats": table, f"{room}/actions": table}
    for route, caller in routes.items():
        for body in ODD_BODIES:
            response = party.http.post(route, headers=caller.headers, content=body)
            assert response.status_code == 400, (route, body)
            assert set(response.json()) == {"error", "message"}


@pytest.mark.parametrize(
    "path",
    [
        "/api/rooms/%00/view",
        "/api/rooms/..%2F..",
        "/api/rooms/ß",
        "/web/%00",
        "/web/%2e%2e/words.py",
    ],
)
def test_an_odd_address_is_not_found(party, path):
    assert party.http.get(path).status_code == 404


def test_a_malformed_first_message_closes_the_socket_with_a_code(party):
    table = party.room()
    for route in ("live", "sound"):
        for body in (*ODD_BODIES, json.dumps({"token": "0.wrong", "rate": 16_000})):
            address = f"ws{party.url[4:]}/api/rooms/{table.code}/{route}"
            with connect(address, proxy=None) as socket, pytest.raises(ConnectionClosed) as closed:
                socket.send(body)
                socket.recv(10)
            assert closed.value.rcvd.code in (4400, 4401)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_an_action_with_odd_fields_is_never_a_server_error(party, game):
    dice, table = Random(7), party.room(game)
    callers = [table, *(table.seat(name) for name in NAMES)]
    for turn in range(250):
        caller = table if turn < 60 else dice.choice(callers)
        view = caller.view()
        if turn >= 60 and view["phase"] != "playing":
            table.do("start" if view["phase"] == "lobby" else "rematch")
            continue
        offered = [a for a in view["actions"] if a["type"] in ("start", "configure", "reorder")]
        action = (turn >= 60 and pick(view, dice)) or dice.choice(offered or view["actions"][:1])
        odd = {dice.choice(list(action)): dice.choice(ODD_VALUES)} if turn % 4 else {}
        if odd or action["type"] not in ("away", "start"):
            assert caller.post(action, **odd).status_code in (200, 400, 409), (action, odd)
