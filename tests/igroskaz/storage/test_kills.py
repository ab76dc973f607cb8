import os
import signal
import subprocess
import sys
import threading
from contextlib import closing, suppress
from random import Random

import httpx
import pytest

from tests.igroskaz.party import Caller, Host
from tests.igroskaz.playing import EVERY_GAME, NAMES, lasting, pick

KILLS = 50


class Evening:
    """One room of each game, played at random, with what the server has acknowledged."""

    def __init__(self, host):
        rooms = [host.game(*NAMES, game=game) for game in EVERY_GAME]
        self.rooms = [[(caller.code, caller.token) for caller in room] for room in rooms]
        self.acknowledged = {}  # The latest action of each token, and the view that answered it.
        self.actions = 0

    def play(self, host, dice):
        while True:
            room = dice.choice(self.rooms)
            seat = dice.choice(room)
            caller = Caller(host.http, *seat)
            view = caller.view()
            again = next((a for a in view["actions"] if a["type"] == "rematch"), None)
            if (action := again or pick(view, dice)) and (answer := caller.post(action)).is_success:
                self.acknowledged[seat] = action, answer.json()
                self.actions += 1

    def check(self, host):
        for seat, (action, answered) in self.acknowledged.items():
            caller = Caller(host.http, *seat)
            view = caller.view()
            assert view["version"] >= answered["version"]
            assert tap_count(view) >= tap_count(answered)
            # A phone that never got the answer posts again, and that must not count twice.
            assert tap_count(caller.post(action).json()) == tap_count(view)
            if view["version"] == answered["version"]:
                assert lasting(view) == lasting(answered)


def tap_count(view):
    return int(view["actions"][0]["id"].rpartition(".")[2])


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")
def test_fifty_kills_at_random_moments_lose_no_acknowledged_action(tmp_path):
    dice, evening = Random(50), None
    command = [sys.executable, "-m", "tests.igroskaz.storage.doomed", tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as nursery:
        for _ in range(KILLS + 1):
            print(file=nursery.stdin, flush=True)
            pid, url = nursery.stdout.readline().split()
            kill = threading.Timer(dice.uniform(0.01, 0.25), os.kill, [int(pid), signal.SIGKILL])
            host = Host(url)
            try:
                evening = evening or Evening(host)
                evening.check(host)
            finally:
                kill.start()
            with suppress(httpx.TransportError), closing(host.http):
                evening.play(host, dice)
            kill.join()
    assert evening.actions > KILLS / 2
