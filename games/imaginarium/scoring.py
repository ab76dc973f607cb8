"""The points of one round. These functions need no game: a scorekeeper can call them too."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.game import Seat

Reason: TypeAlias = Literal[
    "led",  # Some found the leader's card, and some did not.
    "too_easy",  # Everyone found it.
    "too_hard",  # Nobody did.
    "found",
    "votes",  # For the player's own card.
    "leader_failed",  # Dixit's two points.
    "unseen",  # A vote for an unseen player's card, which costs the whole round.
    "caught_up",  # A right guess by a child who was last.
    "child_missed",
    "spotted",  # The mammoth's card was found.
    "hid",  # It was missed.
]
Votes: TypeAlias = Mapping[Seat, Seat | None]
"""Whose card each voter chose. None is a card from the deck."""

FIND_POINTS = 3
DIXIT_CONSOLATION = 2
CLOUDS_BACK = {"too_easy": -3, "too_hard": -2}
LAST_CHILD_POINTS = 3
MAMMOTH_POINTS = (3, 1, 0)  # By how many players found its card.


@dataclass(frozen=True)
class Gain:
    reason: Reason
    points: int


Gains: TypeAlias = tuple[Gain, ...]


def total(gains: Gains) -> int:
    return sum(gain.points for gain in gains)


def score(players: int, leader: Seat, votes: Votes, scoring: str = "classic") -> tuple[Gains, ...]:
    """Each seat's gains with three to seven players, by "classic", "clouds" or "dixit" scoring."""
    received = Counter(votes.values())
    finders = received[leader]
    failure: Reason | None = None
    if finders in (0, len(votes)):
        failure = "too_easy" if finders else "too_hard"

    def for_votes(seat: Seat) -> Gains:
        return (Gain("votes", received[seat]),) if received[seat] else ()

    def gains(seat: Seat) -> Gains:
        if seat == leader and failure:
            return (Gain(failure, CLOUDS_BACK[failure] if scoring == "clouds" else 0),)
        if seat == leader:
            return (Gain("led", FIND_POINTS), *(() if scoring == "dixit" else for_votes(seat)))
        if seat not in votes:
            return for_votes(seat)
        if votes[seat] is None:
            return (Gain("unseen", 0),)
        if failure and scoring == "dixit":
            return (Gain("leader_failed", DIXIT_CONSOLATION), *for_votes(seat))
        if votes[seat] == leader:
            return (Gain("found", FIND_POINTS), *for_votes(seat))
        return for_votes(seat)

    return tuple(gains(seat) for seat in range(players))


def score_mammoth(votes: Votes) -> tuple[Gains, Gains]:
    """The gains of the two players' elephant, and of the mammoth, whose card is from the deck."""
    finders = sum(owner is None for owner in votes.values())
    players = (Gain("spotted", finders),) if finders else ()
    mammoth = (Gain("hid", MAMMOTH_POINTS[finders]),) if MAMMOTH_POINTS[finders] else ()
    return players, mammoth


def score_children(
    players: int, adult: Seat, votes: Votes, steps: Mapping[Seat, int]
) -> tuple[Gains, ...]:
    """Each seat's gains. `steps` says where every elephant stood before the round."""

    def gains(seat: Seat) -> Gains:
        if seat == adult:
            missed = players == 2 and adult not in votes.values()
            return (Gain("child_missed", 1),) if missed else ()
        if votes.get(seat) != adult:
            return ()
        if seat in steps and _is_last(steps[seat], steps.values()):
            return (Gain("caught_up", LAST_CHILD_POINTS),)
        return (Gain("found", 1),)

    return tuple(gains(seat) for seat in range(players))


def _is_last(own: int, everyone: Collection[int]) -> bool:
    return own == min(everyone) < max(everyone)
