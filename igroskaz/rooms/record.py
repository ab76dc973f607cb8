"""Everything about a room that outlives the server. It is stored after each event."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from games.game import Choice, Game, Seat
from igroskaz.plugin_api.plugin import GamePlugin
from igroskaz.plugin_api.registry import PLUGINS

TABLE = 0
"""The table screen's number among the people of a room."""

NOBODY = -1
"""The number of no person. A guest claims it when nobody in the room has their name."""

Phase = Literal["lobby", "playing", "finished"]


@dataclass(frozen=True)
class Person:
    """Someone with a token. Their number stays the same when their seat changes."""

    number: int
    name: str
    local: bool = False  # Plays on the table screen, with no phone.
    muted: bool = False  # Wants no hints. Other people are not shown this.
    away: bool = False
    left: bool = False  # Their seat stays until the game ends.
    waiting: bool = False  # A guest who will take a seat in the next game.
    claims: int | None = None  # A guest who says that they are this person, on another device.
    bot: bool = False
    stand_in: bool = False  # A bot plays for them while they are away.
    lent: bool = False  # They have a phone, but their hand is on the table screen for now.
    far: bool = False  # They play from elsewhere, and hear the others through a call.
    knocks: bool = False  # Of a claim: they only asked to be let in, and may well be new here.
    watches: bool = False  # Of a claim: once let in, they will only watch.
    origin: str = ""  # Of a claim: a digest of the address that it came from.
    # Signed into their token. A room restored from an older copy gives out numbers again.
    salt: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def played_by_bot(self) -> bool:
        return (self.bot or self.stand_in) and not self.left


@dataclass(frozen=True)
class Guide:
    """The lobby's choices, kept during the guided first game and restored after it."""

    cast: tuple[int, ...]  # The people who were brought in for it.
    game: str
    mode: str
    options: Mapping[str, Choice]
    deck: Any


@dataclass(frozen=True)
class Choices:
    """What the host chose for a game, kept while something else decides."""

    game: str
    mode: str
    options: Mapping[str, Choice]
    deck: Any = None


@dataclass(frozen=True)
class Upload:
    """The latest deck that the host brought for a game, kept while another is chosen."""

    game: str
    deck: Any


@dataclass(frozen=True)
class Move:
    """A move that can still be undone."""

    event: int  # Its number in the log.
    type: str
    seat: Seat | None
    at: float


@dataclass(frozen=True)
class Record:
    code: str
    secret: str  # Signs the tokens.
    game: str
    lang: str
    mode: str
    options: Mapping[str, Choice]
    players: tuple[Person, ...] = ()  # By seat.
    guests: tuple[Person, ...] = ()
    next_number: int = TABLE + 1
    locked: bool = False
    paused: bool = False
    recording: bool = False  # The tellers' voices go into the book.
    children: bool = False  # The switch for small children.
    games_begun: int = 0
    deck: Any = None  # The host's own, of the game's `deck_type`; None is the built-in one.
    play: Any = None  # The game's state; None in the lobby.
    now: float = 0.0  # Game time of the last event.
    guide: Guide | None = None
    last_move: Move | None = None
    last_spoken: Move | None = None
    versions: Mapping[int, int] = field(default_factory=dict)  # By person: events they may know of.
    taps: Mapping[int, int] = field(default_factory=dict)  # By person: actions they have posted.
    recognises_voices: bool = True  # The host lets the machine tell the players apart by voice.
    made_by_table: bool = False  # Not through the plain API; its games start with `lobby_options`.
    first: int | None = None  # The person who begins; None draws lots.
    other_games: tuple[Choices, ...] = ()
    before_children: Choices | None = None  # What the switch for small children overrides.
    uploads: tuple[Upload, ...] = ()
    spoken_break: bool = False  # The break was asked for aloud, so a spoken word can end it.
    moved_to: str | None = None  # The code of the room that the table screen left this one for.
    invitation: str | None = None  # The secret in the link for far friends, while there is one.
    filter_choice: bool | None = None  # None leaves the family filter to the children's switch.

    @property
    def far(self) -> bool:
        """Whether a newcomer needs the invitation, or the table's word."""
        return self.invitation is not None

    @property
    def family_filter(self) -> bool:
        return self.children if self.filter_choice is None else self.filter_choice

    @property
    def plugin(self) -> GamePlugin:
        return PLUGINS[self.game]

    @property
    def rules(self) -> Game[Any, Any]:
        return self.plugin.rules

    @property
    def on_paper(self) -> bool:
        """The players hold printed cards."""
        return self.plugin.on_paper(self.options)

    @property
    def phase(self) -> Phase:
        if self.play is None:
            return "lobby"
        return "playing" if self.rules.outcome(self.play) is None else "finished"

    @property
    def people(self) -> tuple[Person, ...]:
        """Everyone who is still here."""
        return tuple(person for person in (*self.players, *self.guests) if not person.left)

    def person(self, number: int) -> Person | None:
        return next((person for person in self.people if person.number == number), None)

    def is_claiming(self, number: int) -> bool:
        """Whether this person still waits for the table to agree that they are who they say."""
        return any(guest.number == number and guest.claims is not None for guest in self.guests)

    def seat(self, number: int) -> Seat | None:
        return next((seat for seat, p in enumerate(self.players) if p.number == number), None)

    def with_player(self, seat: Seat, player: Person) -> "Record":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def without(self, number: int) -> "Record":
        """With a guest or a player in the lobby gone. Later seats move up."""
        return replace(
            self,
            players=tuple(person for person in self.players if person.number != number),
            guests=tuple(person for person in self.guests if person.number != number),
        )
