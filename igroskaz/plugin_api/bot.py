"""The interface of a bot: it turns one seat's view into the moves that it plans to make."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Protocol

from games.game import Json, Setting


@dataclass(frozen=True)
class PlannedMove:
    """A move that is posted once, after a delay, if the bot still plans it by then."""

    occasion: str  # Identifies the move between plans. The delay counts from the first.
    seconds: float
    ticket: Json  # From the view's actions, with its blanks filled in.
    by: float | None = None  # A deadline in game time, which can cut the delay short.


class Bot:
    """A bot keeps no state, so it can take any seat at any moment. This base makes no moves."""

    settings: ClassVar[tuple[Setting, ...]] = ()

    def __init__(self, deck: Any, seed: str, earlier: Sequence[Json] = ()) -> None:
        """It is given only what anyone may know."""
        self.deck = deck  # All of it, in its printed order.
        self.earlier = earlier  # The chronicles of the room's last games of this kind.
        self._seed = seed

    @classmethod
    def prepare(cls, deck: Any, lang: str) -> None:
        """Fill whatever caches are slow to fill. It runs in a thread, so the room need not wait."""

    def plan(self, view: Json) -> Iterable[PlannedMove]:
        """Runs in a thread. `view` is the seat's own, but its `tale` is the whole chronicle."""
        return ()

    def rng(self, occasion: str) -> Random:
        """Random numbers that are the same each time the bot plans for this occasion."""
        return Random(f"{self._seed} {occasion}")


class Lesson(Protocol):
    """A short arranged game, in which the first seat is a newcomer's and the others are bots'."""

    options: Json
    bots: int
    tutor: type[Bot]

    def arrange(self, play: Any) -> Any:
        """A game just dealt, with the cards that the lesson needs."""

    def step(self, play: Any, lang: str) -> Json:
        """What the newcomer is to do next. Every screen is shown it."""


def tickets(view: Json, type: str, **args: object) -> Iterator[Json]:
    return (a for a in view["actions"] if a["type"] == type and args.items() <= a.items())


def ticket(view: Json, type: str, **args: object) -> Json | None:
    return next(tickets(view, type, **args), None)
