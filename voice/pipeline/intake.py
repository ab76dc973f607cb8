"""A thread for each live source. It frames the sound and meters it while decoding goes on."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np

from models.whisper.transcript import SAMPLE_RATE
from voice.errors import SoundError
from voice.events import Level, Microphone
from voice.pipeline.listener import Listener, Spoken
from voice.sound.frames import Frame, Framer, frames_in
from voice.sound.sources import Sound

LEVEL_FRAMES = frames_in(0.1)
METER_DECIBELS = 60  # The range of the meter, down from full scale.
JITTER_SECONDS = 0.3  # If the sound lags the clock by more, it had a gap, and its times jump.
# After this much silence every phrase is closed, and other threads are no longer woken per frame.
RESTING_FRAMES = frames_in(3)
SEEN_LEVEL = 0.05  # In silence, a smaller change of level is not reported,
STILL_LEVEL_SECONDS = 1  # unless the last report is this old.
SLOW_FRAMES = frames_in(5)  # With this many waiting, prompts come too late to be of use.
RECOVERED_FRAMES = frames_in(1.5)
PASSED_FRAMES = frames_in(5)  # At one time, so that a backlog does not keep other rooms waiting.


class Intake:
    """`report` gets levels and states at once, and `arrived` is set when there is more to hear.

    Long silence does not set it, so whoever waits must also look twice a second.
    """

    def __init__(
        self,
        sound: Callable[[threading.Event], Sound],
        report: Callable[[Level | Microphone], None],
        arrived: threading.Event,
        clock: Callable[[], float] = time.monotonic,
        tap: Callable[[Frame], None] = lambda frame: None,
        is_ignored: Callable[[], bool] = lambda: False,
    ) -> None:
        self.state = Microphone("off")
        self.error: SoundError | None = None  # Why a file ended early.
        self._report, self._arrived, self._clock = report, arrived, clock
        self._waiting: deque[Frame | None] = deque()  # None is a break in the sound.
        self._framer = Framer()
        self._tap = tap  # Gets each frame as it is captured.
        self._is_ignored = is_ignored  # While it is true, the sound is replaced by silence.
        self._level = Level(0, 0, False)  # The latest that was reported.
        self._stop = threading.Event()
        self._reporting = threading.Lock()
        self._ended = self._slow = self._muted = False
        self._thread = threading.Thread(target=self._run, args=(sound(self._stop),), daemon=True)
        self._thread.start()

    @property
    def is_drained(self) -> bool:
        """The source has ended, and all of it has been heard."""
        return self._ended and not self._waiting

    def mute(self) -> None:
        """Report nothing more, while the source comes to its own end."""
        with self._reporting:
            self._muted = True

    def stop(self) -> None:
        """End the source. Nothing is reported after this, but what waits can still be heard."""
        self.mute()
        self._stop.set()
        self._end()

    def join(self, seconds: float) -> None:
        """Give a stopped source this long to release its device."""
        self._thread.join(seconds)

    def keep_only(self, seconds: float) -> None:
        """Forget all but the latest sound, while there is no model to hear it."""
        while len(self._waiting) > frames_in(seconds):
            self._waiting.popleft()

    def pass_to(self, listener: Listener) -> Iterator[Spoken]:
        """Let the listener hear what is waiting now, or the first part of a long backlog."""
        self._watch_backlog()
        for _ in range(min(len(self._waiting), PASSED_FRAMES)):
            frame = self._waiting.popleft()
            yield from listener.finish() if frame is None else listener.hear(frame)
        if len(self._waiting) < LEVEL_FRAMES:
            yield from listener.catch_up()
        else:
            self._arrived.set()

    def _watch_backlog(self) -> None:
        slow = len(self._waiting) > (RECOVERED_FRAMES if self._slow else SLOW_FRAMES)
        if slow != self._slow and self.state.state == "listening":
            self._tell(Microphone("slow", self.state.name) if slow else self.state)
        self._slow = slow

    def _run(self, sound: Sound) -> None:
        try:
            with closing(sound):
                self._take_in(sound)
        except SoundError as error:
            self.error = error
            self._change(Microphone("off" if error.code in ("cut_off", "damaged") else "not_found"))
        finally:
            self._end()

    def _end(self) -> None:
        self._waiting.append(None)
        self._ended = True
        self._arrived.set()

    def _take_in(self, sound: Sound) -> None:
        end = 0.0
        metered: list[Frame] = []
        unvoiced = 0
        for item in sound:
            if self._stop.is_set():
                return
            if isinstance(item, Microphone):
                self._change(item)
                continue
            now = self._clock()
            end += len(item) / SAMPLE_RATE
            end = min(max(end, now - JITTER_SECONDS), now)
            for frame in self._framer(np.zeros_like(item) if self._is_ignored() else item, end):
                self._tap(frame)
                self._waiting.append(frame)
                unvoiced = 0 if frame.voiced else unvoiced + 1
                metered.append(frame)
                if len(metered) == LEVEL_FRAMES:
                    self._meter(level_of(metered), resting=unvoiced > RESTING_FRAMES)
                    metered.clear()
            if unvoiced <= RESTING_FRAMES:
                self._arrived.set()

    def _meter(self, level: Level, *, resting: bool) -> None:
        is_still = abs(level.level - self._level.level) < SEEN_LEVEL
        if not (resting and is_still and level.at < self._level.at + STILL_LEVEL_SECONDS):
            self._level = level
            self._tell(level)

    def _change(self, state: Microphone) -> None:
        if state == self.state:
            return
        self.state = state
        self._tell(state)
        if state.state != "listening":
            self._waiting.append(None)
            self._arrived.set()

    def _tell(self, event: Level | Microphone) -> None:
        with self._reporting:
            if not self._muted:
                self._report(event)


def level_of(frames: list[Frame]) -> Level:
    loudness = 1 + max(frame.decibels for frame in frames) / METER_DECIBELS
    speaking = any(frame.voiced for frame in frames)
    return Level(frames[-1].at, round(min(max(loudness, 0.0), 1.0), 2), speaking)
