from tests.games.igroskaz.scene import Table, refused


def at_the_ending(**options):
    table = Table(**options)
    table.petya.lays_all()
    table.petya.does("ending")
    table.wait(10)
    return table


def finished_by_ivan(table):
    table.ivan.interrupts("evil")
    table.ivan.lays_all()
    table.ivan.does("ending")
    table.wait(40)
    return table.outcome


def earn(table, player, amount):
    """The storyteller lays a card, gets up to 6 applause for it, and passes."""
    card = player.hand[0]
    player.lays(card)
    for giver in table.players:
        if giver is not player:
            giver.applauds(card, min(2, amount))
            amount -= min(2, amount)
    player.does("pass")


def test_a_giver_has_one_gift_per_card_and_may_change_it_after_the_turn(table):
    table.petya.lays("kingdom")
    table.lena.applauds("kingdom", 2)
    table.ivan.applauds("kingdom", 2)
    table.petya.does("pass")
    table.lena.applauds("kingdom", 1)
    assert table.petya.applause == table.card("kingdom")["applause"] == 3
    assert table.lena.view["gifts"] == {"kingdom": 1}


def test_applause_is_for_another_players_laid_card_and_at_most_two(table):
    table.petya.lays("kingdom")
    with refused("own_card"):
        table.petya.applauds("kingdom", 1)
    with refused("not_on_table"):
        table.lena.applauds("master", 1)
    with refused("bad_amount"):
        table.lena.applauds("kingdom", 3)


def test_the_table_is_not_told_who_withheld(table):
    table.petya.lays("kingdom")
    before = table.view, table.petya.view
    table.lena.applauds("kingdom", 0)
    assert (table.view, table.petya.view) == before
    assert table.story.news == ()


def test_a_claim_opens_the_applause_prompt_for_a_while_and_scores_nothing(table):
    with refused("nothing_to_applaud"):
        table.petya.does("claim_applause")
    table.petya.lays("kingdom")
    table.petya.does("claim_applause")
    assert table.lena.view["ovation"]["card"]["id"] == "kingdom"
    table.wait(12)
    assert (table.view["ovation"], table.petya.applause) == (None, 0)


def test_the_ending_needs_an_empty_hand(table):
    with refused("cards_left"):
        table.petya.does("ending")


def test_the_ending_waits_in_secret_for_an_open_window(table):
    table.petya.lays_all()
    table.petya.does("ending")
    assert table.view["finale"].items() >= {"waiting": True, "ending": None}.items()
    assert table.entries("ending") == []
    table.wait(10)
    assert table.view["finale"]["ending"] == table.petya.view["ending"]


def test_a_challenge_to_the_last_card_can_still_take_the_turn(table):
    for card in reversed(table.petya.hand):
        table.petya.lays(card)
    table.petya.does("ending")
    table.lena.challenges("island")
    table.lena.does("finish_version")
    table.wait(20)
    table.danila.votes(table.lena)
    table.ivan.votes(table.lena)
    assert (table.storyteller, table.view["finale"]) == (table.lena, None)
    assert table.entries("ending") == []


def test_the_ending_cannot_be_interrupted_or_challenged():
    table = at_the_ending()
    with refused("ending_laid"):
        table.lena.interrupts("child")
    with refused("nothing_to_challenge"):
        table.lena.challenges("servant")


def test_the_ending_stands_once_the_others_accept_it():
    table = at_the_ending()
    table.lena.does("accept_ending")
    table.danila.does("accept_ending")
    table.lena.applauds("fire", 2)
    assert table.outcome is None
    table.ivan.does("accept_ending")
    assert (table.outcome.scores, table.outcome.winners) == ((7, 0, 0, 0), (0,))
    assert table.entries("ending")[0]["stands"]
    with refused("game_over"):
        table.lena.applauds("fire", 1)


def test_the_ending_stands_after_thirty_seconds_with_no_pause_clock():
    table = at_the_ending(pace="strict")
    table.listens()
    table.wait(29.9)
    assert table.outcome is None
    table.wait(0.2)
    assert table.outcome.winners == (0,)


def test_a_rejected_ending_is_replaced_and_the_turn_passes_with_one_card():
    table = at_the_ending()
    rejected = table.petya.view["ending"]
    table.lena.objects()
    table.ivan.votes("no")
    assert (table.storyteller, len(table.petya.hand)) == (table.lena, 1)
    assert table.petya.view["ending"] != rejected
    assert table.story.endings[-1].id == rejected["id"]
    assert table.entries("ending")[0]["removed"]


def test_an_ending_that_outlives_an_objection_stands():
    table = at_the_ending()
    table.lena.objects()
    table.ivan.votes("yes")
    table.danila.votes("yes")
    assert table.outcome.winners == (0,)


def test_the_ending_is_a_card_like_any_other_for_the_pace_rule(table):
    for card in table.petya.hand:
        table.reads(card)
        table.petya.lays(card)
    table.petya.does("ending")
    table.lena.does("call", flag="second_card", card="ending")
    table.petya.does("accept")
    assert table.view["finale"] is None
    table.reads()
    table.petya.does("ending")
    assert table.flags == []


def test_the_most_applause_beats_the_ending(table):
    earn(table, table.petya, 6)
    assert finished_by_ivan(table).winners == (0,)


def test_among_tied_players_the_one_who_laid_the_ending_wins(table):
    earn(table, table.petya, 5)
    outcome = finished_by_ivan(table)
    assert (outcome.scores, outcome.winners) == ((5, 0, 0, 5), (3,))


def test_a_tie_that_leaves_out_the_one_who_laid_the_ending_is_shared(table):
    earn(table, table.petya, 6)
    earn(table, table.lena, 6)
    assert finished_by_ivan(table).winners == (0, 1)


def test_the_host_can_close_a_story_unfinished_with_no_bonus():
    table = at_the_ending()
    table.lena.applauds("fire", 1)
    table.apply("close")
    assert table.outcome.scores == (1, 0, 0, 0)
    assert table.entries("end")[0]["unfinished"]
