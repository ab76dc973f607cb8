"""Starts a host by any command, plays a short game on it, and waits for a word to be heard.

    python -m scripts.hear_a_game LANG WORD -- COMMAND... --audio RECORDING

`other_systems.sh` uses it. All traffic stays on loopback.
"""

import os
import re
import socket
import struct
import subprocess
import sys
import threading
import time
from typing import IO, Any

import httpx

KEY = "hear-a-game"
FLAGS = ("--no-browser", "--host", "127.0.0.1", "--port", "0", "--data-dir", "Сохранения")
PATIENCE_SECONDS = 1800
HANG_UPS = 20


class Client:
    def __init__(self, address: str) -> None:
        self._http = httpx.Client(base_url=address, trust_env=False, timeout=120)

    def ask(self, path: str, token: str = "", body: Any = None) -> Any:
        method = "GET" if body is None else "POST"
        headers = {"authorization": f"Bearer {token}"} if token else {}
        return (
            self._http.request(method, path, json=body, headers=headers).raise_for_status().json()
        )

    def act(self, room: str, token: str, type: str, **blanks: object) -> Any:
        action = next(a for a in self.ask(f"{room}/view", token)["actions"] if a["type"] == type)
        return self.ask(f"{room}/actions", token, action | blanks)


def play(address: str, lang: str, word: str) -> None:
    _hang_up_rudely(int(address.rpartition(":")[2]))
    client, deadline = Client(address), time.monotonic() + PATIENCE_SECONDS
    made = client.ask("/api/rooms", KEY, {"game": "igroskaz", "lang": lang})
    room, table = f"/api/rooms/{made['code']}", made["token"]
    first, _ = (client.ask(f"{room}/seats", body={"name": n})["token"] for n in ("Петя", "Lena"))

    def wait_for(what: str, condition: Any) -> None:
        while not condition(view := client.ask(f"{room}/view", table)):
            assert not view["live"]["problem"], view["live"]["problem"]
            assert time.monotonic() < deadline, f"{what} never came"
            time.sleep(1)
        print(f"{what}: yes", flush=True)

    wait_for("The listener", lambda view: view["live"]["ready"])
    client.act(room, table, "start", first=0)
    wait_for(f"“{word}”", lambda view: word.lower() in str(view["tale"]).lower())
    client.act(room, first, "lay")
    wait_for("A laid card", lambda view: view["play"]["laid"])
    assert client.ask(f"{room}/book?format=json", table)["phrases"]


def _hang_up_rudely(port: int) -> None:
    """As phones do when they leave the Wi-Fi. Each makes an accept fail on Windows."""
    for _ in range(HANG_UPS):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def _echo(stream: IO[bytes]) -> None:
    for line in stream:
        sys.stderr.buffer.write(line)
        sys.stderr.flush()


def main() -> None:
    lang, word, _, *command = sys.argv[1:]
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pipe = subprocess.PIPE  # Python under Wine needs all three streams to be pipes.
    host = subprocess.Popen(
        [*command, *FLAGS],
        env=env | {"IGROSKAZ_HOST_KEY": KEY},
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
    )
    assert host.stdout and host.stderr
    threading.Thread(target=_echo, args=[host.stderr], daemon=True).start()
    try:
        link = re.search(rb"http://[^/]+", host.stdout.readline())
        assert link, "the host did not start"
        play(link[0].decode(), lang, word)
    finally:
        host.terminate()


if __name__ == "__main__":
    main()
