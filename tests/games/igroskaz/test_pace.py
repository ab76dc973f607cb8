import pytest

from tests.games.igroskaz.scene import Table, refused


def listening(**options):
    table = Table(**options)
    table.listens()
    return table


def rambling(**options):
    table = listening(**options)
    for _ in range(3):
        table.hears()
    return table


def two_cards_in_a_phrase(**options):
    table = Table(**options)
    table.reads("kingdom", "master")
    table.petya.lays("kingdom")
    table.petya.lays("master")
    return table


def test_three_phrases_without_a_card_are_flagged_when_the_fourth_begins():
    table = rambling()
    assert (table.view["pace"]["cardless"], table.flags) == (3, [])
    table.apply("speech")
    assert table.flags == ["pace"]
    assert table.storyteller is table.petya


def test_a_fourth_typed_phrase_is_flagged(table):
    for _ in range(4):
        assert table.flags == []
        table.reads()
    assert table.flags == ["pace"]


def test_doubtful_speech_never_leads_to_a_flag():
    table = rambling()
    for _ in range(4):
        table.hears(doubtful=True)
    assert table.flags == []


def test_a_card_for_the_third_phrase_lowers_the_flag():
    table = listening()
    table.hears()
    table.hears()
    third = table.hears("fire")
    table.apply("speech")
    table.petya.lays("fire", nudged=True)
    assert (table.flags, table.phrase_of("fire")) == ([], third)


def test_striking_out_table_talk_cancels_its_count():
    table = rambling()
    talk = table.hears()
    table.petya.does("strike", phrase=talk)
    assert (table.view["pace"]["cardless"], table.flags) == (3, [])
    assert table.phrase(talk)["struck"]


def test_an_accepted_call_costs_one_card_and_the_turn():
    table = rambling()
    table.hears()
    table.ivan.does("call", flag="pace")
    table.petya.does("accept")
    assert table.storyteller is table.lena
    assert table.petya.drew == 1


def test_a_call_that_the_table_rejects_is_not_flagged_again():
    table = rambling()
    table.hears()
    table.ivan.does("call", flag="pace")
    table.petya.does("ask_vote")
    table.lena.votes("yes")
    table.danila.votes("yes")
    table.hears()
    assert (table.storyteller, table.flags) == (table.petya, [])


def test_a_call_with_no_answer_goes_to_a_vote():
    table = rambling()
    table.hears()
    table.ivan.does("call", flag="pace")
    table.wait(15)
    table.lena.votes("no")
    assert table.storyteller is table.lena


def test_strict_pace_is_applied_at_once():
    table = rambling(pace="strict")
    table.apply("speech")
    assert (table.storyteller, table.petya.drew) == (table.lena, 1)


def test_with_pace_off_nothing_is_flagged_or_called():
    table = two_cards_in_a_phrase(pace="off")
    table.listens()
    for _ in range(5):
        table.hears()
    table.wait(100)
    assert table.flags == []
    assert not table.lena.offers("call")


def test_with_no_phrases_the_players_call_pace_themselves(table):
    table.lena.does("call", flag="pace")
    table.petya.does("accept")
    table.reads()
    with refused("no_flag"):
        table.petya.does("call", flag="pace")


def test_a_called_second_card_goes_back_to_the_hand_and_the_turn_stays():
    table = two_cards_in_a_phrase()
    assert table.view["flags"][0]["card"] == "master"
    table.lena.does("call")
    table.petya.does("accept")
    assert (table.laid, table.storyteller, table.petya.drew) == (["kingdom"], table.petya, 0)
    assert "master" in table.petya.hand


def test_a_strict_table_sends_a_second_card_back_at_once():
    assert two_cards_in_a_phrase(pace="strict").laid == ["kingdom"]


def test_a_second_card_that_nobody_calls_stays():
    table = two_cards_in_a_phrase()
    table.wait(10)
    assert (table.flags, table.laid) == ([], ["kingdom", "master"])


def test_a_card_belongs_to_the_latest_free_phrase_that_mentions_it():
    table = listening()
    first, second = table.hears("kingdom"), table.hears("kingdom", "master")
    table.petya.lays("master")
    table.petya.lays("kingdom")
    table.wait(4)
    assert (table.phrase_of("kingdom"), table.phrase_of("master")) == (first, second)
    assert table.flags == []


def test_a_mention_older_than_five_seconds_does_not_hold_a_card():
    table = listening()
    table.hears("kingdom")
    latest = table.hears(seconds=5)
    table.petya.lays("kingdom")
    assert table.phrase_of("kingdom") == latest


def test_a_card_goes_by_the_clock_however_late_its_phrase_is_transcribed():
    table = listening(pace="strict")
    table.hears("kingdom")
    table.petya.lays("kingdom")
    table.wait(1)
    table.apply("speech")
    table.wait(1)
    table.petya.lays("master")
    table.wait(7)
    late = table.transcribes(3.5, 8)
    assert table.phrase_of("master") == late
    assert table.laid == ["kingdom", "master"]


