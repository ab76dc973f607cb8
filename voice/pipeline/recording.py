"""Hears sound that is already there, as fast as the machine can."""

from collections.abc import Iterable, Iterator

from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.errors import SoundError
from voice.pipeline.listener import Listener, Spoken
from voice.sound.frames import FRAME_SECONDS, Framer


def hear_recording(blocks: Iterable[Samples], listener: Listener) -> Iterator[tuple[float, Spoken]]:
    """Each event with the seconds of sound heard by then. A damaged file is heard to the damage."""
    framer, end = Framer(), 0.0
    damage = None
    try:
        for block in blocks:
            end += len(block) / SAMPLE_RATE
            for frame in framer(block, end):
                for event in (*listener.hear(frame), *listener.catch_up()):
                    yield frame.at + FRAME_SECONDS, event
    except SoundError as error:
        damage = error
    for event in listener.finish():
        yield end, event
    if damage:
        raise damage
