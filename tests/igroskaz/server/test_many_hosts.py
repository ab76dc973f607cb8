"""The nginx set-up of the docs, in front of two real hosts."""

import json
import os
import re
import socket
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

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


def test_nginx_spreads_rooms_over_two_hosts_by_their_codes(tmp_path):
    nginx = needs.program("nginx", f"{os.sep}usr/sbin/nginx", install="nginx")
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    setup = re.search(r"```nginx\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]
    setup = setup.replace("listen 80", f"listen 127.0.0.1:{port}")
    with ExitStack() as stack:
        for letter, documented in (("A", 8001), ("B", 8002)):
            flags = ("--code-prefix", letter, "--public-url", url)
            host = stack.enter_context(deaf_host(tmp_path / letter, *flags))
            setup = setup.replace(f"127.0.0.1:{documented}", host.url.removeprefix("http://"))
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in SCRATCH)
        frame = "daemon off; master_process off; pid pid; events {} http { access_log off; %s %s }"
        (tmp_path / "nginx.conf").write_text(frame % (scratch, setup), encoding="utf-8")
        command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        eventually(lambda: answers(port))

        club = Host(url)
        stack.enter_context(closing(club.http))
        games = [club.game("Petya", "Lena") for _ in range(4)]
        assert sorted(table.code[0] for table, *_ in games) == list("AABB")
        for table, petya, lena in games:
            assert (tmp_path / table.code[0] / "rooms" / f"{table.code}.sqlite").exists()
            assert table.view()["join_url"] == f"{url}/{table.code}"
            with lena.socket() as live:
                petya.do("lay")
                eventually(lambda: json.loads(live.recv(20))["play"]["laid"])
