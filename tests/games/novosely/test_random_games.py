from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from games.game import Action, IllegalMove, Setup
from games.novosely.seats import goal
from games.simulation import play
from tests.games.novosely.scene import GAME

pytestmark = pytest.mark.parametrize("mode", GAME.modes)


def test_random_games_end_at_the_goal_with_players_right_four_times_in_five(mode):
    covers = Counter()
    for seed in range(70):
        players = 2 + seed % 7
        state = GAME.start(Setup(players, seed, mode), GAME.deck("en"))
        for action, after in play(GAME, state, Random(seed)):
            if action.type == "cover":
                covers[action.args["card"] in state.targets] += 1
            state = after
        scores, winners = state.outcome.scores, state.outcome.winners
        assert [seat for seat in range(players) if scores[seat] >= goal(players)] == list(winners)
        assert len(winners) == 1 or (mode == "1" and winners)
    assert covers[True] / covers.total() == pytest.approx(0.8, abs=0.04)


def test_games_keep_their_invariants_and_end_through_comings_goings_and_undos(mode):
    for seed in range(40):
        chance, now = Random(seed), 0.0
        earlier = state = GAME.start(Setup(2 + seed % 7, seed, mode), GAME.deck("en"))
        for _ in range(150):
            seat = chance.randrange(len(state.players))
            fact = chance.choice(["join", "away", "back", "back", "leave", "speech"])
            action = chance.choice(
                [Action(fact, None, {"player": seat}, now), Action("move_on", seat, {}, now)]
                + [Action("handicap", seat, {"seconds": chance.randrange(4)}, now)]
                + [GAME.random_action(state, now, chance)] * 6
            )
            with suppress(IllegalMove):
                if chance.random() < 0.02:
                    earlier = state = GAME.rewind(earlier, state, Action("undo", at=now))
                else:
                    earlier, state, now = state, GAME.apply(state, action), action.at
            GAME.check(state)
            if state.outcome:
                break
        for seat in state.order if not state.outcome else ():
            state = GAME.apply(state, Action("back", None, {"player": seat}, now))
        for _ in range(5000):
            if state.outcome:
                break
            state = GAME.apply(state, GAME.random_action(state, state.now, chance))
        assert state.outcome
