import json
import socket

import numpy as np
import pytest

from igroskaz.cli import doctor
from igroskaz.cli.main import main
from igroskaz.server import network
from igroskaz.words import LANGUAGES, words
from models import arithmetic, hub
from voice.errors import SoundError
from voice.sound import devices


def records(monkeypatch, level):
    blocks = (np.full(16_000, level, np.float32) for _ in range(9))
    monkeypatch.setattr(devices, "record", lambda name: blocks)


def examine(capsys, *arguments, status):
    assert main(["doctor", "--json", "--lang", "en", *arguments]) == status
    return {line["check"]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}


def test_a_sound_machine_passes_and_nothing_but_loopback_is_contacted(
    recogniser, microphone, monkeypatch, capsys
):
    contacted, connect = [], socket.socket.connect
    monkeypatch.setattr(
        socket.socket, "connect", lambda s, to: contacted.append(to) or connect(s, to)
    )
    monkeypatch.setattr(network, "on_the_local_network", lambda: ["192.168.1.5"])
    found = examine(capsys, status=0)
    assert list(found) == ["microphone", "models", "speed", "network", "firewall"]
    assert found["microphone"]["code"] == "heard"
    assert " ms" in found["speed"]["message"]
    assert f"“{arithmetic.chosen().name}”" in found["speed"]["message"]
    assert "http://192.168.1.5:" in found["network"]["message"]
    assert {host for host, _ in contacted} == {"127.0.0.1"}


def test_missing_models_are_named_and_not_downloaded(monkeypatch, capsys):
    records(monkeypatch, 0.1)
    monkeypatch.setattr(hub, "cached", lambda repo, files: None)
    monkeypatch.setattr(hub, "_download", lambda *_: pytest.fail("it went online"))
    found = examine(capsys, status=1)
    assert "openai/whisper-small" in found["models"]["message"]
    assert found["speed"]["code"] == "unknown"


@pytest.mark.parametrize(
    ("level", "code"), [(0, "denied"), (0.0001, "faint"), (0.1, "heard"), (1, "clipped")]
)
def test_a_microphone_is_judged_by_its_level(monkeypatch, level, code):
    records(monkeypatch, level)
    assert doctor.check_microphone(None).code == code


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("code", ["no_portaudio", "not_found", "busy", "unplugged"])
def test_every_failure_of_a_microphone_has_its_cure(monkeypatch, code, lang):
    def record(name):
        raise SoundError(code, "")

    monkeypatch.setattr(devices, "record", record)
    assert doctor.check_microphone(None).code in words(lang)["doctor"]["microphone"]


def test_a_slow_machine_is_warned():
    assert [doctor.judge_speed(s).code for s in (0.2, 1, 3)] == ["brisk", "late", "slow"]


def test_a_machine_with_no_network_or_no_free_port_is_told(monkeypatch):
    monkeypatch.setattr(network, "on_the_local_network", lambda: ["127.0.0.1"])
    assert [finding.code for finding in doctor.check_network()] == ["alone"]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(doctor, "USUAL_PORTS", range(port, port + 1))
        assert [finding.code for finding in doctor.check_network()] == ["no_port"]
