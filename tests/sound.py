"""Sound for tests: synthetic speech, WAV files, and a microphone with no hardware behind it."""

import functools
import os
import subprocess
import tempfile
import time
import wave
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest

from models.whisper.transcript import SAMPLE_RATE
from tests import needs
from voice.sound import files

# Festival's voices, with the Debian packages that hold them.
VOICES = {
    "ru": ("msu_ru_nsh_clunits", "festvox-ru"),
    "en": ("cmu_us_slt_arctic_hts", "festvox-us-slt-hts"),
}
START_SECONDS = 30


@functools.cache
def speech(text, lang):
    """The text read aloud, as samples at 16 kHz."""
    voice, package = VOICES[lang]
    text2wave = needs.program("text2wave", install=f"festival and {package}")
    if voice not in _installed_voices():
        pytest.skip(f"needs the voice {voice}: install {package}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        command = [text2wave, "-eval", f"(voice_{voice})", "-o", path]
        subprocess.run(command, input=text.encode(), check=True, capture_output=True)
        return read(path)


def silence(seconds):
    """A quiet room, which is never exact zeros."""
    hiss = np.random.default_rng(0).normal(0, 3e-4, round(seconds * SAMPLE_RATE))
    return hiss.astype(np.float32)


def spoken(lang, *parts):
    """Texts read aloud, with a pause of so many seconds wherever a number stands."""
    return np.concatenate([speech(p, lang) if isinstance(p, str) else silence(p) for p in parts])


def read(path):
    return np.concatenate(list(files.read(path)))


def pcm(samples):
    """As a browser sends them: 16-bit little-endian."""
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def write_wav(path, samples, rate=SAMPLE_RATE):
    """Samples may have a column for each channel."""
    with wave.open(str(path), "wb") as file:
        file.setnchannels(samples.shape[1] if samples.ndim == 2 else 1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(pcm(samples))
    return path


class VirtualMicrophone:
    """What is played here is recorded by sounddevice in any process that has `env`."""

    def __init__(self, folder, env):
        self.env = env
        self._folder = folder

    def play(self, samples):
        """Returns when the sound has been played."""
        path = write_wav(self._folder / "played.wav", samples)
        subprocess.run(["paplay", path], env=os.environ | self.env, check=True, timeout=120)

    def say(self, text, lang):
        self.play(speech(text, lang))


@contextmanager
def virtual_microphone():
    """A PulseAudio server of our own, on a private socket, whose speaker is its microphone."""
    pulseaudio = needs.program("pulseaudio", install="pulseaudio")
    needs.program("paplay", install="pulseaudio-utils")
    plugin = "alsa-lib/libasound_module_pcm_pulse.so"
    if not [*Path("/usr").glob(f"lib*/{plugin}"), *Path("/usr/lib").glob(f"*/{plugin}")]:
        pytest.skip("needs ALSA's PulseAudio plugin: install libasound2-plugins")
    try:
        import sounddevice  # noqa: F401
    except OSError:
        pytest.skip("needs PortAudio: install libportaudio2")
    with ExitStack() as stack:
        # The paths that pytest makes are too long for a socket.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        socket, alsa = folder / "socket", folder / "alsa.conf"
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }", encoding="utf-8")
        env = {"PULSE_SERVER": f"unix:{socket}", "ALSA_CONFIG_PATH": str(alsa)}
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder))
        server = [
            *(pulseaudio, "-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"),
            *("-L", "module-null-sink sink_name=mic rate=48000"),
            *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={socket}"),
        ]
        stack.enter_context(_running(server, private))
        wait_until(socket.exists, START_SECONDS)
        room = write_wav(folder / "room.wav", silence(600))
        stack.enter_context(_running(["paplay", "--latency-msec=100", room], env))
        yield VirtualMicrophone(folder, env)


def wait_until(condition, seconds=120):
    """The first true result of the condition. The limit is generous, for busy machines."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


@contextmanager
def _running(command, env):
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=os.environ | env, stdout=quiet, stderr=quiet) as process:
        try:
            yield
        finally:
            process.kill()


@functools.cache
def _installed_voices():
    command = ["festival", "--batch", "(print (voice.list))"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
