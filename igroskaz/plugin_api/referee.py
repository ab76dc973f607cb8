"""What a room and its referee ask of each other."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from games.game import Choice, Json, Offer, Seat, Setting
from voice.events import Heard
from voice.table import CardText, Table


@dataclass(frozen=True)
class Prompt:
    """A private hint on one phone. It is never stored."""

    kind: str
    until: float  # Game time.
    offer: Offer | None = None  # The move that it suggests.
    card: str | None = None  # Its title.
    card_id: str | None = None
    words: str = ""  # What was heard.


class RefereeContext(Protocol):
    """The room, as its referee sees it."""

    @property
    def options(self) -> Mapping[str, Choice]: ...

    @property
    def table(self) -> Table:
        """The language, the names and the cards that are listened for."""

    @property
    def deck(self) -> Any: ...

    def now(self) -> float: ...

    def view(self, seat: Seat | None) -> Json:
        """The game's view."""

    def chronicle(self) -> list[Json]: ...

    def note(self, entry: Json) -> None:
        """Add a public entry of the referee's own to the chronicle."""

    def game_time(self, captured: float) -> float:
        """When a sound was captured, on the game's clock."""

    def seat_of(self, name: str | None) -> Seat | None: ...

    def name_of(self, seat: Seat) -> str: ...

    def is_bot(self, seat: Seat) -> bool: ...

    def is_muted(self, seat: Seat) -> bool:
        """Whether this player wants no hints."""

    def offered(self, seat: Seat | None, type: str, **args: object) -> Offer | None:
        """The first legal move of this type that has these arguments."""

    def move(self, seat: Seat | None, type: str, args: Mapping[str, Any], *, spoken: bool) -> int:
        """Make a player's move, and give its event's number. Raises Refusal if it is illegal."""

    def report(self, type: str, **args: object) -> bool:
        """Tell the game a fact, and say whether it took it."""

    def take_back(self, event: int) -> None:
        """Undo a spoken move that its player disowns, and make the later moves again.

        The game's `rewind` gets `{"disowned": True}`. Raises Refusal if it cannot be undone.
        """

    def take_break(self) -> None:
        """Pause the room. It listens for nothing but the command `resume`, which ends the break."""

    def match(self, phrase: str, text: str) -> None:
        """Ask for the mentions in typed text. A `Matched` event answers."""

    def teach_voice(self, phrase: str, seat: Seat) -> None:
        """A recent phrase was this player's, so the machine may learn their voice from it."""

    def unteach_voice(self, phrase: str, seat: Seat) -> None:
        """A recent phrase was not this player's."""

    def notify(self, code: str, **values: object) -> None:
        """Show everyone a short message from `notices` in the language files."""


class Referee:
    """A referee that hears nothing and lets every tap through. One serves one game."""

    settings: ClassVar[tuple[Setting, ...]] = ()
    # Moves that are made in the open and that only one player can win.
    races: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, room: RefereeContext) -> None:
        self.room = room

    @classmethod
    def cards(cls, deck: Any) -> tuple[CardText, ...]:
        """What to listen for."""
        return ()

    @classmethod
    def extra_cards(cls, deck: Any, views: Iterable[Json]) -> tuple[CardText, ...]:
        """What else to listen for, by the seats' views. It must not show whose each card is."""
        return ()

    def titles(self) -> Sequence[Json]:
        """The cards that complete what a player types."""
        return ()

    def is_dictating(self, seat: Seat) -> bool:
        """Whether this player's phone is to listen for a secret."""
        return False

    def take_private(self, event: Heard, speaker: Seat | None) -> bool:
        """Take what was heard in secret, if it was. Then it goes nowhere else."""
        return False

    def offers(self, seat: Seat | None) -> Sequence[Offer]:
        """Moves beyond the game's own, which `take` turns into the game's."""
        return ()

    def take(self, seat: Seat | None, type: str, args: Json) -> None:
        """A player, or the table, pressed a button that was on offer."""
        self.room.move(seat, type, args, spoken=False)

    def hear(self, event: Heard, speaker: Seat | None) -> None:
        """Something was heard: from a seat's own phone, or from nobody knows whom."""

    def hearing(self, on: bool) -> None:
        """Listening started or stopped."""

    def changed(self, news: Sequence[Json]) -> None:
        """The game moved on."""

    def floor(self) -> Seat | None:
        """Who is expected to do most of the talking now."""
        return None

    def public_view(self) -> Json:
        """What every screen is sent as `live.referee`. It is never stored."""
        return {}

    def prompts(self, seat: Seat) -> Sequence[Prompt]:
        """The hints that are live for a seat."""
        return ()
