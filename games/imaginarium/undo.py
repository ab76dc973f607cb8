"""Goes back to an earlier state of the same round, unless pictures were seen since."""

from dataclasses import replace
from random import Random

from games.game import Action, IllegalMove
from games.imaginarium import rounds
from games.imaginarium.state import State


def rewind(earlier: State, present: State, undo: Action) -> State:
    # With printed pictures, `unscore` takes a round back instead.
    if present.rules.printed or not present.playing or _seen(earlier) != _seen(present):
        raise IllegalMove("cannot_undo")
    players = tuple(
        replace(now, chosen=then.chosen, vote=None if now.left else then.vote)
        for then, now in zip(earlier.players, present.players, strict=True)
    )
    state = replace(
        present,
        players=players,
        stage=earlier.stage,
        association=earlier.association,
        era=present.era + 1,
        news=(),
    )
    if present.association and present.association != earlier.association:
        fields = {"text": earlier.association.text} if earlier.association else {"removed": True}
        state = state.with_news(present.association.key, "round", **fields)
    return rounds.settle(state, undo.at, Random(undo.chance))


def _seen(state: State) -> object:
    hands_turned_up = state.rules.variant == "mammoth" and state.association is not None
    return state.round, state.leader, state.shown, hands_turned_up
