from tests.games.igroskaz.scene import Table, refused


def test_the_worked_game(table):
    petya, lena, danila, ivan = table.players
    table.listens()
    table.hears("kingdom")
    petya.lays("kingdom")
    table.hears("master", "old-person")
    petya.lays("master")
    lena.interrupts("old-person")
    table.hears("child")
    lena.lays("child")
    table.hears("bird")
    danila.interrupts("bird")
    table.hears("evil")
    lena.applauds("bird", 1)
    ivan.interrupts("evil")
    table.hears("minstrel")
    ivan.lays("minstrel")
    petya.challenges("ghost")
    table.hears()
    petya.does("finish_version")
    lena.votes(petya)
    danila.votes(petya)
    lena.applauds("ghost", 1)
    assert table.storyteller is petya
    assert [len(player.hand) for player in table.players] == [5, 6, 7, 6]
    assert [player.applause for player in table.players] == [1, 0, 1, 0]
    assert [entry["seat"] for entry in table.entries("phrase")] == [0, 0, 1, 1, 2, 3, 0]


def test_the_turn_changes_at_once_but_the_former_storyteller_draws_after_ten_seconds(table):
    table.lena.interrupts("child")
    table.wait(9.9)
    assert table.storyteller is table.lena
    assert table.petya.drew == 0
    table.wait(0.2)
    assert table.petya.drew == 1
    with refused("nothing_to_dispute"):
        table.petya.does("dispute")


def test_another_card_closes_the_dispute_window(table):
    table.lena.interrupts("child")
    table.lena.lays("love")
    assert table.petya.drew == 1
    assert not table.petya.offers("dispute")


def test_a_pass_closes_the_dispute_window(table):
    table.lena.interrupts("child")
    table.lena.does("pass")
    assert (table.petya.drew, table.lena.drew) == (1, 1)
    assert table.storyteller is table.danila


def test_a_new_interruption_closes_the_dispute_window(table):
    table.lena.interrupts("child")
    table.wait(3)
    table.danila.interrupts("bird")
    assert (table.petya.drew, table.lena.drew) == (1, 0)
    assert table.view["dispute"]["card"]["id"] == "bird"


def test_a_challenge_closes_the_dispute_window(table):
    table.lena.interrupts("child")
    table.ivan.challenges("jester")
    assert table.petya.drew == 1


def test_a_failed_interruption_costs_two_cards_and_reveals_none_to_the_storyteller(table):
    table.reads()
    table.wait(1)
    table.lena.interrupts("child")
    told = table.reads()
    table.ivan.applauds("child", 2)
    table.petya.does("dispute")
    assert not table.lena.offers("vote")
    table.danila.votes("no")
    assert table.storyteller is table.petya
    assert (table.petya.drew, table.lena.drew) == (0, 2)
    assert "child" in table.lena.hand
    assert table.lena.applause == 0
    assert table.card("child")["removed"]
    assert table.phrase(told)["rejected"]
    assert table.view["pace"]["cardless"] == 1


def test_an_interruption_stands_unless_more_than_half_reject_it():
    table = Table(3)
    table.lena.interrupts("child")
    table.petya.does("dispute")
    table.danila.votes("yes")
    assert table.storyteller is table.lena
    assert (table.petya.drew, table.lena.drew) == (1, 0)
    with refused("cannot_object"):
        table.petya.objects("child")


def test_an_interrupter_may_concede(table):
    table.lena.interrupts("child")
    table.petya.does("dispute")
    table.lena.does("concede")
    assert table.storyteller is table.petya
    assert table.lena.drew == 2


def test_of_simultaneous_interruptions_the_first_stands(table):
    table.lena.interrupts("child")
    table.wait(0.3)
    with refused("too_late") as caught:
        table.danila.interrupts("bird")
    assert caught.value.details == {"player": table.lena.seat}
    assert table.danila.view["dispute"]["seat"] == table.lena.seat
    assert "bird" in table.danila.hand
    assert table.danila.drew == 0


def test_the_interrupt_button_outlasts_phrases_cards_and_applause_but_not_the_turn(table):
    button = table.danila.offers("interrupt")[0]
    table.reads("kingdom")
    table.petya.lays("kingdom")
    table.lena.applauds("kingdom", 1)
    table.wait(60)
    assert button in table.danila.offers("interrupt")
    table.lena.interrupts("child")
    table.lena.does("pass")
    table.danila.does("pass")
    table.ivan.does("pass")
    assert table.storyteller is table.petya
    assert button not in table.danila.offers("interrupt")


def test_two_players_cards_may_share_a_phrase_and_the_count_starts_afresh(table):
    shared = table.reads("kingdom", "child")
    table.petya.lays("kingdom")
    table.reads()
    table.lena.interrupts("child")
    assert table.phrase_of("kingdom") == table.phrase_of("child") == shared
    assert table.view["pace"]["cardless"] == 0
    assert table.flags == []


def test_a_late_transcript_belongs_to_whoever_spoke_it(table):
    table.listens()
    table.wait(3)
    table.lena.interrupts("child")
    table.wait(2)
    late = table.transcribes(0, 4, "child")
    assert table.phrase(late)["seat"] == table.petya.seat
    assert table.phrase_of("child") == late
    assert table.view["pace"]["phrases"] == []


def test_a_bare_interrupt_holds_the_clocks(table):
    table.listens()
    table.hears("kingdom")
    table.petya.lays("kingdom")
    table.wait(7)
    table.apply("hold")
    table.wait(4.5)
    assert table.flags == []
    assert table.view["challenge"]
    table.wait(1)
    assert table.flags == ["pause"]


def test_only_a_card_in_hand_can_be_played_and_only_in_its_role(table):
    with refused("not_in_hand"):
        table.lena.interrupts("bird")
    with refused("own_turn"):
        table.petya.interrupts("kingdom")
    with refused("not_storyteller"):
        table.lena.lays("child")
