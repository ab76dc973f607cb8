"""The events that the pipeline gives out.

Times are seconds on the clock of the sound's source, at the moment of capture: from the start for
a file that is read on its own, and `time.monotonic()` for whatever a party hears.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from voice.reading import Command, Match

MicrophoneState: TypeAlias = Literal[
    "off",
    "listening",
    "no_portaudio",
    "not_found",
    "unplugged",
    "denied",
    "slow",
    "hurried",
    "busy",
    "restarting",
]
"""While "slow", sound waits to be decoded. While "hurried", a smaller model is listening. While
"restarting", the process that listens has crashed or hung, and the next one is not ready yet."""


@dataclass(frozen=True)
class Level:
    """How loud the microphone is, about ten times a second. It does not wait for decoding."""

    at: float
    level: float  # From 0 to 1, ready for a meter.
    speaking: bool  # A voice is heard.


@dataclass(frozen=True, kw_only=True)
class Attributed:
    """Whose words these are, as guessed from the voice. A phone's owner is given apart from it."""

    speaker: str | None = None  # A player's name; None if unsure, or if it was none of them.
    ruled_out: frozenset[str] = frozenset()  # The players who surely did not say it.


@dataclass(frozen=True)
class Preview(Attributed):
    """The words so far of a phrase that is still being spoken. Empty text cancels it."""

    phrase: str  # Unique to the phrase, and shared by all the events about it.
    text: str
    start: float
    end: float
    doubtful: bool = False  # See `Phrase`.


@dataclass(frozen=True)
class Phrase(Attributed):
    """Final text, commands included. It comes after its mentions and before its commands."""

    phrase: str
    text: str
    start: float
    end: float
    narration: str  # See `Reading`.
    doubtful: bool = False  # It may be misheard, cut short or somebody else's: flag no foul by it.
    confidence: float = 1.0  # The recogniser's, from 0 to 1.


@dataclass(frozen=True)
class Recorded:
    """The sound of a narrated phrase. It follows the phrase, if the table is being recorded."""

    phrase: str
    mp3: bytes


@dataclass(frozen=True)
class Mention(Attributed):
    """A phrase touches a card. It is given out once, as early as a preview allows."""

    phrase: str
    match: Match
    at: float


@dataclass(frozen=True)
class Withdrawn:
    """An earlier mention no longer holds, because its words were corrected."""

    phrase: str
    card: str


@dataclass(frozen=True)
class Commanded(Attributed):
    """A phrase held a command."""

    phrase: str
    command: Command
    at: float  # When its words ended,
    start: float | None = None  # and when they began, if that is known.


@dataclass(frozen=True)
class Reaction:
    """The table claps or laughs."""

    kind: Literal["applause", "laughter"]
    start: float
    end: float


@dataclass(frozen=True)
class KnownVoices:
    """The players whose voices can now be recognised."""

    names: frozenset[str]


@dataclass(frozen=True)
class Matched:
    """All the mentions in a typed phrase."""

    phrase: str
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class Microphone:
    """A source of sound started, stopped or failed."""

    state: MicrophoneState
    name: str = ""  # The device or file.


Heard: TypeAlias = (
    Level
    | Preview
    | Phrase
    | Recorded
    | Mention
    | Withdrawn
    | Commanded
    | Reaction
    | KnownVoices
    | Matched
    | Microphone
)
