import json

import pytest

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.plugins.igroskaz.referee.titles import read_titles
from igroskaz.refusal import Refusal
from igroskaz.words import words
from voice.events import Preview


@pytest.fixture
def scene(stage):
    return stage(printed=True)


def enter(player, title, kind="object", interrupt=False):
    player.do("enter", {"title": title, "kind": kind, "interrupt": interrupt})


@pytest.mark.parametrize(
    ("lang", "text", "titles"),
    [
        ("en", "Knight, old person and the Forest.", ["Knight", "Old Person", "Forest"]),
        ("en", "Brother, sister. Singing forest", ["Brother/Sister"] * 2 + ["?Singing forest"]),
        ("en", "bird teapot cave swamp", ["Bird", "?teapot", "Cave", "Swamp"]),
        (
            "ru",
            "Ребенок, волшебный дар и яд. Самовар!",
            ["Ребёнок", "Волшебный дар", "Яд", "?Самовар"],
        ),
    ],
)
def test_dictated_titles_are_told_apart(lang, text, titles):
    found = read_titles(text, builtin(lang).cards, words(lang)["box"]["fillers"])
    assert [f"?{each}" if isinstance(each, str) else each.title for each in found] == titles


def test_a_title_of_ones_own_prompts_and_survives_a_restart_and_nobody_else_sees_it(scene):
    petya, lena = scene.begin("Petya", "Lena")
    enter(lena, "samovar")
    enter(lena, "BIRD", "character")
    scene.restart()
    assert lena.hand == ["Samovar", "Bird"]
    seen = [scene.table.view, petya.view, scene.room.referee.titles()]
    assert "amovar" not in json.dumps(seen)
    scene.hears("A sparrow sat down on the two samovars.")
    assert set(lena.prompts("interrupt")) == {("interrupt", "Samovar"), ("interrupt", "Bird")}
    lena.follows("interrupt")
    scene.wait(11)
    assert [player["owed"] for player in scene.play["players"]] == [10, 7]


def test_a_mistake_is_corrected_unseen(scene):
    _, lena = scene.begin("Petya", "Lena")
    enter(lena, "Nigth")
    version = scene.table.view["version"]
    lena.do("correct", {"title": "knight", "kind": "character", "interrupt": True})
    assert lena.view["hand"] == [
        {"id": "knight", "title": "Knight", "kind": "character", "interrupt": True}
    ]
    assert scene.table.view["version"] == version


def test_what_is_dictated_reaches_its_readers_hand_and_nothing_else(scene):
    petya, lena = scene.begin("Petya", "Lena")
    enter(petya, "Cave", "place")
    scene.wait(5)
    lena.do("dictate")
    assert (lena.view["dictating"], petya.view["dictating"]) == (True, False)
    began = scene.wall
    for microphone in (1, None, 0):
        scene.hears("Knight, cave, samovar.", speaker=microphone)
    lena.do("end_dictation")
    scene.wait(8)
    for microphone in (1, None, 0):  # A slow machine is still at it.
        scene.room.hear(Preview("late", "Knight, samovar", began, scene.wall), microphone)
        assert scene.table.view["live"]["preview"] == ""
    assert lena.hand == ["Knight", "Cave"]
    assert [prompt["words"] for prompt in lena.view["prompts"]] == ["samovar"]
    assert not petya.prompts()
    for other in (scene.table, petya):
        assert not {"knight", "samovar"} & set(json.dumps(other.view).lower().split('"'))
        assert not [entry for entry in other.view["tale"] if entry["type"] == "phrase"]
    scene.hears("Once there lived a miller.")
    assert scene.table.view["tale"][-1]["text"] == "Once there lived a miller."


@pytest.mark.parametrize("typed", ["", "And so they sailed home."])
def test_the_ending_is_typed_or_read_aloud(scene, typed):
    petya, lena = scene.begin("Petya", "Lena")
    petya.do("forgo")
    petya.do("write_ending", {"words": typed})
    petya.do("ending")
    assert scene.play["finale"]["ending"]["text"] == (typed or words("en")["box"]["ending_aloud"])
    lena.do("accept_ending")
    assert scene.table.view["outcome"] == {"scores": [5, 0], "winners": [0]}


def test_bots_cannot_hold_printed_cards(stage):
    scene = stage()
    scene.table.do("add_bot")
    scene.table.do("configure", {"options": {"printed": True}})
    with pytest.raises(Refusal, match="bots_hold_no_paper"):
        scene.begin("Petya")
