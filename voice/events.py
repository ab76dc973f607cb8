"""What listening is told about a table, and the plain events that it gives out.

Times are seconds on the clock of the sound's source, at the moment of capture: from the start for
a file that is read on its own, and `time.monotonic()` for whatever a party hears.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

CommandName: TypeAlias = Literal[
    "interrupt",
    "challenge",
    "applaud",
    "claim_applause",
    "lay",
    "ending",
    "pass",
    "object",
    "vote",
    "undo",
]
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
]
"""While "slow", sound waits to be decoded. While "hurried", a smaller model is listening."""


@dataclass(frozen=True)
class CardText:
    """A card as the matcher knows it."""

    title: str
    words: tuple[str, ...] = ()  # More words that mention it, from the deck's author.


@dataclass(frozen=True)
class Table:
    """Who is playing, and what to listen for."""

    lang: str
    players: tuple[str, ...] = ()
    cards: tuple[CardText, ...] = ()  # The whole deck: listening never learns who holds what.
    recording: bool = False  # Only then does any sound leave the worker.


@dataclass(frozen=True)
class Match:
    """Words that touch a card."""

    card: str  # Its title.
    words: str  # As they stand in the text.
    score: float  # From 0 to 1; see `voice.matching.thresholds`.


@dataclass(frozen=True)
class Command:
    """Something that a player asked of the game."""

    command: CommandName
    player: str | None = None  # As the table spells the name.
    amount: int | None = None  # Of applause: 0, 1 or 2.
    card: str | None = None  # Its title.
    choice: str | None = None  # Of a vote: "yes", "no", or the name of the player voted for.


@dataclass(frozen=True)
class Reading:
    """One phrase, split into what was asked and what was told."""

    commands: tuple[Command, ...]  # "Lena two, Petya one" holds two.
    narration: str  # The rest; empty for a bare command, a sound tag or a short exclamation.


@dataclass(frozen=True)
class Level:
    """How loud the microphone is, about ten times a second. It does not wait for decoding."""

    at: float
    level: float  # From 0 to 1, ready for a meter.
    speaking: bool  # A voice is heard.


@dataclass(frozen=True)
class Preview:
    """The words so far of a phrase that is still being spoken. Empty text takes it back."""

    phrase: str  # Unique to the phrase, and shared by all the events about it.
    text: str
    start: float
    end: float
    doubtful: bool = False  # See `Phrase`.


@dataclass(frozen=True)
class Phrase:
    """Final text, commands included. It comes after its mentions and before its commands."""

    phrase: str
    text: str
    start: float
    end: float
    narration: str  # See `Reading`.
    doubtful: bool = False  # It may be misheard, cut short or somebody else's: never accuse by it.


@dataclass(frozen=True)
class Recorded:
    """The sound of a narrated phrase. It follows the phrase, if the table is being recorded."""

    phrase: str
    mp3: bytes


@dataclass(frozen=True)
class Mention:
    """A phrase touches a card. It is given out once, as early as a preview allows."""

    phrase: str
    match: Match
    at: float


@dataclass(frozen=True)
class Withdrawn:
    """A corrected preview takes its mention back."""

    phrase: str
    card: str


@dataclass(frozen=True)
class Commanded:
    """A phrase held a command."""

    phrase: str
    command: Command
    at: float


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
    Level | Preview | Phrase | Recorded | Mention | Withdrawn | Commanded | Matched | Microphone
)
