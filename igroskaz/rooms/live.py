"""What is true of a room only right now, and is never stored."""

import itertools
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from games.game import Json
from voice.events import MicrophoneState

NOTICE_SECONDS = 6.0
NOTICES_AT_ONCE = 4
# A screen with no socket counts as present once it has kept asking for its view for the first of
# these times, and until it has not asked for the second.
POLLING_SECONDS = 2.0
SILENT_SECONDS = 8.0

Listening: TypeAlias = MicrophoneState | Literal["phone", "crowded"]
"""Also "phone": the storyteller's phone is the microphone; and "crowded": the speech worker is
busy with other rooms."""

_notice_ids = itertools.count(1)


@dataclass(frozen=True)
class Notice:
    code: str
    values: dict[str, object]
    until: float  # On the wall clock, so that it also fades during a break.
    id: int = field(default_factory=lambda: next(_notice_ids))


@dataclass
class Live:
    preview: str = ""  # The words so far of the phrase being spoken.
    source: str = "none"  # "none", "browser", "default", "file" or a device's name.
    declined: bool = False  # The host chose no microphone.
    laptop_taken: bool = False  # Another room has the laptop's microphone.
    microphone: Listening = "off"
    microphones_of: dict[int, Listening] = field(default_factory=dict)  # By person.
    microphones: tuple[str, ...] = ()  # The laptop's devices.
    voices: Json = field(default_factory=dict)  # Whose voices are known, and who is speaking.
    ready: bool = False  # The models are loaded.
    problem: str | None = None  # Why they are not.
    download: tuple[int, int] | None = None  # Of the models, in bytes: done, and in all.
    join_url: str = ""
    other_urls: tuple[str, ...] = ()  # On the laptop's other networks.
    closed: bool = False  # The room was closed for being idle, or deleted.
    online: Counter[int] = field(default_factory=Counter)  # By person: sockets, and 1 if polling.
    polls: dict[int, tuple[float, float]] = field(default_factory=dict)  # The first and the latest.
    polling: set[int] = field(default_factory=set)
    notices: deque[Notice] = field(default_factory=lambda: deque(maxlen=NOTICES_AT_ONCE))

    @property
    def sockets(self) -> Counter[int]:
        return self.online - Counter(self.polling)

    def note_poll(self, number: int, wall: float) -> bool:
        """Whether this person has just begun to count as present."""
        first, _ = self.polls.get(number, (wall, wall))
        self.polls[number] = (first, wall)
        if number in self.polling or wall - first < POLLING_SECONDS:
            return False
        self.polling.add(number)
        self.online[number] += 1
        return True

    def forget_old_polls(self, wall: float) -> bool:
        """Whether anyone has stopped counting as present."""
        self.polls = {
            n: times for n, times in self.polls.items() if wall - times[1] < SILENT_SECONDS
        }
        stopped = self.polling - self.polls.keys()
        self.polling -= stopped
        self.online.subtract(stopped)
        return bool(stopped)
