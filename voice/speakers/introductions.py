"""Learns a player's voice from a recording of it."""

from collections.abc import Iterable

from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.sound.frames import FRAME_SECONDS, Frame, Framer
from voice.speakers.prints import VoicePrints
from voice.speakers.samples import Encode, pooled
from voice.speakers.segments import samples_of

LEAST_SECONDS = 0.7  # Of speech. Three or more make a good print.
MOST_SECONDS = 30  # Of speech. More adds nothing.


def speech_in(blocks: Iterable[Samples]) -> list[Frame]:
    """The frames of a recording until it has given enough speech, or none if it has too little."""
    framer, end, spoken = Framer(), 0.0, 0.0
    frames: list[Frame] = []
    for block in blocks:
        end += len(block) / SAMPLE_RATE
        new = framer(block, end)
        frames += new
        spoken += FRAME_SECONDS * sum(frame.voiced for frame in new)
        if spoken >= MOST_SECONDS:
            break
    return frames if spoken >= LEAST_SECONDS else []


def introduce(prints: VoicePrints, name: str, frames: Iterable[Frame], encode: Encode) -> None:
    if samples := samples_of(frames, encode):
        prints.introduce(name, pooled(samples))
