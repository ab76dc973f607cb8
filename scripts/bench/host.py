"""Starts a real host on the loopback address, and watches its processes hear a recording."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party.sound import hush, write

KEY = "benchmark"
SETTLING_SECONDS = 5
SILENT_SECONDS = 15
PATIENCE_SECONDS = 180


class Host:
    def __init__(self, process: psutil.Process, port: int) -> None:
        self._process, self._port = process, port
        self.began = time.monotonic()
        self.peak_megabytes = 0.0

    def ask(self, path: str, token: str = KEY, body: object = None) -> Any:
        with contextlib.closing(HTTPConnection("127.0.0.1", self._port)) as connection:
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            text = None if body is None else json.dumps(body)
            connection.request("GET" if body is None else "POST", path, text, headers)
            return json.load(connection.getresponse())

    def wait(self, condition: Callable[[], object]) -> float:
        """Seconds from the start until this held."""
        while time.monotonic() < self.began + PATIENCE_SECONDS:
            with contextlib.suppress(psutil.NoSuchProcess):  # Libraries run brief helpers.
                megabytes = sum(each.memory_info().rss for each in self._family()) / 1e6
                self.peak_megabytes = max(self.peak_megabytes, megabytes)
            with contextlib.suppress(ConnectionError):
                if condition():
                    return time.monotonic() - self.began
            time.sleep(0.1)
        raise TimeoutError("the host did not get that far")

    def processor_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._family())

    def _family(self) -> list[psutil.Process]:
        return [self._process, *self._process.children(recursive=True)]


def measure(speech: Samples, lang: str) -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        sound = np.concatenate([speech, hush(PATIENCE_SECONDS)])
        command = [
            *(sys.executable, "-m", "igroskaz", "--no-browser", "--host", "127.0.0.1"),
            *("--port", str(port), "--data-dir", folder),
            *("--audio", str(write(Path(folder) / "tale.wav", sound))),
        ]
        env = os.environ | {"IGROSKAZ_HOST_KEY": KEY}
        root = Path(__file__).resolve().parents[2]
        with subprocess.Popen(command, env=env, cwd=root, stdout=subprocess.DEVNULL) as process:
            try:
                return _play(
                    Host(psutil.Process(process.pid), port), lang, len(speech) / SAMPLE_RATE
                )
            finally:
                process.terminate()


def _play(host: Host, lang: str, speech_seconds: float) -> str:
    serving = host.wait(lambda: host.ask("/health"))
    room = host.ask("/api/rooms", body={"game": "igroskaz", "lang": lang})
    path, token = f"/api/rooms/{room['code']}", room["token"]
    for name in ("A", "B", "C"):
        host.ask(f"{path}/seats", body={"name": name})
    actions = host.ask(f"{path}/view", token)["actions"]
    host.ask(f"{path}/actions", token, next(one for one in actions if one["type"] == "start"))
    # A recording begins to play as soon as it can be heard.
    hearing = host.wait(lambda: host.ask(f"{path}/view", token)["live"]["microphone"] != "off")
    ready = host.wait(lambda: host.ask("/health")["ready"])
    quiet = host.began + max(hearing + speech_seconds, ready) + SETTLING_SECONDS
    host.wait(lambda: time.monotonic() > quiet)
    before = host.processor_seconds()
    time.sleep(SILENT_SECONDS)
    share = (host.processor_seconds() - before) / SILENT_SECONDS
    return (
        f"host, {lang}: serves after {serving:.1f} s, listens after {hearing:.1f} s, "
        f"has all models after {ready:.1f} s; peak memory {host.peak_megabytes:.0f} MB; "
        f"{share:.1%} of a core in silence"
    )
