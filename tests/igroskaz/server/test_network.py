import asyncio
import errno
import socket
import threading
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from igroskaz.server import laptop, network
from igroskaz.server.event_loop import keep_accepting
from tests.igroskaz.party import eventually, serve


@pytest.mark.parametrize(
    ("adapters", "routed", "first"),
    [
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "172.20.10.2"}, "172.20.10.2", "172.20.10.2"),
        ({"bridge100": "192.168.64.1", "en0": "172.20.10.2"}, "172.20.10.2", "172.20.10.2"),
        ({"utun4": "10.8.0.2", "en0": "172.20.10.2"}, "10.8.0.2", "172.20.10.2"),
        ({"WireGuard Tunnel": "192.168.2.2", "Wi-Fi": "10.0.0.7"}, "192.168.2.2", "10.0.0.7"),
        (
            {"Hyper-V Virtual": "172.17.0.1", "Wi-Fi Direct Virtual Adapter": "192.168.137.1"},
            None,
            "192.168.137.1",
        ),
    ],
)
def test_phones_are_sent_to_the_real_network_and_the_others_are_kept(
    monkeypatch, adapters, routed, first
):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in {"lo": "127.0.0.1", **adapters}.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(network, "_of_the_default_route", lambda: routed)
    addresses = network.on_the_local_network()
    assert addresses[0] == first
    assert sorted(addresses) == sorted(adapters.values())


def test_a_reserved_port_and_one_in_use_on_loopback_are_passed_over(monkeypatch):
    """As on Windows, which lets a program listen everywhere beside one on loopback."""
    refusals = {("0.0.0.0", 1): errno.EACCES, ("127.0.0.1", 2): errno.EADDRINUSE}
    refusals |= {("::1", 3): errno.EADDRINUSE, ("::1", 4): errno.EADDRNOTAVAIL}
    asked = []

    def bind(host, port):
        asked.append((host, port))
        if (host, port) in refusals:
            raise OSError(refusals[host, port], "refused")
        return socket.socket()

    monkeypatch.setattr(network, "_bind", bind)
    network.listen("0.0.0.0", range(1, 9)).close()
    assert asked[-1] == ("0.0.0.0", 4)


def test_one_failed_accept_does_not_end_the_listening_but_a_closed_socket_does():
    failures = [OSError("The specified network name is no longer available")] * 3

    async def accept(listener):
        if failures:
            raise failures.pop()
        return "a phone"

    with socket.socket() as listener:
        assert asyncio.run(keep_accepting(accept, listener)) == "a phone"
    failures.append(OSError("closed"))
    with pytest.raises(OSError, match="closed"):
        asyncio.run(keep_accepting(accept, listener))


def test_the_invitation_follows_the_laptop_to_another_network(tmp_path, monkeypatch):
    monkeypatch.setattr(laptop, "NETWORK_SECONDS", 0.01)
    addresses = ["http://home:1"]
    following = partial(laptop.follow_network, addresses=lambda: list(addresses))
    with serve(tmp_path, loops={"network": following}) as party:
        table = party.room()
        addresses[:] = ["http://hotspot:1", "http://cable:1"]
        eventually(lambda: table.view()["join_url"] == f"http://hotspot:1/{table.code}")
        assert table.view()["other_urls"] == [f"http://cable:1/{table.code}"]
        qr = f"/api/rooms/{table.code}/qr.svg"
        assert party.http.get(qr).text != party.http.get(f"{qr}?address=1").text


def test_the_lobby_is_served_and_shows_the_download_until_it_ends(tmp_path, monkeypatch):
    arrived = threading.Event()
    monkeypatch.setattr(laptop, "DOWNLOAD_SECONDS", 0.01)
    monkeypatch.setattr(laptop.hub, "missing", lambda repos: repos)
    monkeypatch.setattr(laptop.hub, "fetch_all", lambda model: arrived.wait(60))
    monkeypatch.setattr(laptop.hub, "progress", lambda repos: (3, 10))
    with serve(tmp_path, loops={"download": partial(laptop.download_models, model=None)}) as party:
        table = party.room()
        eventually(lambda: table.view()["live"]["download"] == {"done": 3, "total": 10})
        arrived.set()
        eventually(lambda: table.view()["live"]["download"] is None)


def test_the_laptop_is_kept_awake_only_while_a_game_is_watched(tmp_path, monkeypatch):
    changes = []

    @contextmanager
    def presenting(**_):
        changes.append("awake")
        yield
        changes.append("may sleep")

    monkeypatch.setattr(laptop, "AWAKE_SECONDS", 0.01)
    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    with serve(tmp_path, loops={"awake": laptop.stay_awake}) as party:
        table, *_ = party.game("Petya", "Lena")
        with table.socket():
            eventually(lambda: changes == ["awake"])
            table.do("pause")
            table.do("abandon")
            eventually(lambda: changes == ["awake", "may sleep"])
