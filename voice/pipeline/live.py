"""Hears one live source in the calling thread."""

import functools
import threading
import time
from collections.abc import Callable, Iterator

from voice.events import Level, Microphone
from voice.pipeline.intake import Intake
from voice.pipeline.listener import Listener, Spoken
from voice.sound.sources import DeviceSource, FileSource, from_device, from_file

POLL_SECONDS = 0.5  # On Windows, Ctrl+C cannot break an endless wait.


def hear_live(
    source: DeviceSource | FileSource, listener: Listener, on_state: Callable[[Microphone], None]
) -> Iterator[tuple[float, Spoken]]:
    """Each event with the time on the wall clock. All times count from the start of the sound."""
    began = time.monotonic()

    def clock() -> float:
        return time.monotonic() - began

    def report(event: Level | Microphone) -> None:
        if isinstance(event, Microphone):
            on_state(event)

    if isinstance(source, FileSource):
        sound = functools.partial(from_file, source)
    else:
        sound = functools.partial(from_device, source)
    arrived = threading.Event()
    intake = Intake(sound, report, arrived, clock)
    try:
        while not intake.is_drained:
            arrived.wait(POLL_SECONDS)
            arrived.clear()
            for event in intake.pass_to(listener):
                yield clock(), event
    finally:
        intake.stop()
        intake.join(POLL_SECONDS)
    if intake.error:
        raise intake.error
