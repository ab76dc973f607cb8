from dataclasses import replace

import pytest

from games.game import Setup
from tests.games.igroskaz.scene import GAME, Table, refused

DECK = GAME.deck("en")


@pytest.mark.parametrize(("players", "cards"), [(2, 9), (3, 8), (4, 7), (5, 6), (6, 5), (12, 5)])
def test_hands_shrink_as_the_table_grows(players, cards):
    story = GAME.start(Setup(players), DECK)
    for seat in range(players):
        assert len(GAME.view(story, seat)["hand"]) == cards
        assert GAME.view(story, seat)["ending"]["text"]


def test_the_first_storyteller_is_picked_or_drawn_by_lot():
    assert GAME.start(Setup(4, first=2), DECK).storyteller == 2
    assert {GAME.start(Setup(4, seed), DECK).storyteller for seed in range(30)} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        (Setup(1), "bad_player_count"),
        (Setup(13), "bad_player_count"),
        (Setup(3, first=3), "no_such_player"),
        (Setup(3, mode="clouds"), "unknown_mode"),
        (Setup(3, options={"pause": 11}), "bad_option"),
    ],
)
def test_a_bad_setup_is_refused(setup, code):
    with refused(code):
        GAME.start(setup, DECK)


def test_a_deck_must_fill_every_hand():
    with refused("deck_too_small"):
        GAME.start(Setup(4), replace(DECK, cards=DECK.cards[:27]))


def test_open_hands_show_story_cards_to_all():
    assert len(Table(open_hands=True).view["players"][1]["hand"]) == 7
    assert Table().view["players"][1]["hand"] is None


def test_a_pass_costs_one_card_and_follows_the_order_past_empty_chairs(table):
    table.apply("reorder", order=[0, 3, 2, 1])
    table.apply("away", player=3)
    table.petya.does("pass")
    assert (table.storyteller, table.petya.drew) == (table.danila, 1)
    with refused("bad_order"):
        table.apply("reorder", order=[0, 0, 1, 2])


def test_when_the_deck_is_empty_nothing_is_drawn_and_play_goes_on():
    table = Table(deck=1)
    table.petya.does("pass")
    table.lena.does("pass")
    assert [player.drew for player in table.players] == [1, 0, 0, 0]
    assert table.storyteller is table.danila


def test_a_late_player_gets_a_hand_and_a_place(table):
    table.apply("join")
    view = GAME.view(table.story, 4)
    assert (len(view["hand"]), view["order"]) == (6, [0, 1, 2, 3, 4])
    assert view["ending"]
    assert table.storyteller is table.petya


def test_a_storyteller_who_is_away_keeps_the_turn_until_the_table_skips_them(table):
    with refused("not_away"):
        table.apply("skip")
    table.apply("away", player=0)
    assert table.storyteller is table.petya
    table.apply("skip")
    assert table.storyteller is table.lena


def test_a_storyteller_who_leaves_passes_the_turn_and_cannot_win(table):
    table.petya.lays("kingdom")
    table.lena.applauds("kingdom", 2)
    table.apply("leave", player=0)
    assert (table.storyteller, table.laid) == (table.lena, ["kingdom"])
    assert GAME.actions(table.story, 0) == []
    table.apply("close")
    assert table.outcome.winners == (1, 2, 3)


def test_the_last_voter_leaving_closes_the_vote(table):
    table.lena.objects()
    table.danila.votes("yes")
    table.apply("leave", player=3)
    assert table.view["contest"] is None


@pytest.mark.parametrize(("leaver", "storyteller"), [(0, 2), (2, 0)])
def test_a_contender_who_leaves_loses_the_challenge(table, leaver, storyteller):
    table.petya.lays("fire")
    table.danila.challenges("casket")
    table.apply("leave", player=leaver)
    assert (table.view["contest"], table.storyteller.seat) == (None, storyteller)


def test_a_failed_interruption_never_returns_the_turn_to_an_empty_chair(table):
    table.lena.interrupts("child")
    table.apply("leave", player=0)
    table.danila.does("dispute")
    table.ivan.votes("no")
    assert table.storyteller is table.danila


def test_the_story_closes_when_the_last_player_leaves(table):
    for seat in range(4):
        assert table.outcome is None
        table.apply("leave", player=seat)
    assert table.outcome.winners == ()
