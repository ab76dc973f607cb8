"""The one interface that every game stands behind.

A game is a set of pure functions over a frozen state. Time and chance arrive as data in its
actions, so the same setup and actions always give the same game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

Seat: TypeAlias = int
"""A player's number, counted from 0. It never changes during a game and is never reused."""

Json: TypeAlias = dict[str, Any]
Choice: TypeAlias = str | int | bool

State = TypeVar("State")
Deck = TypeVar("Deck")


class IllegalMove(Exception):
    """A move that the rules refuse. It has changed nothing, and it tells no secret."""

    def __init__(self, code: str, **details: Choice) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


@dataclass(frozen=True)
class Setting:
    """Something that the host may choose before a game."""

    name: str
    default: Choice
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Setup:
    """Everything but the deck that decides how a game begins."""

    players: int
    seed: int = 0
    mode: str | None = None  # None is the game's first mode.
    options: Mapping[str, Choice] = field(default_factory=dict)  # By the names of its settings.
    first: Seat | None = None  # Who begins; None draws lots.


@dataclass(frozen=True)
class Action:
    """One thing that happened: a player's move, the table's, or a fact that the room reports.

    Every game takes these facts, with `seat` None: `tick` (time has passed), `join` (a newcomer
    takes the next seat), and `away`, `back`, `leave` and `rejoin` (each about `args["player"]`).
    """

    type: str
    seat: Seat | None = None  # Who acts; None is the table.
    args: Mapping[str, Any] = field(default_factory=dict)  # Plain JSON values.
    at: float = 0.0  # Game time in seconds: 0 at the start, and still while the game rests.
    chance: int = 0  # Seeds whatever this action shuffles or rolls.


@dataclass(frozen=True)
class Offer:
    """A legal move, as a screen draws it and posts it back."""

    type: str
    args: Mapping[str, Any] = field(default_factory=dict)  # Never named "id" or "type".
    # Names the card, vote or round that this is about, so a late tap cannot land on the next.
    # It depends on nothing that the seat may not see.
    moment: str = ""
    # What the player fills in, with its empty value, as in {"text": ""}. It joins `args`.
    blanks: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    scores: tuple[int, ...]  # By seat.
    winners: tuple[Seat, ...]
    rounds: int


class Game(Protocol[State, Deck]):
    """The rules of one game. `State` and `Deck` are frozen dataclasses that turn into JSON."""

    name: str
    modes: tuple[str, ...]  # The default comes first.
    settings: tuple[Setting, ...]
    state_type: type[State]
    deck_type: type[Deck]

    def players(self, mode: str) -> range:
        """How many may play."""

    def deck(self, lang: str) -> Deck:
        """The built-in deck."""

    def start(self, setup: Setup, deck: Deck) -> State:
        """Deal a new game, or raise IllegalMove."""

    def actions(self, state: State, seat: Seat | None) -> Sequence[Offer]:
        """What a seat, or the table, may do now."""

    def apply(self, state: State, action: Action) -> State:
        """The state after an action, or raise IllegalMove. Deadlines before it pass first."""

    def view(self, state: State, seat: Seat | None) -> Json:
        """What a seat, or the table, may see. A seat's view has `hand`."""

    def news(self, state: State) -> Sequence[Json]:
        """What the last action added to the public chronicle, which the state does not keep.

        Each entry has a `key` and a `type`. One with a known key updates that entry's fields.
        """

    def deadline(self, state: State) -> float | None:
        """The game time at which a `tick` will next change something."""

    def outcome(self, state: State) -> Outcome | None:
        """The result, once the game is over."""

    def rewind(self, earlier: State, present: State, undo: Action) -> State:
        """Go back to an earlier state fairly, or raise IllegalMove if too much was revealed.

        Cards drawn since are shuffled back, clocks restart at `undo.at`, and no `moment` or
        chronicle key that was used since is used again. The facts reported since stay true, and
        the state's news corrects the chronicle.
        """

    def random_action(self, state: State, now: float, dice: Random) -> Action:
        """A legal action at `now` or later, weighted so that games end as real ones do."""

    def check(self, state: State) -> None:
        """Raise AssertionError if an invariant is broken."""


def chosen(settings: Sequence[Setting], options: Mapping[str, Choice]) -> dict[str, Choice]:
    """Every setting's value: the host's choice where there is one, and else the default."""
    known = {setting.name: setting for setting in settings}
    for name, value in options.items():
        if name not in known:
            raise IllegalMove("unknown_option", option=name)
        choices = known[name].choices
        # True equals 1 in Python, but not on a settings screen.
        if not any(value == choice and type(value) is type(choice) for choice in choices):
            raise IllegalMove("bad_option", option=name, choices=", ".join(map(str, choices)))
    return {name: options.get(name, setting.default) for name, setting in known.items()}
