"""The server recipe of docs/far-friends.md, with a real Caddy, and whose address is counted."""

import json
import os
import re
import shlex
import socket
import ssl
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from igroskaz import limits
from tests import needs
from tests.igroskaz.party import Host, eventually
from tests.igroskaz.program import deaf_host

PAGE = (Path(__file__).parents[3] / "docs" / "far-friends.md").read_text(encoding="utf-8")
CADDYFILE, SERVICE = (re.search(rf"```{k}\n(.*?)```", PAGE, re.S)[1] for k in ("caddyfile", "ini"))
# Keeps Caddy on loopback, and out of this machine's own settings.
ON_LOOPBACK = (
    "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"
)
GUESSES = limits.WRONG_GUESSES_PER_ADDRESS[0] * 3


def is_shut_out(http, claimed=lambda attempt: "203.0.113.1"):
    """Whether so many wrong codes get this client refused."""
    answers = (
        http.get("/api/rooms/BBBBB", headers={"x-forwarded-for": claimed(attempt)})
        for attempt in range(GUESSES)
    )
    return any(answer.status_code == 429 for answer in answers)


def another_each_time(attempt):
    return f"203.0.113.{attempt}"


def test_the_caddy_recipe_gives_https_and_counts_each_client_apart(tmp_path):
    caddy = needs.program("caddy", install="caddy")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        site = f"localhost:{probe.getsockname()[1]}"
    command = shlex.split(
        re.search("ExecStart=(.*)", SERVICE)[1].replace("games.example.org", site)
    )
    with ExitStack() as stack:
        inner = stack.enter_context(deaf_host(tmp_path / "data", *command[2:], "--port", "0"))
        config = CADDYFILE.replace("games.example.org", site)
        config = config.replace("127.0.0.1:8765", inner.url.removeprefix("http://"))
        (tmp_path / "Caddyfile").write_text(ON_LOOPBACK + config, encoding="utf-8")
        homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
        running = subprocess.Popen([caddy, "run"], cwd=tmp_path, env=os.environ | homes)
        stack.callback(stack.enter_context(running).terminate)
        eventually(lambda: list(tmp_path.glob("caddy/certificates/*/localhost/*.json")), 60)
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")

        def client(address):
            transport = httpx.HTTPTransport(verify=trust, local_address=address)
            return stack.enter_context(
                httpx.Client(base_url=f"https://{site}", transport=transport)
            )

        def answers(http):
            try:
                return http.get("/health").is_success
            except httpx.ConnectError:
                return False

        host = Host(f"https://{site}")
        host.http, stranger = client("127.0.0.2"), client("127.0.0.3")
        eventually(lambda: answers(host.http), 60)
        table, petya, lena = host.game("Petya", "Lena")
        assert table.view()["join_url"] == f"https://{site}/{table.code}"
        with connect(f"wss://{site}/api/rooms/{table.code}/live", ssl=trust, proxy=None) as live:
            live.send(json.dumps({"token": lena.token}))
            petya.do("lay")
            eventually(lambda: json.loads(live.recv(20))["play"]["laid"])

        assert is_shut_out(stranger, another_each_time)
        assert host.http.get(f"/api/rooms/{table.code}").status_code == 200


def test_the_service_file_is_valid(tmp_path):
    analyze = needs.program("systemd-analyze", install="systemd")
    unit = tmp_path / "igroskaz.service"
    unit.write_text(SERVICE.replace("/usr/bin/python3", "/bin/true"), encoding="utf-8")
    result = subprocess.run([analyze, "verify", unit], capture_output=True, encoding="utf-8")
    assert (result.returncode, unit.name in result.stderr) == (0, False), result.stderr


@pytest.mark.parametrize(
    ("flags", "believed"),
    [
        ((), False),
        (("--trusted-proxy", "127.0.0.0/8"), True),
        (("--trusted-proxy", "10.0.0.1", "--public-url", "https://games.example.org"), False),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(tmp_path, flags, believed):
    with deaf_host(tmp_path, *flags) as host:
        assert is_shut_out(host.http, another_each_time) != believed
