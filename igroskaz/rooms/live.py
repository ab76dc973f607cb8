"""What is true of a room only right now, and is never stored."""

import itertools
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from games.game import Json
from voice.events import MicrophoneState

NOTICE_SECONDS = 6.0
NOTICES_AT_ONCE = 4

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
    join_url: str = ""
    closed: bool = False  # The room was closed for being idle, or deleted.
    online: Counter[int] = field(default_factory=Counter)  # Open sockets, by person.
    notices: deque[Notice] = field(default_factory=lambda: deque(maxlen=NOTICES_AT_ONCE))
