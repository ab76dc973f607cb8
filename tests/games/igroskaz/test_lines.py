"""Whose each phrase is, when the voice is known or a command is heard late."""

from tests.games.igroskaz.scene import Table, refused

PETYA, LENA, DANILA, IVAN = range(4)
BY_LENA = {"voice": LENA, "ruled_out": [PETYA, DANILA, IVAN]}


def place(table, phrase):
    entry = table.phrase(phrase)
    return entry["seat"], "talk" if entry["struck"] else "version" if entry["version"] else "tale"


def test_table_talk_is_out_of_the_tale_and_counts_toward_no_foul(table):
    talk = [table.hears(doubtful=True, **BY_LENA) for _ in range(5)]
    assert {place(table, phrase) for phrase in talk} == {(LENA, "talk")}
    assert table.view["pace"]["phrases"] == table.flags == []


def test_a_stranger_is_table_talk_and_an_unsure_voice_is_the_storyteller(table):
    assert place(table, table.hears(ruled_out=[PETYA, LENA, DANILA, IVAN])) == (PETYA, "talk")
    assert place(table, table.hears(ruled_out=[DANILA])) == (PETYA, "tale")


def test_table_talk_does_not_keep_the_pause_clock_from_running(table):
    table.listens()
    table.hears()
    for _ in range(3):
        assert table.flags == []
        table.hears(doubtful=True, **BY_LENA)
    table.wait(1)
    assert table.flags == ["pause"]


def test_clapping_and_laughter_keep_the_pause_clock_from_running(table):
    table.listens()
    table.hears()
    for _ in range(4):
        table.wait(5)
        table.apply("reaction")
    assert table.flags == []


def test_words_after_a_spoken_interruption_are_the_interrupters_however_late_the_card(table):
    before = table.hears()
    said = table.now
    table.wait(1)
    unsure, known = table.hears(), table.hears(**BY_LENA)
    table.lena.interrupts("child")
    table.apply("backdate", said=said)
    assert place(table, before) == (PETYA, "tale")
    assert place(table, unsure) == place(table, known) == (LENA, "tale")
    assert [phrase["id"] for phrase in table.view["pace"]["phrases"]] == [unsure, known]


def test_the_former_storyteller_keeps_the_sentence_that_was_interrupted(table):
    table.wait(5)
    table.lena.interrupts("child")
    table.wait(4)
    by_petya = {"voice": PETYA, "ruled_out": [LENA]}
    assert place(table, table.transcribes(4.8, 8, **by_petya)) == (PETYA, "tale")
    assert place(table, table.transcribes(8, 9, **by_petya)) == (PETYA, "talk")


def test_a_challenge_said_in_time_counts_after_the_window_has_closed(table):
    table.petya.lays("monster")
    table.wait(16)
    version = table.transcribes(10, 14)
    table.apply("hold", kind="challenge", player=LENA, said=8)
    table.lena.challenges("servant")
    table.apply("backdate", said=8)
    assert place(table, version) == (LENA, "version")
    table.lena.does("finish_version")
    table.danila.votes(table.petya)
    assert table.phrase(version)["rejected"]


def test_a_challenge_said_too_late_holds_nothing(table):
    table.petya.lays("monster")
    table.wait(16)
    table.apply("hold", kind="challenge", said=11)
    assert table.view["hold"] is table.view["challenge"] is None


def test_one_tap_moves_a_line_into_the_tale_or_to_another_teller(table):
    line = table.hears(ruled_out=[PETYA])
    table.petya.does("move_line", phrase=line)
    assert place(table, line) == (PETYA, "tale")
    table.wait(3)
    table.lena.interrupts("child")
    with refused("cannot_move_line"):
        table.apply("move_line", phrase=line, player=IVAN)
    table.apply("move_line", phrase=line, player=LENA)
    assert place(table, line) == (LENA, "tale")
    table.apply("strike", phrase=line)
    assert place(table, line) == (LENA, "talk")


def test_undoing_a_strike_brings_the_line_back(table):
    line = table.hears()
    earlier = table.story
    table.petya.does("strike", phrase=line)
    table.rewind(earlier)
    assert place(table, line) == (PETYA, "tale")


def test_a_disowned_interruption_gives_the_storyteller_what_they_told_meanwhile(table):
    earlier = table.story
    table.wait(1)
    table.lena.interrupts("child")
    lines = table.hears(), table.hears(voice=PETYA, ruled_out=[LENA])
    table.rewind(earlier, disowned=True)
    assert [place(table, line) for line in lines] == [(PETYA, "tale")] * 2
    assert "child" in table.lena.hand


def test_a_disowned_vote_reopens_the_contest_that_it_decided(table):
    line = table.hears("kingdom")
    table.petya.lays("kingdom")
    table.lena.objects("kingdom")
    earlier = table.story
    table.danila.votes("no")
    assert table.phrase(line)["rejected"]
    with refused("cannot_undo"):
        table.rewind(earlier)
    table.rewind(earlier, disowned=True)
    assert (table.storyteller, table.laid) == (table.petya, ["kingdom"])
    assert table.entries("vote")[0]["removed"]
    assert not table.phrase(line)["rejected"]
    assert table.danila.offers("vote")


def test_typed_words_go_to_their_teller_after_the_turn_has_moved_on_and_during_a_vote(table):
    table.wait(1)
    table.lena.interrupts("child")
    table.wait(1)
    late = table.transcribes(2, 2, typed=True, teller=PETYA)
    table.petya.does("dispute")
    in_the_vote = table.transcribes(2, 2, typed=True)
    assert (place(table, late), place(table, in_the_vote)) == ((PETYA, "tale"), (LENA, "tale"))


def test_a_late_guest_never_begins_with_fewer_cards_than_everyone_else():
    table = Table(deck=2)
    with refused("no_cards_left"):
        table.apply("join")
    for card in table.petya.hand[:5]:
        table.petya.lays(card)
    table.apply("join")
    with refused("no_cards_left"):
        table.apply("join")
