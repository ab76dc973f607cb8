"""What is true of every state."""

from games.novosely import clocks, rounds
from games.novosely.houses import DICE, FEATURES, RESCUE, RESCUE_PLACE, matching
from games.novosely.state import Village


def check(village: Village) -> None:
    current = village.round
    held = [house for player in village.players for house in player.houses]
    lying = [card for card in village.coverable if card != RESCUE]
    assert sorted(held + lying) == sorted(FEATURES), "each house is in exactly one place"
    assert village.grid[RESCUE_PLACE] == RESCUE, "the rescue card lies in the middle"
    assert set(village.owners.values()) <= set(village.order), "only players own houses"
    animals = [village.players[seat].animal for seat in village.order]
    assert len(set(animals)) == len(animals), "each player has an animal of their own"
    if village.outcome:
        return
    assert current.roller in village.order, "the roller has a seat"
    assert (current.phase == "naming") == bool(current.naming)
    if current.phase == "ready":
        assert current.roller in village.present or not village.present, "the roller is here"
        return
    described = len(matching(current.faces))
    assert described == 3 ** (len(DICE) - village.dice), "a roll matches 1, 3 or 9 houses"
    hands = [made.seat for made in current.covers]
    assert len(set(hands)) == len(hands), "a player covers one card at a time"
    assert set(hands) <= set(village.racers), "only those in the round cover"
    assert current.phase == "tumbling" or (village.targets and village.racers), "it can be won"
    can_end = clocks.deadline(village) is not None or rounds.may_move_on(village, None)
    assert can_end, "every round can end"
