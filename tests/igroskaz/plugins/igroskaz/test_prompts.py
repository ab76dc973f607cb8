import pytest

from voice.events import Level, Mention, Preview, Withdrawn
from voice.reading import Match


def deal(scene):
    return scene.deal(
        Petya=["Knight", "Forest", "Palace"], Lena=["Bird", "Ghost"], Ivan=["Child", "Casket"]
    )


def flags(scene):
    return [flag["flag"] for flag in scene.play["flags"]]


def test_a_mention_prompts_the_holder_and_nobody_else(scene):
    petya, lena, ivan = deal(scene)
    scene.hears("A sparrow sat on the fence.")
    [prompt] = lena.view["prompts"]
    assert (prompt["kind"], prompt["card"], prompt["words"]) == ("interrupt", "Bird", "sparrow")
    assert petya.prompts() == ivan.prompts() == []
    assert "Bird" not in str(scene.table.view)
    lena.follows("interrupt")
    assert scene.play["storyteller"] == 1


def test_typed_narration_prompts_in_russian_too(stage):
    scene = stage(lang="ru")
    petya, lena = scene.deal(Петя=["Лес"], Лена=["Птица"])
    petya.types("На окно села синичка. Она замёрзла.")
    assert lena.prompts() == [("interrupt", "Птица")]
    told = [entry["text"] for entry in lena.view["tale"] if entry["type"] == "phrase"]
    assert told == ["На окно села синичка.", "Она замёрзла."]


def test_a_prompt_lasts_at_least_six_seconds_and_then_fades(scene):
    _, lena, _ = deal(scene)
    scene.hears("A sparrow sat on the fence.")
    scene.wait(6)
    assert lena.prompts()
    scene.wait(6)
    assert not lena.prompts()


def test_a_prompt_goes_when_the_turn_does(scene):
    _, lena, ivan = deal(scene)
    scene.hears("The baby fed a sparrow.")
    lena.follows("interrupt")
    assert ivan.prompts("interrupt") == []


def test_a_corrected_preview_takes_its_prompt_back(scene):
    _, lena, _ = deal(scene)
    scene.room.hear(Mention("p", Match("Bird", "owl", 0.9), scene.wall))
    assert lena.prompts() == [("interrupt", "Bird")]
    scene.room.hear(Withdrawn("p", "Bird"))
    assert lena.prompts() == []


@pytest.mark.parametrize(
    ("eagerness", "prompted"),
    [("eager", [0.35, 0.6, 0.9]), ("normal", [0.6, 0.9]), ("careful", [0.9]), ("off", [])],
)
def test_the_host_chooses_how_sure_a_prompt_must_be(stage, eagerness, prompted):
    scene = stage(prompts=eagerness)
    _, lena, _ = deal(scene)
    for score in (0.35, 0.6, 0.9):
        scene.room.hear(Mention("p", Match("Bird", "wing", score), scene.wall))
        assert bool(lena.prompts()) == (score in prompted)


def test_a_struck_phrase_cancels_its_prompts(scene):
    petya, lena, _ = deal(scene)
    scene.hears("Could somebody feed my parrot tomorrow?")
    assert lena.prompts()
    petya.do("strike")
    assert lena.prompts() == []


def test_a_nudge_never_leads_to_a_second_card_in_one_phrase(scene):
    petya, _, _ = deal(scene)
    scene.hears("A knight rode into the forest.")
    assert sorted(petya.prompts()) == [("lay", "Forest"), ("lay", "Knight")]
    petya.follows("lay")
    assert petya.prompts() == []
    assert flags(scene) == []


def test_a_second_card_in_a_typed_phrase_is_flagged(scene):
    petya, _, _ = deal(scene)
    petya.types("A knight rode into the forest.")
    petya.do("lay", card="knight")
    petya.do("lay", card="forest")
    scene.wait(6)
    assert flags(scene) == ["second_card"]


def test_as_an_option_saying_a_title_lays_the_card(stage):
    scene = stage(auto_lay=True)
    petya, _, _ = deal(scene)
    scene.hears("Far away there stood a castle.")
    assert len(petya.hand) == 3
    scene.hears("Two knights lived there.")
    assert petya.hand == ["Forest", "Palace"]


def test_a_matching_interrupt_card_nudges_its_holder(scene):
    petya, lena, ivan = deal(scene)
    petya.do("lay", card="knight")
    assert lena.prompts() == [("challenge", "Ghost")]
    assert ivan.prompts() == []


def test_three_phrases_without_a_card_are_flagged_when_the_fourth_begins(scene):
    deal(scene)
    for text in ("It was a long time ago.", "Nobody remembers when.", "Nothing much happened."):
        scene.hears(text)
    scene.hears("Bravo!")
    scene.room.hear(Preview("talk", "and could you pass the salt", scene.wall, scene.wall, True))
    assert flags(scene) == []
    scene.room.hear(Preview("fourth", "and then one fine day", scene.wall, scene.wall))
    assert flags(scene) == ["pace"]


def test_a_voice_restarts_the_pause_clock_and_silence_runs_it_out(scene):
    deal(scene)
    scene.room.set_hearing(True)
    scene.hears("It was a long time ago.")
    scene.wait(6)
    scene.room.hear(Level(scene.wall, 0.5, True))
    scene.wait(6)
    assert flags(scene) == []
    scene.wait(3)
    assert flags(scene) == ["pause"]


def test_words_that_the_table_voted_down_stop_prompting_even_after_a_restart(scene):
    petya, lena, ivan = deal(scene)
    scene.hears("They had a chicken for supper.")
    lena.follows("interrupt")
    petya.do("dispute")
    for voter in (petya, ivan):
        if voter.can("vote", choice="no"):
            voter.do("vote", choice="no")
    assert scene.play["storyteller"] == 0
    scene.restart()
    scene.hears("And two more chickens for breakfast.")
    assert ("interrupt", "Bird") not in lena.prompts()
    scene.hears("A sparrow looked on.")
    assert ("interrupt", "Bird") in lena.prompts()


def test_a_player_mutes_their_own_prompts_and_nobody_is_told(scene):
    _, lena, ivan = deal(scene)
    version = scene.table.view["version"]
    lena.do("mute")
    assert scene.table.view["version"] == version
    scene.hears("The baby fed a sparrow.")
    assert (lena.prompts(), ivan.prompts()) == ([], [("interrupt", "Child")])
    lena.do("unmute")
    assert lena.prompts() == [("interrupt", "Bird")]


def test_a_word_that_the_next_phrase_takes_back_loses_its_prompt(scene):
    _, petya = scene.deal(Lena=["Key"], Petya=["Bird", "Fish"])
    scene.hears("She saw a sparrow.")
    scene.hears("No, sorry, a fish.")
    assert petya.prompts("interrupt") == [("interrupt", "Fish")]


@pytest.mark.parametrize("text", ["It was a chest full of treasure.", "Gold and other treasures!"])
def test_a_title_lays_its_card_whichever_words_its_prompt_quotes(stage, text):
    scene = stage(auto_lay=True)
    petya, _ = scene.deal(Petya=["Treasure"], Lena=["Bird"])
    scene.hears(text)
    assert petya.hand == []
