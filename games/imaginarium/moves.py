"""What each action does. `games.imaginarium.game` lists them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from games.args import Args
from games.game import Action, IllegalMove, Seat
from games.imaginarium import rounds, scorekeeper
from games.imaginarium.state import Association, State


def apply(state: State, action: Action) -> State:
    if state.stage == "over":
        raise IllegalMove("game_over")
    state, args, seat = replace(state, news=()), Args(action.args), action.seat
    if seat is None and action.type in OF_THE_TABLE:
        state = OF_THE_TABLE[action.type](state, args)
    elif seat is not None and action.type in OF_A_SEAT and not state.rules.printed:
        if not state.players[_seated(state, seat)].present:
            raise IllegalMove("not_at_the_table")
        state = OF_A_SEAT[action.type](state, seat, args)
    else:
        raise IllegalMove("unknown_move")
    if state.rules.printed:
        return scorekeeper.settle(state)
    if state.closes_at is not None and action.at >= state.closes_at:
        return rounds.end(state)
    return rounds.settle(state, action.at, Random(action.chance))


def associate(state: State, seat: Seat, args: Args) -> State:
    return _lead(state, seat, args, _words(args))


def say_aloud(state: State, seat: Seat, args: Args) -> State:
    return _lead(state, seat, args, "")


def correct(state: State, seat: Seat, args: Args) -> State:
    if seat != state.leader:
        raise IllegalMove("not_the_leader")
    if not state.association:
        raise IllegalMove("moment_passed")
    key, text = state.association.key, _words(args)
    return replace(state, association=Association(key, text)).with_news(key, "round", text=text)


def add(state: State, seat: Seat, args: Args) -> State:
    """Choose a card. If the player has chosen enough already, it replaces their earliest."""
    card = _to_add(state, seat, args)
    others = (chosen for chosen in state.players[seat].chosen if chosen != card)
    return state.with_player(seat, chosen=(*others, card)[-state.cards_due(seat) :])


def take_back(state: State, seat: Seat, args: Args) -> State:
    card = _to_add(state, seat, args)
    return state.with_player(seat, chosen=tuple(c for c in state.players[seat].chosen if c != card))


def vote(state: State, seat: Seat, args: Args) -> State:
    if state.stage != "vote":
        raise IllegalMove("no_vote")
    if not state.votes(seat):
        raise IllegalMove("not_a_voter")
    card = args.one("card", str)
    shown = next((each for each in state.shown if each.card.id == card), None)
    if shown is None:
        raise IllegalMove("not_on_table")
    if shown.owner == seat:
        raise IllegalMove("own_picture")
    return state.with_player(seat, vote=card)


def finish(state: State) -> State:
    if state.stage != "closing":
        raise IllegalMove("moment_passed")
    return rounds.end(state)


def join(state: State, args: Args) -> State:
    raise IllegalMove("latecomers_watch")


def rejoin(state: State, args: Args) -> State:
    """Someone who left takes up the hand that was being played at random."""
    seat = args.one("player", int)
    if seat not in range(len(state.players)):
        raise IllegalMove("no_such_player")
    return state.with_player(seat, left=False, away=False)


def reorder(state: State, args: Args) -> State:
    """A player who has left keeps their place in the order."""
    order = args.many("order", int)
    if sorted(order) != [seat for seat, player in enumerate(state.players) if not player.left]:
        raise IllegalMove("bad_order")
    moved = iter(order)
    seats = (seat if state.players[seat].left else next(moved) for seat in state.order)
    return replace(state, order=tuple(seats))


def _lead(state: State, seat: Seat, args: Args, text: str) -> State:
    if seat != state.leader:
        raise IllegalMove("not_the_leader")
    if state.stage != "associate":
        raise IllegalMove("moment_passed")
    if state.rules.variant != "mammoth":
        state = state.with_player(seat, chosen=(_in_hand(state, seat, args),))
    key = f"round-{state.round}-{state.era}"
    state = state.with_news(key, "round", round=state.round, leader=seat, text=text)
    return replace(state, stage="add", association=Association(key, text))


def _to_add(state: State, seat: Seat, args: Args) -> str:
    if state.stage != "add" or not state.adds(seat):
        raise IllegalMove("nothing_to_add")
    return _in_hand(state, seat, args)


def _in_hand(state: State, seat: Seat, args: Args) -> str:
    card = args.one("card", str)
    if all(held.id != card for held in state.players[seat].hand):
        raise IllegalMove("not_in_hand")
    return card


def _words(args: Args) -> str:
    if not (text := args.one("text", str).strip()):
        raise IllegalMove("empty_text")
    return text


def _seated(state: State, seat: Seat) -> Seat:
    if seat not in range(len(state.players)) or state.players[seat].left:
        raise IllegalMove("no_such_player")
    return seat


def _player(state: State, args: Args) -> Seat:
    return _seated(state, args.one("player", int))


OF_A_SEAT: dict[str, Callable[[State, Seat, Args], State]] = {
    "associate": associate,
    "say_aloud": say_aloud,
    "correct": correct,
    "add": add,
    "take_back": take_back,
    "vote": vote,
    "finish": lambda state, seat, args: finish(state),
}
OF_THE_TABLE: dict[str, Callable[[State, Args], State]] = {
    "finish": lambda state, args: finish(state),
    "close": lambda state, args: rounds.end(state),
    "tick": lambda state, args: state,
    "score": scorekeeper.score,
    "unscore": lambda state, args: scorekeeper.unscore(state),
    "join": join,
    "away": lambda state, args: state.with_player(_player(state, args), away=True),
    "back": lambda state, args: state.with_player(_player(state, args), away=False),
    "leave": lambda state, args: state.with_player(_player(state, args), left=True, vote=None),
    "rejoin": rejoin,
    "reorder": reorder,
}
