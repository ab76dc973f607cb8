import pytest

from games.game import IllegalMove, Setup
from games.novosely.houses import FEATURES, RESCUE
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
    TRIPLET,
    TWIN,
    Scene,
)


def test_the_houses_lie_seven_by_four_with_the_rescue_card_in_row_two_column_four():
    view = Scene().view(LENA)
    grid = [card["id"] for card in view["grid"]]
    assert grid.pop(7 + 3) == RESCUE
    assert sorted(grid) == sorted(FEATURES) != grid
    assert len(grid) == 27
    assert view["hand"] == []


@pytest.mark.parametrize("setup", [Setup(1), Setup(9), Setup(2, mode="4"), Setup(2, first=2)])
def test_a_table_that_the_rules_do_not_know_is_refused(setup):
    with pytest.raises(IllegalMove):
        GAME.start(setup, GAME.deck("en"))


@pytest.mark.parametrize(("players", "goal"), [(2, 5), (3, 4), (4, 4), (5, 3), (8, 3)])
def test_the_goal_depends_on_the_number_of_players(players, goal):
    table = Scene(players=players, houses={PETYA: FILLERS[: goal - 2]})
    table.roll(OTHER)
    table.race((PETYA, OTHER))
    assert not table.outcome
    table.roll()
    table.race((PETYA, HOUSE))
    assert table.outcome.winners == (PETYA,)
    assert (table.outcome.scores[PETYA], table.outcome.rounds) == (goal, 2)


def test_the_first_to_cover_the_house_takes_it_and_the_next_player_rolls():
    table = Scene()
    table.refuses("not_roller", PETYA, "roll", dice=["walls", "roof", "detail"])
    table.roll()
    table.race((IVAN, HOUSE), (LENA, HOUSE))
    assert (table.houses(IVAN), table.houses(LENA)) == ([HOUSE], [])
    assert table.results == {IVAN: "took", LENA: "late"}
    assert table.roller == PETYA


@pytest.mark.parametrize("card", [OTHER, RESCUE])
def test_a_mistake_returns_a_house_to_its_place_and_the_others_go_on(card):
    table = Scene(houses={LENA: [TWIN, SPARE]})
    table.roll()
    table.race((LENA, card))
    assert table.houses(LENA) == [TWIN]
    assert not table.can(LENA, "cover")
    assert {"card": SPARE} in table.can(PETYA, "cover")
    table.race((PETYA, HOUSE))
    assert table.results == {LENA: "mistake", PETYA: "took"}


def test_a_wrong_cover_just_behind_the_winner_is_still_a_mistake():
    table = Scene(houses={LENA: [SPARE]})
    table.roll()
    table.race((PETYA, HOUSE), (LENA, OTHER))
    assert table.houses(LENA) == []


def test_when_everyone_has_missed_the_next_player_rolls():
    table = Scene(players=2)
    table.roll()
    table.race((LENA, OTHER), (PETYA, OTHER))
    assert (table.phase, table.roller) == ("ready", PETYA)


def test_after_thirty_seconds_anyone_may_call_for_the_next_roll():
    table = Scene()
    table.roll()
    table.wait(29.9)
    table.refuses("still_looking", LENA, "move_on")
    table.wait(0.1)
    assert table.can(IVAN, "move_on")
    table.do(IVAN, "move_on")
    assert (table.phase, table.roller) == ("ready", PETYA)


def test_covering_the_rescue_card_and_naming_the_owner_takes_the_house():
    table = Scene(houses={PETYA: [HOUSE]})
    table.roll()
    table.refuses("no_such_house", LENA, "cover", card=HOUSE)
    table.race((LENA, RESCUE), (PETYA, RESCUE))
    table.refuses("not_naming", IVAN, "name", owner=PETYA)
    table.wait(4.5)
    table.do(LENA, "name", owner=PETYA)
    assert (table.houses(LENA), table.houses(PETYA)) == ([HOUSE], [])
    assert table.results == {LENA: "stole", PETYA: "late"}


def test_the_owner_keeps_the_house_by_covering_the_rescue_card_first():
    table = Scene(houses={PETYA: [HOUSE]})
    table.roll()
    table.race((PETYA, RESCUE), (LENA, RESCUE))
    assert table.houses(PETYA) == [HOUSE]
    assert table.results == {PETYA: "defended", LENA: "late"}


def test_a_wrong_name_is_a_mistake_and_the_next_on_the_rescue_card_has_a_turn():
    table = Scene(players=4, houses={PETYA: [HOUSE], LENA: [SPARE]})
    table.roll()
    table.race((LENA, RESCUE), (IVAN, RESCUE))
    table.do(LENA, "name", owner=OLYA)
    assert table.houses(LENA) == []
    table.do(IVAN, "name", owner=PETYA)
    assert table.houses(IVAN) == [HOUSE]


