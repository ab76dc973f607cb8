"""Makes the sound of a party: noise, echo, pauses and synthetic voices."""

import functools
import hashlib
import subprocess
import wave
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import soxr

from models.hub import cache_dir, fetch
from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.sound import files
from voice.sound.frames import Framer

ECHO_SECONDS = 0.6  # To fall by 60 dB, as in a living room with bare walls.
# An engine, its voice, and a speed. Played faster or slower, a voice has another pitch and throat.
Voice: TypeAlias = tuple[str, str, float]
VOICES = {
    "en": (
        ("festival", "cmu_us_slt_arctic_hts", 1.0),
        ("festival", "kal_diphone", 1.0),
        ("piper", "en/en_US/john/medium/en_US-john-medium.onnx", 1.0),
        ("piper", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", 1.0),
    ),
    "ru": tuple(("festival", "msu_ru_nsh_clunits", speed) for speed in (1.0, 0.9, 1.15)),
}


def read(path: Path) -> Samples:
    return np.concatenate(list(files.read(path)))


def write(path: Path, sound: Samples) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((sound.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return path


def hush(seconds: float) -> Samples:
    hiss = np.random.default_rng(0).normal(0, 3e-4, round(seconds * SAMPLE_RATE))
    return hiss.astype(np.float32)


def loudness(sound: Samples) -> float:
    return float(np.sqrt(np.square(sound).mean()))


def trimmed(sound: Samples) -> Samples:
    """From the first voice to the last, at one loudness."""
    voiced = [frame.at for frame in Framer()(sound, len(sound) / SAMPLE_RATE) if frame.voiced]
    start, end = max(0, voiced[0] - 0.1), voiced[-1] + 0.05
    return _levelled(sound[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)])


def _levelled(sound: Samples) -> Samples:
    return sound * np.float32(0.05 / loudness(sound))


def mixed(speech: Samples, noise: Samples, decibels: float) -> Samples:
    """The noise is looped, and its mean power is this far below that of the speech."""
    noise = np.resize(noise, len(speech))
    gain = loudness(speech) / loudness(noise) * 10 ** (-decibels / 20)
    return speech + noise * np.float32(gain)


def echoed(sound: Samples) -> Samples:
    """As heard where the room gives back as much energy as comes straight from the mouth."""
    length = round(ECHO_SECONDS * SAMPLE_RATE)
    response = np.random.default_rng(1).normal(size=length) * np.logspace(0, -3, length)
    response[: SAMPLE_RATE // 200] = 0
    response /= np.linalg.norm(response)
    response[0] = 1
    size = len(sound) + length
    wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)
    return (wet / 2**0.5).astype(np.float32)


def hesitating(sound: Samples, seconds: float) -> Samples:
    """With a pause at the quietest moment of its middle half."""
    step = SAMPLE_RATE // 10
    places = range(len(sound) // 4, 3 * len(sound) // 4, step // 4)
    at = min(places, key=lambda start: loudness(sound[start : start + step])) + step // 2
    return np.concatenate([sound[:at], hush(seconds), sound[at:]])


def said(text: str, voice: Voice) -> Samples:
    engine, name, speed = voice
    path = cache_dir() / "voices" / f"{hashlib.sha256((name + text).encode()).hexdigest()}.wav"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        partial = path.with_suffix(".part")
        if engine == "festival":
            command = ["text2wave", "-eval", f"(voice_{name})", "-o", str(partial)]
            subprocess.run(command, input=text.encode(), check=True)
        else:
            with wave.open(str(partial), "wb") as file:
                _piper(name).synthesize_wav(text, file)
        partial.replace(path)
    sound: Samples = soxr.resample(read(path), SAMPLE_RATE * speed, SAMPLE_RATE)
    first, *_, last = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return _levelled(sound[first:last])


@functools.cache
def _piper(name: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(fetch("rhasspy/piper-voices", [name, f"{name}.json"]) / name)
