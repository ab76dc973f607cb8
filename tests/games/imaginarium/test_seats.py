from contextlib import suppress
from random import Random

import pytest

from games.game import Action, IllegalMove
from tests.games.imaginarium.scene import GAME, Table


def undo(table, earlier):
    table.state = GAME.rewind(earlier, table.state, Action("undo", at=table.now))
    GAME.check(table.state)


def test_latecomers_watch():
    with pytest.raises(IllegalMove, match="latecomers_watch"):
        Table(4).do(None, "join")


@pytest.mark.parametrize("going", ["away", "leave"])
def test_whoever_is_gone_plays_a_random_card_and_does_not_vote(going):
    table = Table(4)
    table.associate()
    hand = table.hand(3)
    table.report(going, 3)
    table.lay_out()
    assert table.card_of(3) in hand
    assert not table.offers(3)
    assert table.play() == [0, 3, 3, 0]


@pytest.mark.parametrize("players", [3, 4])
def test_a_leader_who_left_is_skipped_and_everyone_discards_one(players):
    table = Table(players, size=32)
    oldest = table.hand(1)[0]
    table.report("leave", 0)
    assert (table.leader, table.view()["skipped"]) == (1, [0])
    assert oldest not in table.hand(1)
    assert table.play_out() == [*range(1, players)] * 2
    assert not any(player.hand for player in table.state.players)


def test_the_round_is_scored_once_when_its_last_voter_or_its_leader_goes():
    table = Table(4)
    table.play({1: 0, 2: 1})
    table.report("leave", 0)
    table.report("away", 3)
    assert table.steps == [4, 4, 0, 0]
    table.report("back", 3)
    assert (table.steps, table.leader) == ([4, 4, 0, 0], 1)
    table.do(None, "close")
    assert table.outcome.winners == (1,)


def test_someone_who_is_back_in_time_votes():
    table = Table(4)
    table.report("away", 3)
    table.lay_out()
    table.report("back", 3)
    assert table.play() == [0, 3, 3, 3]


def test_with_one_player_present_the_game_rests_and_spends_no_cards():
    table = Table(4)
    for seat in (3, 2, 1, 0):
        table.report("away", seat)
    table.report("back", 0)
    assert table.view()["resting"]
    table.report("back", 2)
    assert (table.view()["round"], table.view()["thinking"]) == (1, [0])


def test_with_one_player_left_the_game_is_over():
    table = Table(2)
    table.report("leave", 1)
    assert table.outcome.winners == ()


def test_changing_places_lets_nobody_lead_twice_in_a_circuit():
    table = Table(4, size=32)
    table.play()
    table.do(None, "reorder", order=[1, 0, 3, 2])
    assert table.play_out() == [1, 3, 2, 1, 0, 3, 2]


def test_the_next_player_stands_in_for_an_adult_who_is_away():
    table = Table(3, "children")
    hand = table.hand(0)
    table.report("away", 0)
    assert (table.leader, table.hand(1)) == (1, hand)
    table.associate()
    table.report("back", 0)
    assert table.play() == [0, 0, 1]
    assert table.leader == 0


def test_an_association_can_be_undone_and_its_offers_do_not_come_back():
    table = Table(4)
    earlier, moment = table.state, table.offers(0)[0].moment
    table.associate()
    table.report("away", 3)
    undo(table, earlier)
    assert (table.stage, table.view(0)["chosen"]) == ("associate", [])
    assert table.offers(0)[0].moment != moment
    assert table.state.players[3].away
    assert GAME.news(table.state)[0]["removed"]


@pytest.mark.parametrize(
    ("players", "before", "move"),
    [(4, Table.associate, Table.lay_out), (4, Table.lay_out, Table.play), (2, id, Table.associate)],
)
def test_nothing_is_undone_once_pictures_or_votes_were_seen(players, before, move):
    table = Table(players)
    before(table)
    earlier = table.state
    move(table)
    with pytest.raises(IllegalMove, match="cannot_undo"):
        undo(table, earlier)


@pytest.mark.parametrize("mode", GAME.modes)
@pytest.mark.parametrize("players", range(2, 8))
def test_amid_comings_goings_and_undos_nobody_waits_for_an_empty_chair(mode, players):
    dice = Random(f"{mode} {players}")
    table = Table(players, mode, seed=players, reshuffle=mode == "clouds")
    while not table.outcome:
        earlier, seat = table.state, dice.randrange(players)
        with suppress(IllegalMove):
            if table.state.resting or dice.random() < 0.2:
                table.report(dice.choices(["away", "back", "leave"], [20, 40, 1])[0], seat)
            elif dice.random() < 0.02:
                order = table.view()["order"]
                table.do(None, "reorder", order=dice.sample(order, len(order)))
            else:
                action = GAME.random_action(table.state, table.now, dice)
                table.now = action.at
                table.do(action.seat, action.type, **action.args)
                if dice.random() < 0.05:
                    undo(table, earlier)
        assert all(table.state.players[each].present for each in table.view()["thinking"])
        assert all(table.offers(each) for each in table.view()["thinking"])
