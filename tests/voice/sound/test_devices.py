import sys
import threading

import numpy as np
import pytest

from voice.errors import SoundError
from voice.events import Microphone
from voice.sound import devices, sources
from voice.sound.sources import DeviceSource

USB = {"name": "USB Mic", "index": 0, "max_input_channels": 2, "default_samplerate": 44_100.0}


class FakeSounddevice:
    """One stereo microphone that takes only its own rate, and sends four seconds when opened."""

    class PortAudioError(Exception):
        pass

    def __init__(self):
        self.plugged, self.listed = [USB], []
        self.channels = [0, 0.4]

    def _initialize(self):
        self.listed = list(self.plugged)

    def _terminate(self):
        self.listed = []

    def query_devices(self, device=None, kind=None):
        return self.listed if device is None and kind is None else self.listed[0]

    def InputStream(self, *, samplerate, channels, callback, **_):
        if (samplerate, channels) != (44_100, 2):
            raise self.PortAudioError("Invalid sample rate")
        callback(np.full((4 * 44_100, 2), self.channels, dtype=np.float32), 0, None, None)
        return self

    def start(self):
        pass

    def close(self):
        pass


@pytest.fixture
def hardware(monkeypatch):
    fake = FakeSounddevice()
    monkeypatch.setitem(sys.modules, "sounddevice", fake)
    monkeypatch.setattr(devices, "STALLED_SECONDS", 0.01)
    monkeypatch.setattr(sources, "RETRY_SECONDS", 0)
    return fake


@pytest.fixture
def states():
    sound = sources.from_device(DeviceSource(), threading.Event())
    yield (item.state for item in sound if isinstance(item, Microphone))
    sound.close()


def test_a_device_is_opened_at_its_own_rate_and_its_second_channel_is_heard(hardware):
    block = next(devices.record("usb"))
    assert len(block) == pytest.approx(4 * 16_000, rel=0.02)
    assert block[16_000] == pytest.approx(0.2, abs=0.01)


def test_no_sound_is_lost_while_the_reader_is_busy(hardware, monkeypatch):
    callbacks, open_stream = [], hardware.InputStream
    monkeypatch.setattr(
        hardware,
        "InputStream",
        lambda **how: callbacks.append(how["callback"]) or open_stream(**how),
    )
    blocks = devices.record(None)
    next(blocks)
    for _ in range(1500):  # A minute, with nobody reading.
        callbacks[-1](np.full((1764, 2), 0.1, dtype=np.float32), 0, None, None)
    samples = sum(len(next(blocks)) for _ in range(1500))
    blocks.close()
    assert samples == pytest.approx(60 * 16_000, rel=0.01)


def test_an_unknown_microphone_is_refused_with_the_names_of_those_there_are(hardware):
    assert devices.find_microphone("usb") == "USB Mic"
    with pytest.raises(SoundError, match=r'"Yeti".*USB Mic'):
        devices.find_microphone("Yeti")


def test_listening_resumes_when_an_unplugged_device_is_back(hardware, states):
    assert next(states) == "listening"
    hardware.plugged = []
    assert [next(states), next(states)] == ["unplugged", "unplugged"]
    hardware.plugged = [USB]
    assert next(states) == "listening"


def test_exact_zeros_mean_that_permission_was_denied(hardware, states):
    hardware.channels = [0, 0]
    assert next(states) == "denied"


def test_missing_portaudio_is_told_with_what_to_install(monkeypatch, tmp_path, states):
    module = 'raise OSError("PortAudio library not found")'
    (tmp_path / "sounddevice.py").write_text(module, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    assert list(states) == ["no_portaudio"]
    with pytest.raises(SoundError, match="install"):
        devices.microphones()
