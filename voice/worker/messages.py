"""What passes between the server and the process that listens."""

from dataclasses import dataclass
from typing import TypeAlias

from voice.events import Heard
from voice.sound.sources import Source
from voice.table import Table

HEARTBEAT_SECONDS = 1.0


@dataclass(frozen=True)
class SetTable:
    channel: str
    table: Table


@dataclass(frozen=True)
class Listen:
    channel: str
    source: Source | None  # None stops listening.


@dataclass(frozen=True)
class Feed:
    channel: str
    pcm: bytes


@dataclass(frozen=True)
class MatchTyped:
    channel: str
    phrase: str
    text: str


@dataclass(frozen=True)
class SetVoices:
    channel: str
    # The channel of the table's microphone, whose voice prints the room's phones share. None turns
    # them off.
    room: str | None
    players: tuple[str, ...]  # Those who have a voice, so no bots.
    floor: str | None  # The one who is expected to be talking,
    since: float  # from this time on.


@dataclass(frozen=True)
class TeachVoice:
    channel: str  # Any of the room's.
    phrase: str
    player: str
    spoke: bool  # Whether the phrase was theirs.


@dataclass(frozen=True)
class IgnoreSound:
    channel: str
    until: float


@dataclass(frozen=True)
class Forget:
    channel: str


@dataclass(frozen=True)
class Loaded:
    """The worker has finished loading its models."""

    problem: str | None  # Why it could not, in one line.


@dataclass(frozen=True)
class Heartbeat:
    """The worker has not hung."""


@dataclass(frozen=True)
class Crashed:
    """The worker is about to exit."""

    cause: str


@dataclass(frozen=True)
class ModelChanged:
    """The worker has changed its speech model, to suit the speed of the machine."""

    lighter: bool


Request: TypeAlias = (
    SetTable | Listen | Feed | MatchTyped | SetVoices | TeachVoice | IgnoreSound | Forget
)
# An event comes with its channel.
Report: TypeAlias = Loaded | Heartbeat | Crashed | ModelChanged | tuple[str, Heard]
