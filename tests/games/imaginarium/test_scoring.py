import pytest

from games.imaginarium.scoring import Gain, score
from tests.games.imaginarium.scene import DECK, Table

EVERYONE = {1: 0, 2: 0, 3: 0, 4: 0}
NOBODY = {1: 2, 2: 1, 3: 1, 4: 1}
SOME = {1: 0, 2: 0, 3: 1, 4: 2}  # The rulebook's example.
ONE = {1: 0, 2: 3, 3: 1, 4: 3}


@pytest.mark.parametrize(
    ("mode", "votes", "points"),
    [
        ("classic", EVERYONE, [0, 3, 3, 3, 3]),
        ("classic", NOBODY, [0, 3, 1, 0, 0]),
        ("classic", SOME, [5, 4, 4, 0, 0]),
        ("classic", ONE, [4, 4, 0, 2, 0]),
        ("clouds", EVERYONE, [-3, 3, 3, 3, 3]),
        ("clouds", NOBODY, [-2, 3, 1, 0, 0]),
        ("clouds", SOME, [5, 4, 4, 0, 0]),
        ("dixit", EVERYONE, [0, 2, 2, 2, 2]),
        ("dixit", NOBODY, [0, 5, 3, 2, 2]),
        ("dixit", SOME, [3, 4, 4, 0, 0]),
        ("dixit", ONE, [3, 4, 0, 2, 0]),
    ],
)
def test_each_row_of_each_scoring(mode, votes, points):
    table = Table(5, mode)
    table.stand(10, 10, 10, 10, 10)
    assert table.play(votes) == points
    assert [move["points"] for move in table.view()["reveal"]["moves"]] == points


def test_every_point_has_its_reason():
    assert score(5, 0, SOME)[:4] == (
        (Gain("led", 3), Gain("votes", 2)),
        (Gain("found", 3), Gain("votes", 1)),
        (Gain("found", 3), Gain("votes", 1)),
        (),
    )


def test_in_the_clouds_nobody_goes_behind_the_start():
    table = Table(5, "clouds")
    table.stand(1, 0, 0, 0, 0)
    table.play(EVERYONE)
    assert table.steps == [0, 3, 3, 3, 3]


@pytest.mark.parametrize(
    ("mode", "votes", "points"),
    [
        ("classic", {1: 0, 2: 0}, [0, 3, 3]),
        ("classic", {1: 0, 2: 1}, [4, 4, 0]),
        ("classic", {1: 0, 2: DECK}, [4, 3, 0]),
        ("classic", {1: 2, 2: DECK}, [0, 0, 0]),
        ("dixit", {1: 2, 2: DECK}, [0, 2, 0]),
    ],
)
def test_with_three_a_vote_for_an_unseen_player_costs_the_whole_round(mode, votes, points):
    assert Table(3, mode).play(votes) == points


@pytest.mark.parametrize(
    ("votes", "points"),
    [({0: 1, 1: 0}, [0, 3]), ({0: DECK, 1: 0}, [1, 1]), ({0: DECK, 1: DECK}, [2, 0])],
)
def test_each_row_against_the_mammoth(votes, points):
    assert Table(2).play(votes) == points


@pytest.mark.parametrize(
    ("steps", "votes", "points"),
    [
        ((0, 0), {1: 0}, [0, 1]),
        ((0, 0), {1: DECK}, [1, 0]),
        ((1, 0), {1: 0}, [0, 3]),
        ((0, 1), {1: DECK}, [1, 0]),
        ((0, 0, 0), {1: 0, 2: 0}, [0, 1, 1]),
        ((0, 0, 0), {1: DECK, 2: DECK}, [0, 0, 0]),
        ((0, 2, 2), {1: 0, 2: DECK}, [0, 1, 0]),
        ((0, 4, 1, 2), {1: 0, 2: 0, 3: 0}, [0, 1, 3, 1]),
        ((0, 4, 1, 1), {1: DECK, 2: 0, 3: 0}, [0, 0, 3, 3]),
    ],
)
def test_each_rule_of_the_childrens_game(steps, votes, points):
    table = Table(len(steps), "children")
    table.stand(*steps)
    assert table.play(votes) == points
