"""A stand-in for the worker. It is apart from its tests, so that a child imports it quickly."""

import contextlib
import os
import signal
import time
from pathlib import Path

from voice.events import Microphone
from voice.worker.messages import (
    Crashed,
    Heartbeat,
    Listen,
    Loaded,
    MatchTyped,
    ModelChanged,
    SetVoices,
)


def is_first(flag):
    """True for only one of the workers that share this file."""
    with contextlib.suppress(FileExistsError):
        Path(flag).touch(exist_ok=False)
        return True
    return False


def fragile_worker(requests, reports, model):
    reports.send(Loaded(None))
    while True:
        while not requests.poll(0.02):
            reports.send(Heartbeat())
        request = requests.recv()
        if isinstance(request, Listen):
            reports.send((request.channel, Microphone("listening")))
        elif isinstance(request, MatchTyped) and request.text == "poison":
            os._exit(1)
        elif isinstance(request, MatchTyped) and request.text == "illegal":
            os.kill(os.getpid(), signal.SIGILL)
        elif isinstance(request, MatchTyped) and request.text == "unloadable":
            reports.send(Crashed("libgomp is missing"))
        elif isinstance(request, SetVoices) and request.floor == "Sleeper" and is_first(model):
            time.sleep(3600)
        elif isinstance(request, MatchTyped):
            reports.send(ModelChanged(request.text == "slow"))
