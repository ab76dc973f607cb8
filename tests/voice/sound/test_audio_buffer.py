import io

import av
import numpy as np
import pytest

from models.activity import FRAME_SAMPLES
from models.whisper.transcript import SAMPLE_RATE
from voice.events import Phrase
from voice.sound.audio_buffer import AudioBuffer
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in


class Studio:
    def __init__(self):
        self.on, self.frames = True, 0
        self.buffer = AudioBuffer(lambda: self.on)

    def hums(self, hertz, seconds):
        for _ in range(frames_in(seconds)):
            at = self.frames * FRAME_SECONDS
            times = at + np.arange(FRAME_SAMPLES) / SAMPLE_RATE
            samples = (0.2 * np.sin(2 * np.pi * hertz * times)).astype(np.float32)
            self.buffer.add(Frame(samples, at, 1.0, True, -20))
            self.frames += 1

    def cut(self, start, end, narration="Words."):
        return self.buffer.cut(Phrase("id", "Words.", start, end, narration))


def decoded(mp3):
    with av.open(io.BytesIO(mp3)) as file:
        return np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * SAMPLE_RATE / len(samples)


def test_phrases_are_cut_where_they_were_spoken_and_play_on_when_joined():
    studio = Studio()
    for hertz in (300, 500, 700, 900):
        studio.hums(hertz, 2)
    sound = decoded(studio.cut(2.2, 3.7).mp3 + studio.cut(6.2, 7.7).mp3)
    assert len(sound) / SAMPLE_RATE == pytest.approx(4, abs=0.3)
    assert [pitch(half) for half in np.array_split(sound, 2)] == pytest.approx([500, 900], abs=2)


def test_a_bare_command_has_no_sound():
    studio = Studio()
    studio.hums(300, 2)
    assert studio.cut(0, 2, narration="") is None


def test_what_was_said_with_the_buffer_off_is_gone_and_nothing_is_cut_while_it_is_off():
    studio = Studio()
    studio.on = False
    studio.hums(300, 2)
    studio.on = True
    assert studio.cut(0, 2) is None
    studio.hums(500, 2)
    studio.on = False
    assert studio.cut(2, 4) is None
