import pickle
import random
from dataclasses import replace

import pytest

from tests.voice.pipeline.scene import Scene
from voice.events import Commanded, Mention, Phrase, Preview, Withdrawn
from voice.reading import Command, Reading


def phrases(scene):
    return [phrase.text for phrase in scene.heard(Phrase)]


def test_words_and_mentions_come_while_the_person_is_still_speaking():
    scene = Scene().says("A little bird sat on the roof of the old mill")
    assert scene.heard(Preview)[-1].text.startswith("A little bird sat on the roof")
    assert [mention.match.card for mention in scene.heard(Mention)] == ["Bird"]
    assert not phrases(scene)


def test_the_events_of_a_phrase_share_its_id_and_one_mention_prompts_once():
    scene = Scene().pauses(1).says("A little bird sat on the roof.").pauses(1.5)
    (phrase,) = scene.heard(Phrase)
    assert {event.phrase for _, event in scene.events} == {phrase.phrase}
    assert len(scene.heard(Mention)) == 1
    assert (phrase.start, phrase.end) == pytest.approx((1, 1 + 7 * 0.32), abs=0.05)
    assert not phrase.doubtful


def test_the_same_card_in_the_next_sentence_is_a_new_mention():
    scene = Scene().says("He saw a bird. The bird saw him too.").pauses(2)
    assert phrases(scene) == ["He saw a bird.", "The bird saw him too."]
    assert [m.phrase for m in scene.heard(Mention)] == [p.phrase for p in scene.heard(Phrase)]


def test_a_corrected_preview_takes_its_mention_back():
    scene = Scene().says("He had a long bird and a hat")
    scene.script[5] = "beard"
    scene.says("on his head.").pauses(2)
    assert [event.card for event in scene.heard(Withdrawn)] == ["Bird"]


def test_a_preview_of_what_proves_to_be_noise_is_taken_back():
    scene = Scene().says("bird bird a bird")
    scene.script[1:] = ["(birds", "are", "singing", "loudly)"]
    scene.laughs(1).pauses(2)
    assert scene.heard(Preview)[-1].text == ""
    assert scene.heard(Withdrawn)
    assert not phrases(scene)


@pytest.mark.parametrize("before", ["Once there was a", "Once there was a..."])
def test_a_hesitation_does_not_end_a_phrase(before):
    scene = Scene().says(before).pauses(1.6).says("very old king.").pauses(2)
    assert phrases(scene) == [f"{before} very old king."]


def test_laughter_in_mid_sentence_does_not_end_a_phrase():
    scene = Scene().says("The king put on").laughs(2.5).says("his wife's hat.").pauses(2)
    assert phrases(scene) == ["The king put on his wife's hat."]


def test_a_clear_pause_ends_even_an_unfinished_phrase():
    scene = Scene().says("and then the king").pauses(2.2).says("went home").pauses(2.2)
    assert phrases(scene) == ["and then the king", "went home"]


@pytest.mark.parametrize("previews", [True, False])
def test_a_command_takes_effect_after_a_short_pause_and_after_its_phrase(previews):
    scene = Scene(previews=previews).says("Bravo!").pauses(0.55)
    assert [type(event) for _, event in scene.events[-2:]] == [Phrase, Commanded]
    assert len(scene.windows) == 1


def test_a_command_does_not_wait_for_the_narration_that_follows_it():
    scene = Scene().says("Interrupt! Meanwhile the merchant sailed far away over the sea")
    assert [event.command for event in scene.heard(Commanded)] == [Command("interrupt")]
    assert scene.first_time_of(Commanded) < 1.5


def test_a_command_is_not_cut_from_its_player_by_a_full_stop():
    scene = Scene().says("Two applause. From Lena.").pauses(1)
    commands = [event.command for event in scene.heard(Commanded)]
    assert commands == [Command("applaud", "Lena", 2)]


def test_the_sound_before_an_abrupt_start_is_decoded_too():
    scene = Scene().pauses(5).says("Bravo!").pauses(1)
    assert not scene.windows[0][: int(0.55 * 16_000)].any()


def test_silence_and_clicks_are_never_decoded():
    assert not Scene().pauses(30).laughs(0.06).pauses(5).windows


