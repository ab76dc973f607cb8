import pytest

from tests.games.igroskaz.scene import Table, refused


def challenged(players=4, **options):
    table = Table(players, **options)
    table.petya.lays("monster")
    table.wait(1)
    table.lena.challenges("servant")
    return table


def test_a_challenger_with_more_votes_takes_the_turn():
    table = challenged()
    table.lena.does("finish_version")
    table.danila.votes(table.lena)
    table.ivan.votes(table.lena)
    assert table.storyteller is table.lena
    assert (table.petya.drew, table.lena.drew) == (1, 0)
    assert table.laid == ["monster", "servant"]
    assert not table.ivan.offers("challenge")


def test_a_tied_challenge_leaves_the_turn_with_the_storyteller():
    table = challenged()
    version = table.reads()
    table.wait(1)
    table.lena.does("finish_version")
    table.ivan.votes(table.lena)
    table.danila.votes(table.petya)
    assert table.storyteller is table.petya
    assert (table.petya.drew, table.lena.drew) == (0, 2)
    assert table.laid == ["monster"]
    assert table.story.deck[-1].id == "servant"
    assert table.phrase(version).items() >= {"seat": 1, "version": True, "rejected": True}.items()


def test_a_challenge_needs_an_interrupt_card_of_the_same_kind(table):
    table.petya.lays("monster")
    with refused("not_an_interrupt"):
        table.lena.challenges("child")
    with refused("wrong_kind"):
        table.lena.challenges("island")
    assert [offer.args["card"] for offer in table.lena.offers("challenge")] == ["servant"]


def test_the_chance_lasts_until_the_next_card_or_ten_seconds(table):
    table.petya.lays("monster")
    table.petya.lays("kingdom")
    with refused("wrong_kind"):
        table.lena.challenges("servant")
    table.wait(10)
    with refused("nothing_to_challenge"):
        table.lena.challenges("island")


def test_an_interrupt_card_can_be_laid_as_an_ordinary_one(table):
    table.petya.lays("ghost")
    assert table.laid == ["ghost"]


def test_the_challenger_speaks_for_up_to_a_minute_with_pace_suspended():
    table = challenged(pace="strict")
    table.listens()
    for _ in range(5):
        table.hears()
    table.wait(47)
    assert table.view["contest"]["stage"] == "version"
    assert table.view["speaker"] == table.lena.seat
    table.wait(1)
    assert table.view["contest"]["stage"] == "vote"
    assert table.view["speaker"] is None


def test_during_a_contest_only_voting_and_applause_are_possible():
    table = challenged()
    with refused("contest_running"):
        table.petya.lays("fire")
    with refused("contest_running"):
        table.danila.interrupts("bird")
    with refused("contest_running"):
        table.ivan.challenges("jester")
    with refused("contest_running"):
        table.ivan.objects("monster")
    table.ivan.applauds("monster", 2)
    assert table.petya.applause == 2


def test_a_challenge_that_lost_the_race_to_an_interruption_stays_secret(table):
    table.petya.lays("monster")
    (tapped,) = table.lena.offers("challenge")
    table.danila.interrupts("bird")
    with refused("too_late"):
        table.lena.does("challenge", **tapped.args)
    assert "servant" in table.lena.hand


def test_a_contender_who_concedes_counts_for_the_other_version():
    table = challenged()
    table.lena.does("finish_version")
    table.petya.does("concede")
    table.danila.votes(table.lena)
    assert table.storyteller is table.lena
    assert table.entries("vote")[0]["tallies"][0].items() >= {"yes": 0, "no": 3}.items()


@pytest.mark.parametrize(("choice", "storyteller"), [(0, 0), (1, 1), (None, 0)])
def test_of_two_players_the_challenger_wins_only_if_the_storyteller_agrees(choice, storyteller):
    table = challenged(2)
    table.lena.does("finish_version")
    if choice is None:
        table.wait(30)
    else:
        table.petya.votes(choice)
    assert table.view["contest"] is None
    assert table.storyteller.seat == storyteller


def test_a_challenger_who_concedes_needs_no_vote():
    table = challenged()
    table.lena.does("concede")
    assert table.view["contest"] is None
    assert table.lena.drew == 2


def test_an_empty_deck_does_not_hand_the_failed_card_back():
    table = challenged(deck=0)
    table.lena.does("concede")
    assert "servant" not in table.lena.hand
