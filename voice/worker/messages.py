"""What passes between the server and the process that listens."""

from dataclasses import dataclass
from typing import TypeAlias

from voice.events import Heard, Table
from voice.sound.sources import Source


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
class Forget:
    channel: str


@dataclass(frozen=True)
class Loaded:
    """The worker has finished loading its models."""

    problem: str | None  # Why it could not, in one line.


@dataclass(frozen=True)
class ModelChanged:
    """The worker has changed its speech model, to suit the speed of the machine."""

    lighter: bool


Request: TypeAlias = SetTable | Listen | Feed | MatchTyped | Forget
Report: TypeAlias = Loaded | ModelChanged | tuple[str, Heard]  # An event comes with its channel.
