"""The state of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from games.game import Json, Outcome, Seat
from games.novosely.houses import RESCUE, matching

Phase: TypeAlias = Literal["ready", "tumbling", "racing", "naming", "over"]
Result: TypeAlias = Literal["took", "stole", "defended", "mistake", "late"]
Cause: TypeAlias = Literal[
    "wrong_house",
    "no_owner",  # "?" was covered while a matching house lay on the table.
    "wrong_name",
    "no_name",  # No owner was named in time.
]


@dataclass(frozen=True)
class Player:
    animal: str
    houses: tuple[str, ...] = ()  # In the order of winning.
    delay: int = 0  # Their handicap, in seconds.
    away: bool = False


@dataclass(frozen=True)
class Cover:
    """A hand on a card, not judged yet."""

    seat: Seat
    card: str
    right: bool  # As the table stood when it was made.
    reaction: float  # Seconds from seeing the dice, with the handicap.
    lands_at: float  # When it reached the server, plus the handicap.


@dataclass(frozen=True)
class Verdict:
    """What came of a cover."""

    seat: Seat
    card: str
    result: Result
    reaction: float
    house: str | None = None  # The one that was won, kept or given back.
    other: Seat | None = None  # Whose it was, who was named wrongly, or who was quicker.
    cause: Cause | None = None  # Of a mistake.


@dataclass(frozen=True)
class Naming:
    """Whoever covered "?" first is to name the owner."""

    cover: Cover
    until: float
    spoke: bool = False  # A voice was heard in time, and its words may still be on their way.


@dataclass(frozen=True)
class Round:
    number: int
    roller: Seat
    began_at: float
    phase: Phase = "ready"
    faces: Mapping[str, str] = field(default_factory=dict)  # By die. Secret while they tumble.
    shown_at: float = 0.0
    held_before: tuple[tuple[str, ...], ...] = ()  # Each seat's houses at the roll.
    lags: Mapping[Seat, float] = field(default_factory=dict)  # Round trips, in seconds.
    covers: tuple[Cover, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    naming: Naming | None = None


@dataclass(frozen=True)
class Village:
    dice: int  # How many are rolled: the variant.
    grid: tuple[str, ...]  # The cards as first laid out, row by row, won ones included.
    players: tuple[Player, ...]  # By seat, with those who left.
    order: tuple[Seat, ...]  # Clockwise, without those who left.
    goal: int
    round: Round
    previous: Round | None = None
    now: float = 0.0
    outcome: Outcome | None = None
    news: tuple[Json, ...] = ()

    @property
    def owners(self) -> dict[str, Seat]:
        return {house: seat for seat, p in enumerate(self.players) for house in p.houses}

    @property
    def coverable(self) -> list[str]:
        """The cards that lie on the table and are in play."""
        owners = self.owners
        return [c for c in self.grid if c not in owners and (c != RESCUE or self.dice > 1)]

    @property
    def targets(self) -> list[str]:
        """The cards that it is right to cover."""
        owners = self.owners
        free = [house for house in matching(self.round.faces) if house not in owners]
        return free if free or self.dice == 1 else [RESCUE]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.order if not self.players[seat].away]

    @property
    def racers(self) -> list[Seat]:
        """Who is still in this round. A player who was beaten to a house may try again."""
        done = {verdict.seat for verdict in self.round.verdicts if verdict.result != "late"}
        return [seat for seat in self.present if seat not in done]

    @property
    def seekers(self) -> list[Seat]:
        """The racers who are not covering a card."""
        busy = {cover.seat for cover in self.round.covers}
        return [seat for seat in self.racers if seat not in busy]

    def matches_of(self, seat: Seat) -> list[str]:
        described = matching(self.round.faces)
        return [house for house in self.players[seat].houses if house in described]

    def with_round(self, **changes: Any) -> "Village":
        return replace(self, round=replace(self.round, **changes))

    def with_player(self, seat: Seat, **changes: Any) -> "Village":
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))
