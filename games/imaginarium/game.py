"""Imaginarium behind the interface that all games share.

Moves of a seat. Cards are ids.

    associate {card, text}      The leader. Against the mammoth there is no card.
    say_aloud {card}            The same, for a noise or a song that has no words.
    correct {text}              The leader corrects the words, until the reveal.
    add {card}                  Choosing again changes the choice, until the last has chosen.
    take_back {card}
    vote {card}                 It can be changed in the same way.
    finish                      Goes on from the last reveal to the winners. The table may too.

Moves of the table.

    close                       Ends the game with the elephants where they stand.
    score, unscore              With printed pictures; see `scorekeeper`.

Facts, which the room reports with seat None and which are never offered.

    tick, away {player}, back {player}, leave {player}, rejoin {player}, reorder {order}
    join                        Always refused: latecomers watch.
"""

from collections.abc import Sequence
from random import Random

from games.game import Action, Json, Offer, Outcome, Seat, Setting, Setup
from games.imaginarium import (
    dealing,
    invariants,
    moves,
    observation,
    offers,
    random_play,
    scorekeeper,
)
from games.imaginarium.deck import Deck, builtin
from games.imaginarium.state import State
from games.imaginarium.undo import rewind


class Imaginarium:
    """Pictures, associations and elephants. See `games.game.Game` for the methods."""

    name = "imaginarium"
    modes: tuple[str, ...] = dealing.MODES
    settings: tuple[Setting, ...] = dealing.SETTINGS
    state_type = State
    deck_type = Deck

    def players(self, mode: str) -> range:
        return dealing.PLAYERS

    def deck(self, lang: str) -> Deck:
        return builtin(lang)

    def start(self, setup: Setup, deck: Deck) -> State:
        return dealing.start(setup, deck)

    def actions(self, state: State, seat: Seat | None) -> Sequence[Offer]:
        return list((scorekeeper if state.rules.printed else offers).offers(state, seat))

    def apply(self, state: State, action: Action) -> State:
        return moves.apply(state, action)

    def view(self, state: State, seat: Seat | None) -> Json:
        return observation.view(state, seat)

    def news(self, state: State) -> Sequence[Json]:
        return state.news

    def deadline(self, state: State) -> float | None:
        return state.closes_at

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def rewind(self, earlier: State, present: State, undo: Action) -> State:
        return rewind(earlier, present, undo)

    def random_action(self, state: State, now: float, dice: Random) -> Action:
        return random_play.random_action(state, now, dice)

    def check(self, state: State) -> None:
        (scorekeeper if state.rules.printed else invariants).check(state)
