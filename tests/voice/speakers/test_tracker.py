import pytest

from tests.voice.speakers.table import PLAYERS, Table, unit
from voice.speakers.guess import Guess


@pytest.fixture
def table():
    return Table(*PLAYERS)


def test_a_known_voice_is_named_and_everyone_else_is_ruled_out(table):
    assert table.says("Lena") == Guess("Lena", frozenset(PLAYERS) - {"Lena"})


def test_nobody_is_named_or_ruled_out_before_anything_is_learnt():
    table = Table()
    table.turn_of("Petya")
    assert table.says("Lena") == Guess()


def test_words_are_cut_where_the_voice_changes_with_no_pause(table):
    table.turn_of("Petya")
    words = table.speaks("Petya", 8) + table.speaks("Lena", 5) + table.speaks("Petya", 6)
    assert table.runs(words) == [(8, "Petya"), (5, "Lena"), (6, "Petya")]


def test_one_persons_long_speech_is_never_cut(table):
    assert table.runs(table.speaks("Ivan", 40)) == [(40, "Ivan")]


def test_two_unknown_voices_are_cut_apart_at_a_pause_and_one_is_not():
    table = Table()
    for second, lengths in (("Lena", [8, 8]), ("Petya", [16])):
        words = table.speaks("Petya", 8)
        table.pauses(0.3)
        words += table.speaks(second, 8)
        assert table.runs(words) == [(length, None) for length in lengths]


def test_a_shout_of_one_word_is_its_speakers(table):
    table.turn_of("Petya")
    table.says("Petya")
    assert [table.says(name, 1).speaker for name in PLAYERS[1:]] == list(PLAYERS[1:])


@pytest.mark.parametrize(("first", "is_hers"), [("Hoarse Lena", True), ("Petya", False)])
def test_a_first_word_is_judged_with_what_the_same_listener_goes_on_to_say(table, first, is_hers):
    table.voices["Hoarse Lena"] = table.resembling("Lena", 0.25)
    table.turn_of("Petya")
    table.says("Petya")
    word = table.speaks(first, 1)
    table.speaks("Lena", 6)
    table.pauses(0.1)
    assert (table.tracker.close("first", word).speaker == "Lena") == is_hers


def test_a_late_guest_loses_no_word_and_is_learnt_in_their_first_turn():
    table = Table("Petya", "Lena")
    table.turn_of("Ivan")
    assert not any("Ivan" in table.says("Ivan").ruled_out for _ in range(3))
    assert "Ivan" in table.says("Lena").ruled_out
    table.turn_of("Petya")
    assert table.says("Ivan").speaker == "Ivan"
    assert table.tracker.known == {"Petya", "Lena", "Ivan"}


def test_a_stranger_who_has_been_heard_before_is_table_talk_and_is_given_no_name(table):
    table.says("Stranger")
    table.turn_of("Petya")
    table.says("Petya")
    guess = table.says("Stranger")
    assert guess.speaker is None and "Petya" in guess.ruled_out


def test_the_wolfs_voice_stays_the_storytellers(table):
    table.voices["Wolf"] = table.resembling("Petya", 0.35)
    table.turn_of("Petya")
    table.says("Petya")
    assert not any("Petya" in table.says("Wolf").ruled_out for _ in range(5))


def test_of_two_voices_that_cannot_be_told_apart_the_storyteller_is_never_ruled_out():
    table = Table()
    table.voices["Ivan"] = table.resembling("Danila", 0.97)
    for name in PLAYERS:
        table.introduces(name, name)
    for teller in ("Ivan", "Danila"):
        table.turn_of(teller)
        assert not any(teller in table.says(teller).ruled_out for _ in range(4))


def test_one_wrong_lesson_is_outvoted_and_spreads_to_nobody(table):
    table.turn_of("Petya")
    for _ in range(4):
        table.says("Petya")
    table.turn_of(None)
    table.introduces("Lena", "Petya")
    assert [table.says(name).speaker for name in PLAYERS] == list(PLAYERS)


def test_names_that_were_swapped_in_the_lobby_come_right_in_play():
    table = Table("Danila", "Ivan")
    table.introduces("Petya", "Lena")
    table.introduces("Lena", "Petya")
    for teller in ("Petya", "Lena"):
        table.turn_of(teller)
        lost = [teller in table.says(teller).ruled_out for _ in range(8)]
        assert not any(lost[2:])
    table.turn_of(None)
    assert [table.says(name).speaker for name in PLAYERS] == list(PLAYERS)


def test_a_voice_that_a_player_disowns_is_not_given_to_them_again(table):
    table.voices["Sister"] = table.resembling("Lena", 0.8)
    assert table.says("Sister").speaker == "Lena"
    table.prints.unteach(table.phrase, "Lena")
    assert (table.says("Sister").speaker, table.says("Lena").speaker) == (None, "Lena")


def test_a_line_moved_to_another_teller_takes_its_lesson_along():
    table = Table()
    table.turn_of("Petya")
    table.says("Lena", 16)
    table.prints.teach(table.phrase, "Lena")
    assert table.tracker.known == {"Lena"}


def test_words_are_judged_by_who_had_the_floor_when_they_were_said():
    table = Table()
    table.turn_of("Petya")
    words = table.speaks("Petya", 16)
    table.pauses(1)
    table.turn_of("Lena")
    table.tracker.close("late", words)
    assert table.tracker.known == {"Petya"}


def test_a_player_who_leaves_is_forgotten_and_so_is_an_erased_room(table):
    table.prints.keep_only(["Petya"])
    assert table.tracker.known == {"Petya"}
    table.prints.erase()
    table.prints.teach(table.phrase, "Ivan")
    assert table.tracker.known == set()


def test_a_shout_through_the_storytellers_speech_is_never_the_storytellers(table):
    table.turn_of("Petya")
    table.voices["Both"] = unit(table.voices["Petya"] + table.voices["Lena"])
    for voice, speaker in (("Both", "Lena"), ("Petya", None)):
        table.speaks("Petya", 8)
        shout = table.speaks(voice, 2)
        table.speaks("Petya", 2)
        assert table.tracker.close_overlapping("shout", shout).speaker == speaker


def test_a_word_into_a_players_own_phone_is_not_given_to_a_voice_that_is_a_little_like_it(table):
    table.voices["Hoarse Petya"] = table.resembling("Ivan", 0.35)
    table.tracker.give_floor("Petya", table.now, owns_microphone=True)
    assert not any("Petya" in table.says("Hoarse Petya", 1).ruled_out for _ in range(10))


def test_one_word_in_an_unknown_voice_rules_out_no_listener_and_no_lone_player(table):
    table.voices["Shout"] = table.resembling("Lena", -0.2)
    assert not any(table.says("Shout", 1).ruled_out for _ in range(5))
    table.tracker.players = ["Lena"]
    table.turn_of("Lena")
    table.says("Lena")
    assert not any(table.says("Shout", 1).ruled_out for _ in range(5))