def test_two_cards_in_one_spoken_phrase_are_flagged_once_it_is_transcribed():
    table = listening()
    table.apply("speech")
    table.wait(1)
    table.petya.lays("kingdom")
    table.petya.lays("master")
    table.wait(4)
    assert table.flags == []
    table.transcribes(0, 4)
    assert table.flags == ["second_card"]


def test_a_card_laid_a_breath_before_its_phrase_belongs_to_it():
    table = listening(pace="strict")
    table.hears("kingdom")
    table.petya.lays("kingdom")
    table.wait(1)
    table.petya.lays("master")
    table.wait(1)
    following = table.hears("master")
    assert table.phrase_of("master") == following
    assert table.laid == ["kingdom", "master"]


def test_a_card_waits_for_the_mentions_of_typed_phrases():
    table = Table(pace="strict")
    first = table.transcribes(0, 0, typed=True)
    table.reads("master")
    table.petya.lays("master")
    table.petya.lays("kingdom")
    table.apply("mentions", phrase=first, cards=["kingdom"])
    table.wait(5)
    assert table.phrase_of("kingdom") == first
    assert table.laid == ["master", "kingdom"]


def test_mentions_may_come_before_their_phrase():
    table = listening()
    table.apply("mentions", phrase="p1", cards=["kingdom"])
    first = table.hears()
    table.hears()
    table.petya.lays("kingdom")
    assert table.phrase_of("kingdom") == first


def test_following_a_nudge_never_causes_a_foul():
    table = listening(pace="strict")
    table.hears("kingdom", "fire")
    table.petya.lays("fire")
    table.hears("master", seconds=5)
    table.petya.lays("kingdom", nudged=True)
    table.petya.lays("master")
    table.wait(4)
    assert table.laid == ["fire", "kingdom", "master"]


def test_a_nudge_that_is_followed_late_still_starts_the_count_afresh():
    table = listening()
    table.hears("fire")
    for _ in range(3):
        table.hears()
    table.petya.lays("fire", nudged=True)
    table.wait(1)
    table.hears()
    assert (table.view["pace"]["cardless"], table.flags) == (1, [])


def test_sentences_typed_together_take_a_card_each():
    table = Table(pace="strict")
    for _ in range(2):
        table.transcribes(0, 0, typed=True)
    table.wait(3)
    for card in ("kingdom", "master", "fire"):
        table.petya.lays(card)
    table.wait(5)
    assert table.laid == ["kingdom", "master"]


def test_a_doubtful_phrase_holds_two_cards_with_no_flag():
    table = listening()
    table.hears("kingdom", "master", doubtful=True)
    table.petya.lays("kingdom")
    table.petya.lays("master")
    table.wait(4)
    assert table.flags == []


def test_a_new_storyteller_has_twenty_seconds_even_if_the_last_one_trails_off():
    table = listening()
    table.apply("speech")
    table.wait(19.9)
    assert table.flags == []
    table.wait(0.2)
    assert table.flags == ["pause"]


@pytest.mark.parametrize("limit", [5, 8, 10])
def test_a_long_pause_passes_a_strict_turn_with_one_card(limit):
    table = listening(pace="strict", pause=limit)
    table.hears()
    table.wait(limit - 0.1)
    table.apply("speech", doubtful=True)
    table.wait(limit - 0.1)
    assert table.storyteller is table.petya
    table.wait(0.2)
    assert (table.storyteller, table.petya.drew) == (table.lena, 1)


def test_a_pause_flag_outlasts_the_voice_that_calls_it_and_then_lapses():
    table = listening()
    table.wait(20)
    table.apply("speech")
    table.wait(2)
    assert table.lena.offers("call")
    table.wait(8)
    assert table.flags == []


def test_the_clock_stops_without_a_microphone():
    table = listening(pace="strict")
    table.hears()
    table.wait(7)
    table.apply("hearing", on=False)
    table.wait(100)
    table.listens()
    table.wait(7)
    assert table.storyteller is table.petya


def test_the_clock_stops_during_a_contest():
    table = listening(pace="strict")
    table.hears()
    table.wait(7)
    table.lena.objects()
    table.wait(30 + 7)
    assert table.storyteller is table.petya


def test_the_clock_does_not_hurry_a_typist_or_a_table_that_switched_it_off():
    typing, unhurried = listening(), listening(pause=0)
    typing.reads()
    for table in (typing, unhurried):
        table.wait(100)
        assert table.flags == []


def test_a_strict_table_that_falls_silent_does_not_draw_the_whole_deck():
    table = listening(pace="strict")
    table.wait(1e9)
    assert [player.drew for player in table.players] == [1, 1, 1, 1]
    table.apply("speech")
    assert table.view["pace"]["pause"]


def test_the_state_does_not_grow_with_the_tale(table):
    sizes = []
    for _ in range(200):
        table.reads("fire")
        sizes.append(len(repr(table.story)))
    assert sizes[-1] < sizes[30] * 1.02