@pytest.mark.parametrize("keeps_up", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_no_word_is_lost_or_doubled_in_a_minute_with_no_clear_pause(seed, keeps_up):
    dice = random.Random(seed)
    scene = Scene(keeps_up=keeps_up)
    for number in range(190):
        scene.says(f"word{number}" + "." * (dice.random() < seed * 0.03))
        scene.pauses(dice.choice([0] * 12 + [0.1, 0.3, 0.9]) if seed else 0)
    assert len(phrases(scene)) >= 2, "phrases keep coming"
    scene.pauses(2.5)
    assert " ".join(phrases(scene)).split() == scene.script[1:]


def test_a_phrase_cut_for_its_length_is_doubtful():
    scene = Scene().says(" ".join(f"word{number}" for number in range(70)))
    assert scene.heard(Phrase)[0].doubtful


def test_a_machine_that_falls_behind_skips_previews_and_still_hears_everything():
    scene = Scene(keeps_up=False).says("A little bird sat on the roof.").pauses(1.5)
    assert phrases(scene) == ["A little bird sat on the roof."]
    assert len(scene.windows) == 1


def test_a_voice_far_quieter_than_the_storyteller_is_doubtful():
    scene = Scene().says("The king went home.").pauses(2)
    scene.says("Pass me the salt.", decibels=-32).pauses(2)
    assert [phrase.doubtful for phrase in scene.heard(Phrase)] == [False, True]


def test_others_stay_doubtful_however_much_they_chat_while_the_storyteller_thinks():
    scene = Scene().says("The king went home.").pauses(2)
    for _ in range(6):
        scene.says("Pass me the salt.", decibels=-30).pauses(1.5)
    assert [phrase.doubtful for phrase in scene.heard(Phrase)] == [False] + [True] * 6
    assert scene.heard(Preview)[-1].doubtful


def test_a_phrase_that_runs_into_the_talk_of_others_is_doubtful():
    scene = (
        Scene().says("The old king went home and").says("pass the salt.", decibels=-30).pauses(2)
    )
    assert [phrase.doubtful for phrase in scene.heard(Phrase)] == [True]


def test_a_new_and_quieter_storyteller_comes_to_be_trusted():
    scene = Scene().says("The king went home.").pauses(2)
    for _ in range(12):
        scene.says("The queen went out.", decibels=-30).pauses(1.5)
    assert not scene.heard(Phrase)[-1].doubtful


def test_a_shout_does_not_make_the_storyteller_doubtful():
    scene = Scene().says("Bravo!", decibels=-5).pauses(1).says("The king went home.").pauses(2)
    assert not scene.heard(Phrase)[-1].doubtful


def test_previews_are_rough_and_final_text_never_is():
    scene = Scene()
    tale = "The old king rode far away. His queen stayed at home and wept."
    for word in tale.split():
        closed, decodings = len(phrases(scene)), len(scene.rough)
        scene.says(word)
        assert len(phrases(scene)) == closed or False in scene.rough[decodings:]
    scene.pauses(2)
    assert len(phrases(scene)) == 2
    assert not scene.rough[-1]
    assert scene.rough.count(False) <= 3


def test_a_mention_that_opens_a_sentence_does_not_wait_for_the_one_before_to_close():
    scene = (
        Scene().says("The king rode far away. bird").pauses(0.1).says("song was heard.").pauses(2)
    )
    (mention,) = scene.heard(Mention)
    assert mention.phrase == scene.heard(Phrase)[1].phrase
    assert scene.first_time_of(Mention) <= scene.first_time_of(Phrase)


@pytest.mark.parametrize("previews", [True, False])
def test_a_command_that_was_run_into_narration_is_heard_on_its_own(previews):
    scene = Scene(previews=previews)
    scene.alone = {"brave": "Bravo!"}
    scene.says("The old king rode far away over the hills,").pauses(0.25).says("brave").pauses(1.5)
    assert phrases(scene) == ["The old king rode far away over the hills.", "Bravo!"]
    assert [event.command.command for event in scene.heard(Commanded)] == ["applaud"]


def test_the_last_word_of_a_speaker_who_is_hard_to_hear_is_not_bent_into_a_command():
    scene = Scene()
    scene.alone, scene.logprob = {"brave": "Bravo!"}, -0.7
    scene.says("The old king rode far away over the hills,").pauses(0.25).says("brave").pauses(2.5)
    assert phrases(scene) == ["The old king rode far away over the hills, brave"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The old king and his men fought on to", "the end."),
        ("And then the old grey king said,", "I pass."),
    ],
)
def test_the_end_of_a_sentence_is_no_command_for_coming_after_a_hesitation(before, after):
    scene = Scene().says(f"It was late, {before}").pauses(0.3).says(after).pauses(2)
    assert len(phrases(scene)) == 1
    assert not scene.heard(Commanded)


def test_a_decoder_that_looped_does_not_infect_the_next_phrase():
    scene = Scene()
    scene.loops = True
    scene.says("He walked and walked.").pauses(2)
    scene.loops = False
    scene.says("The king went home.").pauses(2)
    assert [(p.text, p.doubtful) for p in scene.heard(Phrase)][1:] == [
        ("The king went home.", False)
    ]
    assert scene.heard(Phrase)[0].doubtful


def test_after_long_talk_the_listener_holds_no_more_than_it_did_early_on():
    scene, sizes = Scene(previews=False), []
    scene.listener.understanding = replace(
        scene.listener.understanding, read=lambda t: Reading((), t)
    )
    for _ in range(120):
        scene.says("The old king rode far away over the hills.").pauses(0.4)
        listener = scene.listener
        held = listener._recogniser._utterance, listener._loudness, listener._mentions
        sizes.append(len(pickle.dumps(held)))
    assert max(sizes[60:]) <= 1.2 * max(sizes[:30])


