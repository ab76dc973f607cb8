import pytest

from games.game import IllegalMove
from games.imaginarium.track import breaks_form
from tests.games.imaginarium.scene import DECK, GAME, Table


def refused(code):
    return pytest.raises(IllegalMove, match=f"^{code}$")


@pytest.mark.parametrize("size", [98, 200])
@pytest.mark.parametrize(
    ("players", "cards", "rounds"),
    [(3, 75, 15), (4, 96, 24), (5, 75, 15), (6, 72, 12), (7, 98, 14)],
)
def test_the_deck_is_cut_so_that_it_comes_out_even(players, cards, rounds, size):
    table = Table(players, size=size)
    assert table.play_out() == list(range(players)) * (rounds // players)
    assert table.outcome.rounds == rounds
    assert len(table.state.discards) == cards


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(3, 44, 6), (3, 45, 9), (4, 47, 8), (5, 74, 10), (7, 97, 7)]
)
def test_a_smaller_deck_still_lets_everyone_lead_equally_often(players, size, rounds):
    assert len(Table(players, size=size).play_out()) == rounds


@pytest.mark.parametrize(
    ("players", "mode", "needed"),
    [(2, None, 13), (3, None, 30), (4, None, 32), (5, None, 50), (6, None, 36), (7, None, 49)],
)
def test_too_small_a_deck_is_refused_with_the_number_needed(players, mode, needed):
    Table(players, mode, size=needed).play_out()
    with refused("too_few_pictures") as refusal:
        Table(players, mode, size=needed - 1)
    assert refusal.value.details == {"needed": needed, "found": needed - 1}


def test_a_choice_and_a_vote_can_be_changed_until_the_last_has_chosen():
    table = Table(4)
    table.associate()
    first, second, *_ = table.hand(1)
    table.do(1, "add", card=first)
    table.do(1, "add", card=second)
    table.lay_out()
    assert table.card_of(1) == second
    assert first in table.hand(1)
    with refused("nothing_to_add"):
        table.do(1, "add", card=first)
    table.do(1, "vote", card=table.card_of(2))
    assert table.play({1: 0, 2: 0, 3: 0}) == [0, 3, 3, 3]


def test_the_leader_does_not_vote_and_nobody_votes_for_their_own():
    table = Table(4)
    table.lay_out()
    assert not table.offers(0, "vote")
    assert table.card_of(1) not in [offer.args["card"] for offer in table.offers(1)]
    with refused("not_a_voter"):
        table.do(0, "vote", card=table.card_of(1))
    with refused("own_picture"):
        table.do(1, "vote", card=table.card_of(1))


def test_a_noise_needs_no_words_and_words_can_be_mended_until_the_reveal():
    table = Table(4)
    with refused("empty_text"):
        table.associate("  ")
    table.do(0, "say_aloud", card=table.hand(0)[0])
    assert table.view()["association"] == {"text": ""}
    table.lay_out()
    with refused("not_the_leader"):
        table.do(1, "correct", text="mine")
    table.do(0, "correct", text="a howl")
    table.play()
    assert table.view()["reveal"]["text"] == "a howl"
    assert not table.offers(0)


@pytest.mark.parametrize(
    ("form", "cells"),
    [
        ("four_words", (3, 18, 25, 28, 43)),
        ("film", (5, 21, 31, 38)),
        ("question", (6, 10, 17, 26)),
        ("story", (8, 15, 19, 32)),
        ("someone", (12, 23, 29, 35)),
        (None, (0, 1, 2, 4, 7, 20, 34, 39, 40)),
    ],
)
def test_the_flag_under_the_leaders_elephant_sets_the_form(form, cells):
    table = Table(4)
    for cell in cells:
        table.stand(cell, 3, 5, 6)
        assert table.view()["form"] == form


@pytest.mark.parametrize(("option", "form"), [("story", "story"), ("free", None)])
def test_one_form_can_hold_for_the_whole_game(option, form):
    table = Table(4, form=option)
    table.stand(3, 0, 0, 0)
    assert table.view()["form"] == form
    assert not any(table.view()["track"]["cells"])


