"""Notices clapping and laughter: Whisper is asked to name any loud sound that is not speech."""

import math
from collections import deque
from typing import Literal

from models.whisper.transcript import Transcriber
from voice.events import Reaction
from voice.recognition.audio_window import samples_of
from voice.recognition.guards import CLEAR_VOICE, without_tags
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in

HEARD_FRAMES = frames_in(1.5)
LOUD_FRAMES = frames_in(0.6)  # Of those. Laughter and a few hands are silent half the time.
MOST_SPEECH_FRAMES = frames_in(0.5)
LOUD_DECIBELS = 12  # Above the room's own noise.
QUIETEST_DECIBELS = -65  # The room's noise is never taken to be below this,
RISE_DECIBELS = 1 * FRAME_SECONDS  # and its estimate rises this much with each frame.
REPEAT_SECONDS = 1.5
LONGEST_WAIT_SECONDS = 12  # The wait doubles while the sound is something else, such as music.
# Whisper names sounds best in English, whatever the table speaks.
TAG_LANGUAGE = "en"
TAG_STEMS: dict[Literal["applause", "laughter"], tuple[str, ...]] = {
    "applause": ("applau", "clap", "cheer"),
    "laughter": ("laugh", "chuckl", "giggl"),
}


class ReactionDetector:
    """Follows one source. A reaction is given again while it lasts, with a later end."""

    def __init__(self, transcriber: Transcriber) -> None:
        self._transcriber = transcriber
        self._recent: deque[tuple[Frame, bool]] = deque(maxlen=HEARD_FRAMES)  # And if it is loud.
        self._noise = math.inf
        self._latest: Reaction | None = None
        self._wait, self._due = REPEAT_SECONDS, -math.inf

    def hear(self, frame: Frame) -> None:
        self._noise = max(QUIETEST_DECIBELS, min(self._noise + RISE_DECIBELS, frame.decibels))
        is_loud = frame.decibels > self._noise + LOUD_DECIBELS
        self._recent.append((frame, is_loud and frame.voice < CLEAR_VOICE))
        if not any(is_loud for _, is_loud in self._recent):
            self._wait, self._due = REPEAT_SECONDS, -math.inf

    def detect(self) -> Reaction | None:
        """The reaction that is going on, if it is time to ask Whisper."""
        frames = [frame for frame, _ in self._recent]
        loud = [frame for frame, is_loud in self._recent if is_loud]
        if len(loud) < LOUD_FRAMES or frames[-1].at < self._due:
            return None
        if sum(frame.voice >= CLEAR_VOICE for frame in frames) > MOST_SPEECH_FRAMES:
            return None
        words = self._transcriber.transcribe(samples_of(frames), TAG_LANGUAGE).words
        tags = " ".join(word.text for word in words if word not in without_tags(words)).lower()
        kind = next((k for k, stems in TAG_STEMS.items() if any(s in tags for s in stems)), None)
        self._due = frames[-1].at + (REPEAT_SECONDS if kind else self._wait)
        self._wait = REPEAT_SECONDS if kind else min(2 * self._wait, LONGEST_WAIT_SECONDS)
        if not kind:
            return None
        start, latest = loud[0].at, self._latest
        if latest and latest.kind == kind and start < latest.end + REPEAT_SECONDS:
            start = latest.start
        self._latest = Reaction(kind, start, loud[-1].at + FRAME_SECONDS)
        return self._latest
