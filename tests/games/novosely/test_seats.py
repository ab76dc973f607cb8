import pytest

from games.game import Action, IllegalMove
from games.novosely.houses import RESCUE
from tests.games.novosely.scene import (
    FILLERS,
    GAME,
    HOUSE,
    IVAN,
    LENA,
    OLYA,
    OTHER,
    PETYA,
    SPARE,
    Scene,
)


@pytest.mark.parametrize("going", ["away", "leave"])
def test_the_dice_never_wait_for_an_empty_chair(going):
    table = Scene()
    table.do(None, going, player=PETYA)
    table.do(None, going, player=LENA)
    assert table.roller == IVAN
    assert not GAME.actions(table.state, LENA)


def test_when_everyone_is_away_the_first_to_come_back_rolls():
    table = Scene(players=2)
    table.do(None, "away", player=LENA)
    table.do(None, "away", player=PETYA)
    table.do(None, "back", player=LENA)
    assert table.roller == LENA


def test_a_roller_who_leaves_in_mid_round_costs_nobody_their_turn():
    table = Scene()
    table.roll()
    table.do(None, "leave", player=LENA)
    table.race((IVAN, HOUSE))
    assert table.roller == PETYA


@pytest.mark.parametrize("going", ["away", "leave"])
def test_a_round_does_not_wait_for_the_last_seeker_who_has_gone(going):
    table = Scene(players=2)
    table.roll()
    table.race((LENA, OTHER))
    table.do(None, going, player=PETYA)
    assert (table.phase, table.roller) == ("ready", LENA)


def test_a_player_who_steps_away_while_naming_loses_nothing():
    table = Scene(houses={PETYA: [HOUSE], LENA: [SPARE]})
    table.roll()
    table.race((LENA, RESCUE))
    table.do(None, "away", player=LENA)
    assert (table.phase, table.houses(LENA)) == ("racing", [SPARE])


def test_the_houses_of_a_player_who_leaves_return_even_while_they_are_being_named():
    table = Scene(houses={PETYA: [HOUSE]})
    table.roll()
    table.race((LENA, RESCUE))
    table.do(None, "leave", player=PETYA)
    table.race((LENA, HOUSE))
    assert table.houses(LENA) == [HOUSE]


def test_a_newcomer_gets_a_free_animal_races_at_once_and_rolls_last():
    table = Scene()
    table.do(None, "leave", player=PETYA)
    table.roll()
    table.do(None, "join")
    table.race((OLYA, HOUSE))
    assert table.view()["order"] == [LENA, IVAN, OLYA]
    assert (table.view()["players"][OLYA]["animal"], table.houses(OLYA)) == ("hare", [HOUSE])


def test_the_goal_falls_as_the_table_grows_and_never_rises():
    table = Scene(players=2)
    table.do(None, "join")
    table.do(None, "leave", player=LENA)
    assert table.view()["goal"] == 4


def test_a_ninth_player_waits():
    Scene(players=8).refuses("table_full", None, "join")


def test_the_game_ends_with_no_winner_when_everyone_has_left():
    table = Scene(players=2, houses={LENA: [HOUSE]})
    table.do(None, "leave", player=PETYA)
    table.do(None, "leave", player=LENA)
    assert table.outcome.winners == ()


def test_the_dice_go_round_as_the_players_really_sit():
    table = Scene()
    table.refuses("bad_order", None, "reorder", order=[LENA, IVAN])
    table.do(None, "reorder", order=[LENA, IVAN, PETYA])
    table.roll()
    table.race((LENA, HOUSE))
    assert table.roller == IVAN


def test_an_undo_replays_the_round_with_new_dice_and_keeps_who_came_and_went():
    table = Scene(houses={PETYA: FILLERS[:3], LENA: [SPARE], IVAN: [OTHER]})
    table.roll()
    table.race((LENA, RESCUE))
    earlier = table.state
    table.do(None, "leave", player=IVAN)
    table.race((PETYA, HOUSE))
    assert table.outcome
    table.state = GAME.rewind(earlier, table.state, Action("undo", at=table.now))
    GAME.check(table.state)
    assert [table.houses(seat) for seat in range(3)] == [[SPARE], FILLERS[:3], []]
    assert (table.outcome, table.phase, table.roller) == (None, "ready", LENA)
    assert table.view()["round"]["number"] == 2


def test_the_table_cannot_undo_a_handicap():
    table = Scene()
    earlier = table.state
    table.do(LENA, "handicap", seconds=2)
    with pytest.raises(IllegalMove, match="cannot_undo"):
        GAME.rewind(earlier, table.state, Action("undo"))