def test_endless_noise_that_passes_for_a_voice_does_not_swallow_the_next_words():
    scene = Scene(previews=False).laughs(40).says("The king went home.").pauses(2)
    assert phrases(scene) == ["The king went home."]


def test_speech_that_the_decoder_stopped_short_of_is_heard_after_all():
    scene = Scene()
    scene.stops_after = "no."
    scene.says("He said no. Then the king rode far away into the hills.").pauses(2)
    assert phrases(scene) == ["He said no.", "Then the king rode far away into the hills."]


def test_no_word_is_lost_when_the_decoder_stops_short_of_a_full_window():
    told = " ".join(f"word{number}" for number in range(40))
    scene = Scene(previews=False)
    scene.stops_after = "home."
    scene.says(f"He went home. {told}").pauses(2.5)
    assert " ".join(phrases(scene)) == f"He went home. {told}"


def test_a_long_hesitation_is_judged_by_the_words_that_follow_it():
    scene = Scene().says("The old grey king rode out and saw a house.").pauses(1.8)
    scene.script[-1] = "house"
    scene.says("of gingerbread.").pauses(2)
    assert phrases(scene) == ["The old grey king rode out and saw a house of gingerbread."]


def test_a_long_pause_is_shortened_for_the_decoder_but_not_on_the_clock():
    scene = Scene(previews=False).says("The old grey king rode out and saw it.").pauses(1.8)
    scene.says("Then he went home again.").pauses(2.1)
    assert len(scene.windows[-1]) < (14 * 0.32 + 1) * 16_000
    assert scene.heard(Phrase)[1].start == pytest.approx(9 * 0.32 + 1.8, abs=0.05)


def test_a_loud_pause_is_decoded_whole_in_case_it_holds_a_word():
    scene = Scene(previews=False).says("The old grey king").pauses(1.6, decibels=-25)
    scene.says("went home.").pauses(2.1)
    assert len(scene.windows[-1]) > (6 * 0.32 + 1.6) * 16_000


def test_an_unfinished_sentence_lends_no_word_to_a_command():
    scene = Scene()
    scene.alone = {"brave": "Bravo!"}
    scene.says("The old king was feared by all but the").pauses(0.4).says("brave").pauses(2.5)
    assert phrases(scene) == ["The old king was feared by all but the brave"]


@pytest.mark.parametrize(
    "opening", ["A boy. A crow. Empty houses,", "Far away there lived a boy. A crow,"]
)
def test_a_full_stop_that_later_words_take_back_ends_no_phrase(opening):
    scene = Scene().says(opening).pauses(0.4)
    scene.script[1:] = opening.replace(".", ",").split()
    scene.says("and a dog.").pauses(2)
    assert len(phrases(scene)) == 1


def test_a_command_that_the_decoder_stopped_short_of_takes_no_word_from_the_narration():
    scene = Scene(previews=False)
    scene.stops_after = "river."
    scene.says("The old king walked slowly home along the river.").pauses(0.3)
    scene.says("Applause, please!").pauses(2)
    assert phrases(scene) == [
        "The old king walked slowly home along the river.",
        "Applause, please!",
    ]


@pytest.mark.parametrize("previews", [True, False])
def test_a_phrase_never_joins_two_peoples_words(previews):
    scene = Scene(previews=previews).by("Lena").says("The king went into the")
    scene.by("Peter").says("look a bird").by(None).says("pass the salt.").pauses(2)
    assert [(phrase.speaker, phrase.text) for phrase in scene.heard(Phrase)] == [
        ("Lena", "The king went into the"),
        ("Peter", "look a bird"),
        (None, "pass the salt."),
    ]
    assert [mention.speaker for mention in scene.heard(Mention)] == ["Peter"]
    assert not any("the look" in preview.text for preview in scene.heard(Preview))


def test_a_command_that_breaks_into_anothers_sentence_is_its_speakers_from_when_it_began():
    scene = Scene().by("Lena").says("The old king went into the").by("Peter").says("interrupt")
    (command,) = scene.pauses(0.6).heard(Commanded)
    assert (command.speaker, command.start) == ("Peter", pytest.approx(6 * 0.32, abs=0.05))


def test_a_phrase_says_how_sure_the_recogniser_was():
    scene = Scene().says("The king went home.").pauses(2)
    scene.logprob = -0.9
    scene.says("The queen went out.").pauses(2)
    assert [phrase.confidence for phrase in scene.heard(Phrase)] == [0.9, 0.41]


def test_a_word_keeps_its_time_after_the_window_has_slid_past_a_long_pause():
    scene = Scene().says("well").pauses(1.6).says(" ".join(f"word{n}" for n in range(40)))
    assert scene.pauses(2).heard(Phrase)[0].start == pytest.approx(0, abs=0.05)