def test_no_name_within_five_seconds_is_a_mistake():
    table = Scene(houses={PETYA: [HOUSE], LENA: [SPARE]})
    table.roll()
    table.race((LENA, RESCUE))
    table.wait(5)
    assert (table.results, table.houses(LENA)) == ({LENA: "mistake"}, [])
    assert table.can(IVAN, "cover")


def test_an_owner_who_misses_gives_back_another_house_than_the_one_in_question():
    table = Scene(houses={PETYA: [SPARE, HOUSE]})
    table.roll()
    table.race((PETYA, OTHER))
    assert table.houses(PETYA) == [HOUSE]


def test_when_the_house_in_question_returns_a_hand_on_the_rescue_card_is_let_off():
    table = Scene(houses={PETYA: [HOUSE], LENA: [SPARE]})
    table.roll()
    table.race((PETYA, OTHER), (LENA, RESCUE))
    table.race((LENA, HOUSE))
    assert table.houses(LENA) == [SPARE, HOUSE]


def test_the_roller_chooses_two_dice_and_any_of_three_houses_wins():
    table = Scene(dice=2)
    assert len(table.can(LENA, "roll")) == 3
    for dice in (["roof"], ["roof", "roof"], ["roof", "door"], ["walls", "roof", "detail"]):
        table.refuses("bad_dice", LENA, "roll", dice=dice)
    table.roll()
    table.race((PETYA, TWIN), (LENA, TRIPLET))
    assert (table.houses(PETYA), table.houses(LENA)) == ([TWIN], [])


def test_with_two_dice_the_rescue_card_waits_until_no_match_is_on_the_table():
    table = Scene(dice=2, houses={PETYA: [HOUSE, TWIN]})
    table.roll()
    table.race((LENA, RESCUE))
    assert table.results == {LENA: "mistake"}


@pytest.mark.parametrize(("owner", "house"), [(PETYA, TWIN), (IVAN, TRIPLET)])
def test_with_two_dice_naming_any_owner_takes_one_house(owner, house):
    table = Scene(dice=2, houses={PETYA: [HOUSE, TWIN], IVAN: [TRIPLET]})
    table.roll()
    table.race((LENA, RESCUE))
    table.do(LENA, "name", owner=owner)
    assert table.houses(LENA) == [house]


def test_with_two_dice_any_owner_ends_the_round_on_the_rescue_card():
    table = Scene(dice=2, houses={PETYA: [HOUSE, TWIN], IVAN: [TRIPLET]})
    table.roll()
    table.race((IVAN, RESCUE))
    assert (table.results, table.phase) == ({IVAN: "defended"}, "ready")


def test_with_one_die_everyone_has_one_try_and_a_mistake_costs_nothing():
    table = Scene(dice=1, houses={IVAN: [SPARE]})
    table.roll()
    table.refuses("no_such_house", LENA, "cover", card=RESCUE)
    table.race((LENA, HOUSE), (IVAN, OTHER))
    table.refuses("one_try", LENA, "cover", card=TWIN)
    table.race((PETYA, TWIN))
    assert [table.houses(seat) for seat in range(3)] == [[HOUSE], [TWIN], [SPARE]]
    assert table.phase == "ready"


def test_with_one_die_a_child_who_is_beaten_to_a_house_looks_for_another():
    table = Scene(dice=1, players=2)
    table.roll()
    table.race((LENA, HOUSE), (PETYA, HOUSE))
    table.race((PETYA, TWIN))
    assert table.results == {LENA: "took", PETYA: "took"}


def test_with_one_die_the_roller_may_move_on_and_a_cover_already_made_counts():
    table = Scene(dice=1)
    table.roll()
    table.do(PETYA, "cover", card=HOUSE)
    table.refuses("still_looking", IVAN, "move_on")
    table.do(LENA, "move_on")
    assert (table.phase, table.houses(PETYA)) == ("ready", [HOUSE])


LOGS = [house for house in FEATURES if house.startswith("logs") and house != HOUSE]


def test_with_one_die_the_round_ends_when_no_match_is_left():
    table = Scene(dice=1, houses={LENA: LOGS[:2], PETYA: LOGS[2:5], IVAN: LOGS[5:]})
    table.roll()
    table.race((LENA, HOUSE))
    assert table.phase == "ready"


def test_one_die_is_rolled_again_if_nothing_on_the_table_matches():
    faces = set()
    for chance in range(30):
        table = Scene(dice=1, houses={LENA: [HOUSE, *LOGS[:2]], PETYA: LOGS[2:5], IVAN: LOGS[5:]})
        table.do(LENA, "roll", chance, dice=["walls"])
        table.wait(1)
        faces.add(table.view()["round"]["faces"]["walls"])
    assert faces == {"brick", "stone"}


def test_with_one_die_all_who_reach_the_goal_in_a_round_share_the_win():
    table = Scene(dice=1, houses={LENA: FILLERS[:3], PETYA: FILLERS[3:6]})
    table.roll()
    table.race((LENA, HOUSE))
    table.race((PETYA, TWIN))
    table.race((IVAN, TRIPLET))
    assert table.outcome.winners == (LENA, PETYA)
