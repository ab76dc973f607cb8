"""Plays any game with random legal moves, and checks its invariants after each."""

from collections.abc import Iterator
from random import Random
from typing import TypeVar

from games.game import Action, Game, Outcome, Setup

State = TypeVar("State")
Deck = TypeVar("Deck")

MAX_ACTIONS = 50_000  # A game that takes more is taken to be endless.


def play(game: Game[State, Deck], state: State, dice: Random) -> Iterator[tuple[Action, State]]:
    """Each action, with the state after it, until the game is over."""
    now = 0.0
    game.check(state)
    for _ in range(MAX_ACTIONS):
        if game.outcome(state):
            return
        action = game.random_action(state, now, dice)
        state, now = game.apply(state, action), action.at
        game.check(state)
        yield action, state


def simulate(game: Game[State, Deck], setup: Setup, deck: Deck) -> tuple[Outcome | None, int]:
    """How a game ended, if it did, and how many actions it took. The seed decides it all."""
    state = game.start(setup, deck)
    actions = 0
    for _, after in play(game, state, Random(f"moves {setup.seed}")):
        state, actions = after, actions + 1
    return game.outcome(state), actions
