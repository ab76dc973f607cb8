"""Words that Whisper leaves out or leaves raw, shouts under other words, and reactions."""

import numpy as np
import pytest

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from tests import needs
from tests.sound import read, silence, speech
from tests.voice.pipeline.scene import Scene, match
from voice.events import Commanded, Phrase, Reaction
from voice.pipeline.listener import Listener
from voice.pipeline.networks import understand
from voice.pipeline.recording import hear_recording
from voice.recognition.whisper_recogniser import WhisperRecogniser
from voice.table import Table

both_ways = pytest.mark.parametrize("previews", [True, False])


def phrases(scene):
    return [phrase.text for phrase in scene.heard(Phrase)]


def commands(scene):
    return [event.command.command for event in scene.heard(Commanded)]


@both_ways
@pytest.mark.parametrize("place", [0, 4, 9])
def test_speech_that_the_decoder_skips_is_written_once_and_in_its_place(previews, place):
    scene, told = Scene(previews=previews), "The old grey king rode out to the hills"
    words = told.split()
    words[place:place] = skipped = ["Oh", "no", "not", "him", "yet", "again"]
    scene.skips = set(skipped)
    scene.says(" ".join(words)).pauses(2.5)
    assert " ".join(phrases(scene)).split() == words


def test_words_whose_times_are_wrong_are_not_taken_for_skipped_and_written_twice():
    scene = Scene(previews=False)
    scene.crowds = True
    told = "Yesterday somebody carefully measured everything inside."
    assert phrases(scene.pauses(1).says(told).pauses(2.5)) == [told]


def test_voice_in_which_no_word_was_found_is_searched_only_once():
    scene = Scene(previews=False).says("The old king").laughs(2).says("rode far away.")
    scene.pauses(1.2).says("He came home late.").pauses(2.5)
    assert sum(not window.any() for window in scene.windows) == 1


@both_ways
def test_talk_that_comes_with_no_marks_is_decoded_again_into_sentences(previews):
    scene = Scene(previews=previews)
    scene.is_raw = True
    told = ["The king rode far away.", "His queen stayed at home.", "She wept all night."]
    assert phrases(scene.says(" ".join(told)).pauses(2.5)) == told


def test_a_doubt_that_only_the_previews_have_does_not_change_the_final_decoding():
    scene = Scene()
    scene.rough_no_speech = 0.5
    scene.says("The old grey king rode far away over the green hills and dales.").pauses(2.5)
    assert (scene.rough[-1], scene.prompts[-1]) == (False, "")


@both_ways
def test_a_shout_over_the_storyteller_is_a_command_and_takes_none_of_their_words(previews):
    scene = Scene(previews=previews).by("Lena").says("The old grey king rode far away")
    scene.says_under_a_shout("over", "Interrupt!").says("the green hills and dales.").pauses(2.5)
    (command,) = scene.heard(Commanded)
    assert command.command.command == "interrupt"
    assert command.start == pytest.approx(7 * 0.32, abs=0.45)
    assert command.speaker is None and "Lena" in command.ruled_out
    assert "The old grey king rode far away over the green hills and dales." in phrases(scene)


@both_ways
@pytest.mark.parametrize("before", range(4, 8))
def test_a_drawn_out_shout_counts_once(previews, before):
    told = "The old grey king rode far away over the green hills and dales."
    words = told.split()
    scene = Scene(previews=previews).says(" ".join(words[:before]))
    for word in words[before : before + 3]:
        scene.says_under_a_shout(word, "Interrupt!")
    assert commands(scene.says(" ".join(words[before + 3 :])).pauses(2.5)) == ["interrupt"]


@both_ways
def test_two_shouts_a_few_words_apart_both_count(previews):
    scene = Scene(previews=previews).says("The old grey king").says_under_a_shout("rode", "Bravo!")
    scene.says("far away over the green").says_under_a_shout("hills", "Bravo!")
    assert commands(scene.says("and dales.").pauses(2.5)) == ["applaud", "applaud"]


@both_ways
def test_a_shout_over_the_last_word_is_heard(previews):
    scene = Scene(previews=previews).says("The old grey king rode far away over the")
    assert commands(scene.says_under_a_shout("hills.", "Interrupt!").pauses(2.5)) == ["interrupt"]


