"""`igroskaz doctor`: checks what a party needs, and says how to mend it. It downloads nothing."""

import argparse
import math
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median
from typing import Literal

from igroskaz.cli.arguments import add_json, add_lang, add_model
from igroskaz.console import print_json
from igroskaz.plugin_api import completeness
from igroskaz.refusal import Refusal
from igroskaz.server import network
from igroskaz.server.network import USUAL_PORTS
from igroskaz.words import say
from models import hub
from voice.errors import SoundError

RECORDED_SECONDS = 2
FAINT_DECIBELS = -60  # The peak. Even an empty room is louder, unless the input is turned down.
CLIPPED_SHARE = 0.01
BRISK_SECONDS = 0.6  # For one update. Prompts then come within about a second.
TIMED_UPDATES = 5
LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 2
MARKS = {"ok": "✓", "warning": "!", "failed": "✗"}


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "failed"]  # With a warning, a party can still be had.
    code: str
    values: dict[str, object] = field(default_factory=dict)


def configure(parser: argparse.ArgumentParser) -> None:
    add_lang(parser)
    parser.add_argument("--mic", metavar="NAME", help="a microphone, by any part of its name")
    add_model(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    status = 0
    for finding in _findings(args):
        key = f"doctor.{finding.check}"
        message = say(args.lang, f"{key}.{finding.code}", **finding.values)
        if args.json:
            fields = {"check": finding.check, "status": finding.status, "code": finding.code}
            print_json({**fields, "message": message})
        else:
            title = say(args.lang, f"{key}.title")
            print(f"{MARKS[finding.status]} {title}: {message}", flush=True)
        status |= finding.status == "failed"
    return status


def _findings(args: argparse.Namespace) -> Iterator[Finding]:
    if lacking := completeness.missing(args.lang):
        yield Finding("language", "failed", "incomplete", {"missing": ", ".join(lacking)})
    yield check_microphone(args.mic)
    yield from check_models(args.model or hub.DEFAULT_WHISPER)
    yield from check_network()


def check_microphone(name: str | None) -> Finding:
    import numpy as np

    from models.whisper.transcript import SAMPLE_RATE
    from voice.sound import devices

    sound = np.zeros(0, np.float32)
    try:
        with closing(devices.record(name)) as blocks:
            while len(sound) < RECORDED_SECONDS * SAMPLE_RATE:
                sound = np.concatenate([sound, np.abs(next(blocks))])
    except SoundError as error:
        if name is not None and error.code == "not_found" and (names := devices.microphones()):
            return Finding("microphone", "warning", "unknown", {"names": ", ".join(names)})
        return Finding("microphone", "warning", error.code)
    if not sound.any():
        return Finding("microphone", "warning", "denied")
    decibels = round(20 * math.log10(sound.max()))
    if decibels < FAINT_DECIBELS:
        return Finding("microphone", "warning", "faint", {"decibels": decibels})
    if (sound > 0.99).mean() > CLIPPED_SHARE:
        return Finding("microphone", "warning", "clipped")
    return Finding("microphone", "ok", "heard", {"decibels": decibels})


def check_models(size: str) -> Iterator[Finding]:
    """And the speed, which cannot be known without them."""
    from voice.pipeline import networks

    if missing := _missing_models(size):
        yield Finding("models", "failed", "missing", {"names": ", ".join(missing)})
        yield Finding("speed", "warning", "unknown")
        return
    networks.limit_threads()
    try:
        from models import arithmetic
        from models.whisper.transcriber import WhisperTranscriber

        recogniser = WhisperTranscriber(size)
        networks.load_embedder()
    except (hub.ModelError, ImportError, OSError) as error:  # A library of torch may be missing.
        yield Finding("models", "failed", "damaged", {"cause": error})
        yield Finding("speed", "warning", "unknown")
        return
    if hub.cached(hub.whisper_repo(hub.LIGHTER_WHISPER), hub.WHISPER_FILES):
        yield Finding("models", "ok", "loaded", {"size": size})
    else:
        yield Finding("models", "warning", "no_lighter", {"size": size})
    durations = []
    for _ in range(TIMED_UPDATES):
        began = time.perf_counter()
        recogniser.rehearse()
        durations.append(time.perf_counter() - began)
    speed, way = judge_speed(median(durations)), arithmetic.chosen()
    timings = ", ".join(f"{name} {round(s * 1000)}" for name, s in way.seconds.items())
    yield replace(speed, values=speed.values | {"way": way.name, "timings": timings})


def _missing_models(size: str) -> list[str]:
    here = Path(size).is_dir() or hub.cached(hub.whisper_repo(size), ["config.json"])
    return hub.missing(hub.needed(size)) or ([] if here else [size])


def judge_speed(seconds: float) -> Finding:
    from voice.recognition.model_fallback import SLOW_SECONDS

    values: dict[str, object] = {"milliseconds": round(seconds * 1000)}
    if seconds <= BRISK_SECONDS:
        return Finding("speed", "ok", "brisk", values)
    return Finding("speed", "warning", "late" if seconds <= SLOW_SECONDS else "slow", values)


def check_network() -> Iterator[Finding]:
    try:
        with network.listen(LOOPBACK, USUAL_PORTS) as listener:
            port = listener.getsockname()[1]
            socket.create_connection((LOOPBACK, port), CONNECT_SECONDS).close()
    except (Refusal, OSError):
        ports: dict[str, object] = {"first": USUAL_PORTS[0], "last": USUAL_PORTS[-1]}
        yield Finding("network", "failed", "no_port", ports)
        return
    host = network.on_the_local_network()[0]
    if host == LOOPBACK:
        yield Finding("network", "warning", "alone")
        return
    yield Finding("network", "ok", "reachable", {"address": network.address(host, port)})
    # Only another device can tell whether a firewall is in the way.
    system = sys.platform if sys.platform in ("win32", "darwin") else "linux"
    yield Finding("firewall", "ok", system, {"port": port})