@pytest.mark.parametrize(
    ("form", "text", "broken"),
    [
        ("four_words", "It's a long-lost key", False),
        ("four_words", "Жар-пти́ца — это,конечно, я!", False),
        ("four_words", "Only three words ...", True),
        ("four_words", "one two three four five", True),
        ("question", "You again?", False),
        ("question", "And who is there", False),
        ("question", "Nobody knows who is there.", True),
        ("film", "anything", False),
    ],
)
def test_the_game_can_tell_a_word_count_and_a_question(form, text, broken):
    assert breaks_form(form, text, ["who"]) == broken


def test_the_last_reveal_stays_a_while_and_equals_share_the_win():
    table = Table(4, finish=34)
    table.stand(0, 31, 31, 30)
    table.play()
    assert table.view()["reveal"] and not table.outcome
    table.now = GAME.deadline(table.state)
    table.do(None, "tick")
    assert (table.outcome.scores, table.outcome.winners) == ((0, 34, 34, 33), (1, 2))


def test_laps_count_toward_the_lead():
    table = Table(4)
    table.stand(39, 38, 0, 0)
    table.play()
    places = [(each["lap"], each["cell"]) for each in table.view()["elephants"]]
    assert places[:2] == [(1, 39), (2, 1)]
    table.do(None, "close")
    assert table.outcome.winners == (1,)


def test_with_no_second_lap_the_last_cell_is_the_finish():
    table = Table(4, second_lap=False)
    table.stand(0, 38, 0, 0)
    assert table.play_out() == [0]
    assert table.view()["elephants"][1]["cell"] == 39


@pytest.mark.parametrize(
    ("players", "mode", "size"), [(3, None, 30), (4, None, 33), (3, "children", 8)]
)
def test_with_reshuffling_hands_stay_full_until_the_host_stops(players, mode, size):
    table = Table(players, mode, size=size, reshuffle=True)
    for _ in range(30):
        table.play()
    assert len(table.hand(0)) == 6
    table.do(None, "close")
    assert table.outcome.rounds == 30


def test_against_the_mammoth_the_association_comes_before_anyone_looks():
    table = Table(2)
    assert table.hand(0) == table.hand(1) == []
    assert not any(offer.args for offer in table.offers(0))
    table.associate()
    hands = {*table.hand(0), *table.hand(1)}
    assert len(hands) == 12
    table.lay_out()
    assert (len(table.view()["shown"]), len(table.offers(0, "vote"))) == (5, 3)
    table.play()
    assert table.leader == 1
    table.associate()
    assert hands.isdisjoint([*table.hand(0), *table.hand(1)])


def test_against_the_mammoth_a_third_pick_replaces_the_first():
    table = Table(2)
    table.associate()
    for card in (picks := table.hand(0)[:3]):
        table.do(0, "add", card=card)
    assert table.view(0)["chosen"] == picks[1:]
    table.do(0, "take_back", card=picks[1])
    assert table.view()["thinking"] == [0, 1]


@pytest.mark.parametrize(
    ("steps", "votes", "winners"),
    [
        ((18, 19), {0: DECK, 1: DECK}, (0, 1)),
        ((19, 17), {0: 1, 1: 0}, ()),
        ((19, 19), {0: DECK, 1: 0}, ()),
    ],
)
def test_the_race_with_the_mammoth_ends_at_cell_20(steps, votes, winners):
    table = Table(2)
    table.stand(*steps)
    table.play(votes)
    table.do(0, "finish")
    assert table.outcome.winners == winners


def test_children_see_no_dark_picture_and_the_adult_always_leads_with_six():
    table, rounds = Table(3, "children", dark=28, first=1), 0
    while table.stage != "closing":
        assert (table.leader, len(table.hand(1)), table.hand(0)) == (1, 6, [])
        table.associate()
        assert len(table.view()["shown"]) == 3
        assert all(card["id"] >= "p028" for card in table.view()["shown"])
        table.play({0: DECK, 2: DECK})
        rounds += 1
    assert rounds == 21
    assert len(table.state.deck) < 3
    table.do(None, "finish")
    assert table.outcome.winners == (0, 2)


def test_the_childrens_game_ends_at_the_cell_that_the_host_sets():
    assert len(Table(2, "children", finish=10).play_out()) == 10