@both_ways
@pytest.mark.parametrize("after", ["", "Meanwhile the merchant sailed far away over the sea."])
def test_a_shout_that_is_also_written_counts_once(previews, after):
    scene = Scene(previews=previews).says_under_a_shout("Interrupt!", "Interrupt!")
    assert commands(scene.pauses(0.3).says(after).pauses(2.5)) == ["interrupt"]


@pytest.mark.parametrize(("logprob", "heard"), [(-0.1, []), (-0.9, ["interrupt"])])
def test_a_shout_that_is_written_into_a_sentence_counts_if_it_does_not_fit_there(logprob, heard):
    scene = Scene().says("The old grey king would always")
    scene.logprob = logprob
    scene.says_under_a_shout("interrupt", "Interrupt!").says("the feast in the hall.")
    assert commands(scene.pauses(2.5)) == heard


def test_the_storytellers_own_word_is_no_shout():
    scene = Scene().says("The old grey king").says_under_a_shout("interrupted", "Interrupt!")
    assert not commands(scene.says("the feast in the hall.").pauses(2.5))


@both_ways
@pytest.mark.parametrize(("logprob", "heard"), [(-0.1, []), (-0.9, ["applaud"])])
def test_a_sure_word_that_only_sounds_like_a_shout_is_none(previews, logprob, heard):
    scene = Scene(previews=previews)
    scene.logprob = logprob
    scene.says("The king had a").says_under_a_shout("brave", "Bravo!").says("young son at home.")
    assert commands(scene.pauses(2.5)) == heard


@both_ways
def test_two_who_shout_at_once_leave_no_misheard_word_in_the_tale(previews):
    scene = Scene(previews=previews).says_under_a_shout("Mother.", "Bravo!").pauses(1)
    assert (phrases(scene), commands(scene)) == (["Bravo!"], ["applaud"])


def test_clapping_is_told_while_it_lasts_and_gives_no_phrase():
    scene = Scene().pauses(2)
    scene.tag = "(audience applauding)"
    reactions = scene.pauses(4, decibels=-20).pauses(3).heard(Reaction)
    assert {(each.kind, round(each.start)) for each in reactions} == {("applause", 2)}
    assert scene.first_time_of(Reaction) < 3 and reactions[-1].end > 5
    assert not phrases(scene)


def test_endless_music_is_no_reaction_and_soon_costs_nothing():
    scene = Scene().pauses(1)
    scene.tag = "[Music]"
    assert not scene.pauses(300, decibels=-30).events
    assert len(scene.windows) <= 5


def heard_by_whisper(recogniser, samples, kind, *, lang="en", previews=False):
    table = understand(Table(lang, commands=PLUGIN.commands(lang)), match)
    listener = Listener(WhisperRecogniser(recogniser, table, previews=previews), table)
    sound = np.concatenate([silence(0.6), samples, silence(0.6)])
    return [event for _, event in hear_recording([sound], listener) if isinstance(event, kind)]


def test_whisper_hears_a_shout_over_a_real_voice_that_is_as_loud(recogniser):
    told = read(needs.shared("voices/commonvoice-ru/common_voice_ru_20643790.flac"))[: 4 * 16_000]
    shout = speech("Перебиваю!", "ru")
    first, *_, last = np.flatnonzero(np.abs(shout) > 0.02 * np.abs(shout).max())
    shout = shout[first:last]
    assert not heard_by_whisper(recogniser, told, Commanded, lang="ru")
    told[2 * 16_000 :][: len(shout)] += shout * told.std() / shout.std()
    (command,) = heard_by_whisper(recogniser, told, Commanded, lang="ru")
    assert command.command.command == "interrupt"


def test_whisper_hears_a_real_request_that_is_very_quiet(recogniser):
    request = read(needs.shared("voices/golos-crowd/golos_10.flac"))
    (phrase,) = heard_by_whisper(recogniser, request, Phrase, lang="ru")
    assert "ненавист" in phrase.text or "заняти" in phrase.text


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("freesound_applause", {"applause"}),
        ("scratch_laugh-male2", {"laughter"}),
        ("freesound_piano", set()),
    ],
)
def test_whisper_tells_clapping_and_laughter_from_other_noise(recogniser, name, kinds):
    sound = read(needs.shared(f"noise/{name}.flac"))[: 3 * 16_000]
    reactions = heard_by_whisper(recogniser, sound, Reaction, previews=True)
    assert {reaction.kind for reaction in reactions} == kinds
