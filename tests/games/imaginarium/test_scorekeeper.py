from dataclasses import replace
from random import Random

import pytest

from games.game import Action, IllegalMove, Setup
from games.imaginarium.game import Imaginarium

GAME = Imaginarium()


def start(players, mode="classic", **options):
    return GAME.start(Setup(players, 0, mode, {"printed": True, **options}, 0), GAME.deck("en"))


def do(state, type, **args):
    state = GAME.apply(state, Action(type, None, args))
    GAME.check(state)
    return state


@pytest.mark.parametrize(
    ("mode", "owners", "votes", "steps"),
    [
        ("classic", [3, 0, 1, 4, 2], [None, 2, 2, 3, 5], (5, 4, 4, 0, 0)),
        ("dixit", [3, 0, 1, 4, 2], [None, 2, 2, 3, 5], (3, 4, 4, 0, 0)),
        ("clouds", [0, 1, 2, 3], [None, 1, 1, 1], (0, 3, 3, 3)),
        ("classic", [0, None, 1, 2, None], [None, 2, 3], (0, 0, 0)),
        ("classic", [0, 1, None, 0, 1], [3, 1], (1, 1)),
        ("children", [None, 0, None], [None, 2, 1], (0, 1, 0)),
    ],
)
def test_a_round_on_paper_scores_as_the_rules_say(mode, owners, votes, steps):
    assert do(start(len(votes), mode), "score", owners=owners, votes=votes).steps == steps


@pytest.mark.parametrize(
    ("owners", "votes", "code"),
    [
        ([0, 1, 2, 2], [None, 1, 1, 1], "owners_missing"),
        ([0, 1, 2], [None, 1, 1, 1], "owners_missing"),
        ([0, 1, 2, 3], [2, 1, 1, 1], "votes_missing"),
        ([0, 1, 2, 3], [None, 1, 1, 0], "votes_missing"),
        ([0, 1, 2, 3], [None, 2, 1, 1], "own_picture"),
        ([0, True, 2, [3]], [None, 1, 1, 1], "bad_argument"),
    ],
)
def test_an_impossible_round_is_refused(owners, votes, code):
    with pytest.raises(IllegalMove, match=code):
        do(start(4), "score", owners=owners, votes=votes)


def test_someone_who_is_away_is_left_off_the_sheet_and_does_not_lead():
    state = do(do(start(4), "away", player=1), "score", owners=[0, 2, 3], votes=[None, None, 1, 2])
    assert (state.steps, state.leader) == ((4, 0, 4, 0), 2)


@pytest.mark.parametrize("players", range(2, 8))
@pytest.mark.parametrize("mode", GAME.modes)
def test_every_round_can_be_taken_back_and_the_game_ends(mode, players):
    state, dice = start(players, mode), Random(players)
    while state.playing:
        sheet = GAME.view(state, None)["sheet"]
        owners = [row["seat"] for row in sheet["rows"] for _ in range(row["cards"])]
        owners += [None] * (sheet["cards"] - len(owners))
        dice.shuffle(owners)
        votes = [
            dice.choice([n for n, owner in enumerate(owners, 1) if owner != row["seat"]])
            if row["votes"]
            else None
            for row in sheet["rows"]
        ]
        before, state = state, do(state, "score", owners=owners, votes=votes)
        undone = do(state, "unscore")
        assert replace(undone, era=0, news=before.news, ledger=before.ledger) == before
    assert GAME.outcome(do(state, "finish")).scores == state.steps
