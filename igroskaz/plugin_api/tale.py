"""The content of a book: the phrases and cards that stayed in the tale, in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from games.game import Json, Seat


@dataclass(frozen=True)
class Phrase:
    key: str  # Of its entry in the chronicle.
    seat: Seat
    text: str  # As the book prints it. Empty if it is left out.
    heard: str  # As it was first written down.
    tidied: str  # What the book prints unless somebody corrects it.
    doubtful: bool = False  # The recogniser was unsure of it, and nobody has checked it.
    talk: bool = False  # Table talk, which is not printed but can be brought back.


@dataclass(frozen=True)
class Card:
    id: str
    title: str
    kind: str
    applause: int


@dataclass(frozen=True)
class Scene:
    """A few phrases, and the cards that were laid with the last of them."""

    phrases: tuple[Phrase, ...]
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Passage:
    """What one teller told before the next took over."""

    seat: Seat
    entrance: str  # How they came to speak: a key under `book.entrances` in the words.
    scenes: tuple[Scene, ...]

    @property
    def phrases(self) -> Iterator[Phrase]:
        return (phrase for scene in self.scenes for phrase in scene.phrases)


@dataclass(frozen=True)
class Tale:
    title: str  # Suggested by the tale itself.
    passages: tuple[Passage, ...] = ()
    phrases: tuple[Phrase, ...] = ()  # All that can be corrected, also those that are not printed.
    ending: str | None = None
    ender: Seat | None = None
    scores: tuple[int, ...] = ()  # By seat, once the game is over.
    winners: tuple[Seat, ...] = ()


class TaleReader(Protocol):
    """Reads the chronicle of one kind of game. It is all public, so no secret can reach a book."""

    def read(self, entries: Sequence[Json], lang: str) -> Tale: ...

    def title(self, entries: Sequence[Json], lang: str) -> str | None:
        """The title that `read` suggests, at little cost. None if nothing was told."""

    def rewritten(self, phrase: Phrase, text: str, heard: str) -> Json:
        """The news that gives a phrase other words."""

    def moved(self, phrase: Phrase, seat: Seat) -> Json:
        """The news that puts a phrase, or table talk, into the tale under this teller."""

    def absorbed(self, phrase: Phrase) -> Json:
        """The news that a phrase has become part of the one before it."""

    def continued(self, phrase: Phrase, text: str, heard: str) -> Json:
        """The news of another phrase, right after this one."""

    def retracts(self, news: Json) -> bool:
        """Whether this news takes its entry out of the tale."""

    def key_of(self, entries: Sequence[Json], heard: str) -> str | None:
        """The key of the phrase with this id of the listener's, if it is part of the tale."""
