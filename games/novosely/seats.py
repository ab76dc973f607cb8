"""Laying out a game, and players who join, go away and leave."""

from dataclasses import replace
from random import Random

from games.game import IllegalMove, Seat, Setup, chosen
from games.novosely.houses import RESCUE, RESCUE_PLACE, Deck
from games.novosely.rounds import end_game, next_roller
from games.novosely.state import Player, Round, Village
from games.novosely.timing import MOST_DELAY_SECONDS

MODES = ("3", "2", "1")
PLAYERS = range(2, 9)
ANIMALS = ("fox", "hare", "frog", "owl", "bear", "cat", "pig", "chick")


def goal(players: int) -> int:
    return 5 if players <= 2 else 4 if players <= 4 else 3


def lay_out(setup: Setup, deck: Deck) -> Village:
    if setup.mode not in (None, *MODES):
        raise IllegalMove("unknown_mode", modes=", ".join(MODES))
    if setup.players not in PLAYERS:
        raise IllegalMove("bad_player_count", min=PLAYERS[0], max=PLAYERS[-1])
    if setup.first is not None and setup.first not in range(setup.players):
        raise IllegalMove("no_such_player")
    chosen((), setup.options)
    chance = Random(setup.seed)
    grid = chance.sample(deck.houses, len(deck.houses))
    grid.insert(RESCUE_PLACE, RESCUE)
    first = chance.randrange(setup.players) if setup.first is None else setup.first
    return Village(
        dice=int(setup.mode or MODES[0]),
        grid=tuple(grid),
        players=tuple(map(Player, ANIMALS[: setup.players])),
        order=tuple(range(setup.players)),
        goal=goal(setup.players),
        round=Round(1, first, began_at=0.0),
    )


def join(village: Village) -> Village:
    """A newcomer races at once and rolls last. The goal is that of the larger table."""
    return _sit(village, len(village.players))


def rejoin(village: Village, seat: Seat) -> Village:
    """Someone who left starts afresh, as a newcomer does."""
    return village if _is_seated(village, seat) else _sit(village, seat)


def _sit(village: Village, seat: Seat) -> Village:
    if len(village.order) >= PLAYERS[-1]:
        raise IllegalMove("table_full", max=PLAYERS[-1])
    taken = {village.players[other].animal for other in village.order}
    newcomer = Player(next(animal for animal in ANIMALS if animal not in taken))
    order = (*village.order, seat)
    return replace(
        village,
        players=(*village.players[:seat], newcomer, *village.players[seat + 1 :]),
        order=order,
        goal=min(village.goal, goal(len(order))),
    )


def set_away(village: Village, seat: Seat, away: bool) -> Village:
    return village.with_player(seat, away=away) if _is_seated(village, seat) else village


def leave(village: Village, seat: Seat) -> Village:
    """Their houses return to their places."""
    if not _is_seated(village, seat):
        return village
    village = village.with_player(seat, houses=(), away=True)
    order = tuple(other for other in village.order if other != seat)
    if order and seat == village.round.roller:
        # After the roll the previous player counts as the roller, so the next keeps their turn.
        before = village.order[village.order.index(seat) - 1]
        rolled = village.round.phase != "ready"
        village = village.with_round(roller=before if rolled else _after(village, seat))
    village = replace(village, order=order)
    return village if order else end_game(village)


def reorder(village: Village, order: tuple[Seat, ...]) -> Village:
    seated = tuple(seat for seat in order if _is_seated(village, seat))
    if sorted(seated) != sorted(village.order):
        raise IllegalMove("bad_order")
    return replace(village, order=seated)


def handicap(village: Village, seat: Seat, seconds: int) -> Village:
    if not 0 <= seconds <= MOST_DELAY_SECONDS:
        raise IllegalMove("bad_delay", most=MOST_DELAY_SECONDS)
    return village.with_player(seat, delay=seconds)


def skip_absent_roller(village: Village) -> Village:
    """The dice never wait for somebody who is away."""
    roller = village.round.roller
    if village.round.phase != "ready" or roller in village.present or not village.present:
        return village
    return village.with_round(roller=next_roller(village, roller))


def _after(village: Village, seat: Seat) -> Seat:
    return village.order[(village.order.index(seat) + 1) % len(village.order)]


def _is_seated(village: Village, seat: Seat) -> bool:
    if seat not in range(len(village.players)):
        raise IllegalMove("no_such_player")
    return seat in village.order
