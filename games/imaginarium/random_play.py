"""Random legal moves, weighted so that games end as real ones do."""

from random import Random

from games.game import Action, Offer, Seat
from games.imaginarium.offers import offers
from games.imaginarium.state import State

THINKING_SECONDS = 15.0
CHANGE_SHARE = 0.1  # How often someone who has decided moves again.
KNOWING_SHARE = 0.3  # How often a voter knows the right card, and does not guess.
MOST_ROUNDS = 40  # The host stops a game that has no end of its own.
WORDS = ("moon", "homeward", "Monday", "why?", "lullaby", "too", "late", "again")


def random_action(state: State, now: float, dice: Random) -> Action:
    at, chance = now + dice.uniform(0, THINKING_SECONDS), dice.getrandbits(63)
    if state.closes_at is not None:
        return Action("tick", at=max(now, state.closes_at), chance=chance)
    endless = state.rules.rounds is None and state.rules.finish is None
    if state.resting or (endless and state.round > MOST_ROUNDS):
        return Action("close", at=at, chance=chance)
    seat = dice.choice(state.order if dice.random() < CHANGE_SHARE else state.thinking)
    if not any(offers(state, seat)):
        seat = state.thinking[0]
    offer = _pick(state, seat, dice)
    blanks = {name: " ".join(dice.sample(WORDS, dice.randint(1, 5))) for name in offer.blanks}
    return Action(offer.type, seat, {**offer.args, **blanks}, at, chance)


def _pick(state: State, seat: Seat, dice: Random) -> Offer:
    legal = list(offers(state, seat))
    owner = None if state.rules.variant == "mammoth" else state.leader
    sought = {each.card.id for each in state.shown if each.owner == owner}
    right = [offer for offer in legal if offer.args.get("card") in sought]
    return dice.choice(right if right and dice.random() < KNOWING_SHARE else legal)
