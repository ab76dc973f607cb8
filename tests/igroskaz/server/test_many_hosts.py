"""The nginx set-up of the docs, in front of two real hosts."""

import json
import os
import re
import socket
import ssl
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
from websockets.sync.client import connect

from igroskaz.server.certificate import local_certificate
from tests import needs
from tests.igroskaz.party import Host, eventually
from tests.igroskaz.program import deaf_host

PAGE = Path(__file__).parents[3] / "docs" / "many-hosts.md"
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def printed(language, changes):
    text = re.search(rf"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]
    return re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], text)


def test_the_recipe_serves_two_hosts_over_https_beside_a_default_site(tmp_path):
    nginx = needs.program("nginx", f"{os.sep}usr/sbin/nginx", install="nginx")
    plain, secure = free_port(), free_port()
    url, certificate = f"https://localhost:{secure}", local_certificate(tmp_path, ["localhost"])
    changes = {
        "/etc/letsencrypt/live/games.example/fullchain.pem": str(certificate),
        "/etc/letsencrypt/live/games.example/privkey.pem": str(certificate),
        "https://games.example": url,
        "games.example": "localhost",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/srv": str(tmp_path),
        "8001": str(free_port()),
        "8002": str(free_port()),
    }
    with ExitStack() as stack:
        for letter, command in zip("ab", printed("sh", changes).splitlines()[1:], strict=True):
            stack.enter_context(deaf_host(tmp_path / letter, *command.split()[1:-1]))
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in SCRATCH)
        default = f"server {{ listen 127.0.0.1:{plain} default_server; return 200 Welcome; }}"
        http = f"http {{ access_log off; {scratch} {printed('nginx', changes)} {default} }}"
        frame = f"daemon off; master_process off; pid pid; events {{}} {http}"
        (tmp_path / "nginx.conf").write_text(frame, encoding="utf-8")
        command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        eventually(lambda: answers(secure))

        club, trust = Host(url), ssl.create_default_context(cafile=certificate)
        club.http.close()
        client = httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=60)
        club.http = stack.enter_context(client)
        page = club.http.get(f"http://localhost:{plain}/", follow_redirects=True)
        assert (page.url, "<script" in page.text) == (f"{url}/", True)

        games = [club.game("Petya", "Lena") for _ in range(4)]
        assert sorted(table.code[0] for table, *_ in games) == list("AABB")
        for table, petya, lena in games:
            assert (tmp_path / table.code[0].lower() / "rooms" / f"{table.code}.sqlite").exists()
            assert table.view()["join_url"] == f"{url}/{table.code}"
            address = f"wss://localhost:{secure}/api/rooms/{table.code}/live"
            with connect(address, ssl=trust, origin=url, proxy=None) as live:
                live.send(json.dumps({"token": lena.token}))
                petya.do("lay")
                eventually(lambda: json.loads(live.recv(20))["play"]["laid"])

        (tmp_path / "b" / "pictures").mkdir(exist_ok=True)
        (tmp_path / "b" / "pictures" / "ours.jpg").write_bytes(b"picture")
        assert {club.http.get("/api/pictures/ours").content for _ in range(4)} == {b"picture"}
