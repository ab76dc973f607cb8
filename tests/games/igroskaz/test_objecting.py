import pytest

from tests.games.igroskaz.scene import Table, refused


def test_a_rejected_card_returns_with_one_more_and_the_turn_passes_clockwise(table):
    phrase = table.reads("kingdom")
    table.petya.lays("kingdom")
    table.ivan.objects("kingdom")
    table.danila.votes("no")
    assert table.storyteller is table.lena
    assert "kingdom" in table.petya.hand
    assert table.petya.drew == 1
    assert table.phrase(phrase)["rejected"]


def test_rushed_cards_are_voted_on_one_by_one_and_one_card_is_drawn(table):
    for card in ("kingdom", "master", "fire"):
        table.petya.lays(card)
    table.lena.objects("kingdom", "master", "fire")
    for voter in (table.lena, table.danila):
        voter.votes("yes", "kingdom")
        voter.votes("no", "master")
        voter.votes("no", "fire")
    assert table.laid == ["kingdom"]
    assert table.petya.drew == 1


def test_only_cards_of_this_turn_can_be_objected_to(table):
    table.petya.lays("kingdom")
    for player in table.players:
        player.does("pass")
    with refused("cannot_object"):
        table.lena.objects("kingdom")


def test_a_failed_objection_costs_nothing_but_a_card_faces_only_one(table):
    table.petya.lays("kingdom")
    table.lena.objects("kingdom")
    table.danila.votes("yes")
    table.ivan.votes("yes")
    assert table.storyteller is table.petya
    assert [player.drew for player in table.players] == [0, 0, 0, 0]
    with refused("cannot_object"):
        table.ivan.objects("kingdom")


def test_a_twist_with_no_card_can_be_rejected_once_per_objector_per_turn(table):
    twist = table.reads()
    table.lena.objects()
    table.wait(30)
    with refused("already_objected"):
        table.lena.objects()
    table.danila.objects()
    table.lena.votes("no")
    assert table.storyteller is table.lena
    assert table.petya.drew == 1
    assert table.phrase(twist)["rejected"]


def test_a_missing_vote_is_not_a_vote_against(table):
    table.petya.lays("kingdom")
    table.lena.objects("kingdom")
    table.wait(29.9)
    assert table.view["contest"]
    table.wait(0.2)
    assert table.view["contest"] is None
    assert table.laid == ["kingdom"]


def test_the_table_sees_who_has_voted_but_not_how(table):
    table.lena.objects()
    table.danila.votes("yes")
    assert table.view["contest"]["questions"] == [{"card": None, "voted": [1, 2], "mine": None}]
    assert table.danila.view["contest"]["questions"][0]["mine"] == "yes"
    with refused("already_voted"):
        table.danila.votes("no")
    with refused("not_a_voter"):
        table.petya.votes("yes")


def test_players_who_are_away_do_not_count(table):
    table.lena.objects()
    table.danila.votes("yes")
    table.apply("away", player=table.ivan.seat)
    assert table.view["contest"] is None
    assert table.storyteller is table.petya


@pytest.mark.parametrize("move", ["dispute", "object"])
@pytest.mark.parametrize(("choice", "storyteller"), [("yes", 1), ("no", 0)])
def test_with_two_players_a_contest_succeeds_only_when_both_agree(move, choice, storyteller):
    table = Table(2)
    table.lena.interrupts("child")
    if move == "object":
        table.wait(10)
    table.petya.does(move)
    table.lena.votes(choice)
    assert table.view["contest"] is None
    assert table.storyteller.seat == storyteller


def test_a_late_vote_never_lands_on_the_next_contest(table):
    table.lena.objects()
    stale = table.ivan.offers("vote")
    table.wait(30)
    table.danila.objects()
    assert not [offer for offer in table.ivan.offers("vote") if offer in stale]


def test_the_challenge_window_waits_out_an_objection(table):
    table.petya.lays("monster")
    table.wait(4)
    table.danila.objects("monster")
    table.wait(30 + 5.9)
    assert table.lena.offers("challenge")


def test_talk_during_a_vote_is_no_part_of_the_tale(table):
    table.listens()
    table.lena.objects()
    talk = table.hears()
    table.wait(30)
    assert table.phrase(talk)["struck"]
    assert table.view["pace"]["cardless"] == 0
