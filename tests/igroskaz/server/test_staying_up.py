"""Stalled requests, oversized messages, failing loops, a frozen server and polling phones."""

import asyncio
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from igroskaz import limits
from igroskaz.rooms import live
from igroskaz.rooms import party as party_module
from igroskaz.rooms.room import Room
from igroskaz.server import supervision
from tests.igroskaz.party import eventually


def connected(party):
    return socket.create_connection((party.http.base_url.host, party.http.base_url.port), 30)


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        ("", b""),
        ("POST /api/rooms HTTP/1.1\r\nHost: 127.0", b""),
        ("POST {room}/seats HTTP/1.1\r\n{head}\r\n\r\nhalf", b"HTTP/1.1 408"),
        ("POST {room}/actions HTTP/1.1\r\n{head}\r\n\r\nhalf", b"HTTP/1.1 401"),
    ],
)
def test_a_half_sent_request_does_not_keep_its_connection(party, monkeypatch, sent, answer):
    room, received = f"/api/rooms/{party.room().code}", b""
    monkeypatch.setattr(limits, "STALLED_SECONDS", 0.3)
    with connected(party) as line:
        line.sendall(sent.format(room=room, head="Host: 127.0.0.1\r\nContent-Length: 99").encode())
        while part := line.recv(4096):
            received += part
    assert received[:12] == answer


@pytest.mark.parametrize("size", [limits.MESSAGE_BYTES + 1, 3_000_000])
@pytest.mark.parametrize("route", ["live", "sound"])
def test_an_oversized_socket_message_closes_with_4413(party, route, size):
    with party.room().socket(route, rate=16_000) as line, pytest.raises(ConnectionClosed) as closed:
        line.send(bytes(size))
        while True:
            line.recv(20)
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4413, "too_large")


def test_a_background_loop_that_fails_is_logged_and_started_again(monkeypatch, caplog):
    monkeypatch.setattr(supervision, "RESTART_SECONDS", 0)

    async def main():
        runs, third = [], asyncio.Event()

        async def flaky():
            runs.append(1)
            if len(runs) < 3:
                raise ZeroDivisionError
            third.set()
            await asyncio.Event().wait()

        async with supervision.supervised(flaky=flaky):
            await asyncio.wait_for(third.wait(), 20)

    asyncio.run(main())
    assert caplog.text.count("The flaky loop failed") == 2


def test_a_timer_that_fails_is_armed_again(party, monkeypatch):
    table, petya, *_ = party.game("Petya", "Lena", game="novosely")
    tick, failures = Room.tick, [ZeroDivisionError()]

    def flaky_tick(room):
        if failures and room.record.play.round.phase == "tumbling":
            raise failures.pop()
        tick(room)

    monkeypatch.setattr(party_module, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(Room, "tick", flaky_tick)
    petya.do("roll")
    # Asking for a view would tick the clock itself.
    eventually(lambda: party.rooms.room(table.code).record.play.round.phase == "racing")
    assert not failures


def test_a_gap_in_the_clock_closes_no_vote(scene):
    petya, lena, ivan, _ = scene.begin("Petya", "Lena", "Ivan", "Olya")
    petya.do("lay")
    lena.do("object")
    ivan.do("vote")
    scene.room.clock.beat()
    before = scene.table.view

    scene.wait(60)  # The timer fires before the next beat.
    assert (scene.play, scene.table.view["now"]) == (before["play"], before["now"])
    assert scene.room.clock.beat()

    for _ in range(60):
        scene.wait(1)
        assert not scene.room.clock.beat()
    assert scene.play["contest"] is None


def test_a_phone_that_polls_is_present_until_it_stops(party, monkeypatch):
    monkeypatch.setattr(live, "POLLING_SECONDS", 0.1)
    table = party.room()
    lena = table.seat("Lena")
    assert not lena.view()["players"][0]["online"]
    eventually(lambda: lena.view()["players"][0]["online"])
    monkeypatch.setattr(live, "SILENT_SECONDS", 0.1)
    eventually(lambda: not table.view()["players"][0]["online"])
