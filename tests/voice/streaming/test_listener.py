import random

import pytest

from tests.voice.streaming.scene import Scene
from voice.events import Command, Commanded, Mention, Phrase, Preview, Withdrawn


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


def test_endless_noise_that_passes_for_a_voice_does_not_swallow_the_next_words():
    scene = Scene(previews=False).laughs(40).says("The king went home.").pauses(2)
    assert phrases(scene) == ["The king went home."]


def test_speech_that_the_decoder_stopped_short_of_is_heard_after_all():
    scene = Scene()
    scene.stops_after = "no."
    scene.says("He said no. Then the king rode far away into the hills.").pauses(2)
    assert phrases(scene) == ["He said no.", "Then the king rode far away into the hills."]
