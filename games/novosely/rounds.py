"""Rolling the dice, and ending a round and the game."""

from dataclasses import asdict, replace
from itertools import combinations
from random import Random

from games.game import IllegalMove, Outcome, Seat
from games.novosely.houses import DICE
from games.novosely.state import Round, Village
from games.novosely.timing import PATIENCE_SECONDS, TUMBLE_SECONDS


def dice_choices(village: Village) -> list[tuple[str, ...]]:
    """The sets of dice that the roller chooses among."""
    return list(combinations(DICE, village.dice))


def roll(village: Village, seat: Seat | None, dice: tuple[str, ...], chance: Random) -> Village:
    """The table may roll for whoever's turn it is."""
    if village.round.phase != "ready":
        raise IllegalMove("already_rolled")
    if seat not in (None, village.round.roller):
        raise IllegalMove("not_roller")
    if sorted(dice) not in map(sorted, dice_choices(village)):
        raise IllegalMove("bad_dice", count=village.dice)
    while True:
        village = village.with_round(faces={die: chance.choice(DICE[die]) for die in dice})
        if village.targets:  # With one die there may be none, and it is rolled again.
            break
    return village.with_round(
        phase="tumbling",
        shown_at=village.now + TUMBLE_SECONDS,
        held_before=tuple(player.houses for player in village.players),
    )


def may_move_on(village: Village, seat: Seat | None) -> bool:
    race = village.round
    if race.phase != "racing":
        return False
    if village.dice == 1 and seat == race.roller:
        return True
    return village.now >= race.shown_at + PATIENCE_SECONDS and not race.covers


def next_roller(village: Village, after: Seat) -> Seat:
    """The next player clockwise who is here. With everyone away, simply the next."""
    place = village.order.index(after) + 1
    others = village.order[place:] + village.order[:place]
    return next((seat for seat in others if not village.players[seat].away), others[0])


def end_round(village: Village) -> Village:
    ended = replace(village.round, phase="over", covers=(), naming=None)
    entry = {
        "key": f"round-{ended.number}",
        "type": "round",
        "dice": dict(ended.faces),
        "verdicts": [asdict(verdict) for verdict in ended.verdicts],
    }
    village = replace(village, round=ended, news=(*village.news, entry))
    if any(len(player.houses) >= village.goal for player in village.players):
        return end_game(village)
    following = Round(ended.number + 1, next_roller(village, ended.roller), village.now)
    return replace(village, round=following, previous=ended)


def end_game(village: Village) -> Village:
    scores = tuple(len(player.houses) for player in village.players)
    # Only a newcomer, by lowering the goal, can leave anybody beyond it.
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores) > 0)
    village = village.with_round(phase="over", covers=(), naming=None)
    return replace(village, outcome=Outcome(scores, winners, village.round.number))
