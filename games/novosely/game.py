"""Novosely behind the interface that all games share.

Moves of a seat.

    roll {dice}             The roller, or the table for them. `dice` lists the dice by name.
    seen                    This device shows the dice now. It is optional; see `timing`.
    cover {card, reaction}  A house or "rescue". `reaction` is the seconds since this device showed
                            the dice; left null, the tap is timed by its arrival.
    name {owner}            After covering "?". The referee adds `said_at` to a spoken name.
    move_on                 Ends a round that nobody wins. The table may send it too.
    handicap {seconds}      This seat's covers land so much later.

Facts, which the room reports with seat None and which are never offered.

    tick, join, away {player}, back {player}, leave {player}, rejoin {player}, reorder {order}
    speech                  Somebody is speaking while an owner is to be named.
"""

from collections.abc import Sequence
from random import Random

from games.game import Action, Json, Offer, Outcome, Seat, Setting, Setup
from games.novosely import clocks, invariants, moves, observation, random_play, seats
from games.novosely.houses import Deck
from games.novosely.state import Village
from games.novosely.undo import rewind


class Novosely:
    """A race to find the house that the dice describe. See `games.game.Game` for the methods."""

    name = "novosely"
    modes: tuple[str, ...] = seats.MODES
    settings: tuple[Setting, ...] = ()
    state_type = Village
    deck_type = Deck

    def players(self, mode: str) -> range:
        return seats.PLAYERS

    def deck(self, lang: str) -> Deck:
        return Deck()

    def start(self, setup: Setup, deck: Deck) -> Village:
        return seats.lay_out(setup, deck)

    def actions(self, state: Village, seat: Seat | None) -> Sequence[Offer]:
        return list(moves.offers(state, seat))

    def apply(self, state: Village, action: Action) -> Village:
        return moves.apply(state, action)

    def view(self, state: Village, seat: Seat | None) -> Json:
        return observation.view(state, seat)

    def news(self, state: Village) -> Sequence[Json]:
        return state.news

    def deadline(self, state: Village) -> float | None:
        return clocks.deadline(state)

    def outcome(self, state: Village) -> Outcome | None:
        return state.outcome

    def rewind(self, earlier: Village, present: Village, undo: Action) -> Village:
        return rewind(earlier, present, undo)

    def random_action(self, state: Village, now: float, dice: Random) -> Action:
        return random_play.random_action(state, now, dice)

    def check(self, state: Village) -> None:
        invariants.check(state)
