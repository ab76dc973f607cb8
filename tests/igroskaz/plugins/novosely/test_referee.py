from itertools import product

import pytest

from games.novosely.houses import DICE
from igroskaz.refusal import Refusal
from igroskaz.words import LANGUAGES, words
from voice.events import Level, Phrase

HOUSE, SPARE = "logs-red-ladder", "brick-blue-flowers"
NAMES = {"en": ("Lena", "Peter", "Rose"), "ru": ("Лена", "Петя", "Роза")}


def begun(stage, lang="en", mode="3"):
    scene = stage(game="novosely", lang=lang, mode=mode)
    scene.players = scene.begin(*NAMES[lang])
    return scene


def naming(stage, lang="en"):
    """The second player has the house, and the first has covered "?"."""
    scene = begun(stage, lang)
    scene.table.do("roll")
    with scene.room.event() as draft:
        village = draft.record.play.with_player(1, houses=(HOUSE,)).with_player(0, houses=(SPARE,))
        draft.change(play=village.with_round(faces=dict(zip(DICE, HOUSE.split("-"), strict=True))))
    scene.wait(2)
    scene.players[0].do("cover", card="rescue")
    scene.wait(0.5)
    return scene


def houses(scene):
    return scene.play["players"][0]["houses"]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Roll the dice!"),
        ("en", "Okay, I'm rolling."),
        ("en", "Lena, throw!"),
        ("ru", "Бросаю кубики!"),
        ("ru", "Ну, кидай."),
        ("ru", "Брасаю."),
        ("ru", "Брастай."),
    ],
)
def test_the_dice_are_rolled_by_voice(stage, lang, text):
    scene = begun(stage, lang)
    scene.hears(text)
    assert scene.play["round"]["phase"] == "tumbling"


@pytest.mark.parametrize(
    ("lang", "mode", "text", "dice"),
    [
        ("en", "2", "Roll the roof and the detail", {"roof", "detail"}),
        ("ru", "1", "Бросаю стены", {"walls"}),
        ("en", "1", "Roll the walls and the roof", set()),
    ],
)
def test_the_roller_chooses_dice_by_voice(stage, lang, mode, text, dice):
    scene = begun(stage, lang, mode)
    scene.hears(text)
    assert set(scene.play["round"]["faces"]) == dice


@pytest.mark.parametrize(
    ("lang", "text"),
    [("en", "Don't roll yet"), ("en", "Who rolls?"), ("en", "Lena."), ("ru", "Не бросай!")],
)
def test_talk_about_rolling_rolls_nothing(stage, lang, text):
    scene = begun(stage, lang)
    scene.hears(text)
    assert scene.play["round"]["phase"] == "ready"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_dice_that_are_read_out_neither_roll_nor_name_anybody(stage, lang):
    faces = words(lang)["novosely"]["faces"]
    ready, asked = begun(stage, lang), naming(stage, lang)
    for roll in [*product(*DICE.values()), *((face,) for face in faces)]:
        ready.hears(", ".join(faces[face] for face in roll))
    asked.hears(", ".join(faces[face] for face in HOUSE.split("-")))
    assert (ready.play["round"]["phase"], asked.play["round"]["phase"]) == ("ready", "naming")


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Peter!"),
        ("en", "It's Peter's."),
        ("en", "The bunny has it"),
        ("en", "Log walls, red roof, ladder. Peter!"),
        ("ru", "У Пети!"),
        ("ru", "Петин домик"),
        ("ru", "У зайца"),
        ("ru", "Упинтия."),
        ("ru", "Узаюца."),
    ],
)
def test_the_owner_is_named_aloud_by_name_or_by_animal(stage, lang, text):
    scene = naming(stage, lang)
    scene.hears(text)
    assert houses(scene) == [SPARE, HOUSE]


def test_a_wrong_name_said_plainly_is_a_mistake(stage):
    scene = naming(stage)
    scene.hears("Rose!")
    assert houses(scene) == []


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("Rose!", {"doubtful": True}),
        ("Rose, sit down and be quiet", {}),
        ("Rose or Peter", {}),
        ("Hmm, wait", {}),
        ("There!", {}),
        ("I know!", {}),
        ("Peter!", {"speaker": 2}),
    ],
)
def test_doubtful_words_and_other_peoples_words_decide_nothing(stage, text, how):
    scene = naming(stage)
    scene.hears(text, **how)
    assert (scene.play["round"]["phase"], houses(scene)) == ("naming", [SPARE])


@pytest.mark.parametrize(("begins", "held"), [(4.5, [SPARE, HOUSE]), (5.2, [])])
def test_a_name_counts_by_when_it_was_said_not_by_when_it_was_written(stage, begins, held):
    scene = naming(stage)
    scene.room.hear(Level(scene.wall, 0.5, speaking=True))
    scene.wait(begins)
    scene.hears("Peter!", seconds=2)
    scene.wait(3)
    assert houses(scene) == held


def test_a_cover_posted_twice_counts_once_and_never_lands_on_the_next_round(stage):
    scene = begun(stage, mode="1")
    lena, peter, _ = scene.players
    lena.do("roll")
    scene.wait(1)
    twice, late = lena.can("cover"), peter.can("cover")
    lena.post(twice)
    lena.post(twice)
    assert len(scene.play["round"]["covers"]) == 1
    lena.do("move_on")
    peter.do("roll")
    scene.wait(1)
    with pytest.raises(Refusal, match="moment_passed"):
        peter.post(late)


def test_a_naming_survives_a_restart_and_a_misheard_name_can_be_undone(stage):
    scene = naming(stage)
    scene.restart(downtime=60)
    scene.hears("Rose!")
    scene.table.do("undo")
    assert (scene.play["round"]["number"], scene.play["round"]["phase"]) == (2, "ready")


@pytest.mark.parametrize(
    ("text", "guess", "held"),
    [
        ("Peter!", {"speaker": "Lena"}, [SPARE, HOUSE]),
        ("Peter!", {"speaker": "Rose", "ruled_out": frozenset({"Lena"})}, [SPARE]),
        ("Rose!", {"speaker": "Peter"}, [SPARE]),
        ("Rose!", {"speaker": "Lena"}, []),
    ],
)
def test_a_name_in_another_childs_known_voice_neither_wins_nor_costs(stage, text, guess, held):
    scene = naming(stage)
    scene.room.hear(Phrase("p", text, scene.wall, scene.wall, "", **guess))
    assert houses(scene) == held


def test_each_kind_of_mistake_has_its_own_cause(stage):
    scene = naming(stage)
    _, _, rose = scene.players
    scene.wait(6)
    rose.do("cover", card="rescue")
    scene.wait(1)
    rose.do("name", owner=0)
    scene.players[1].do("cover", card="stone-red-ladder")
    scene.wait(1)
    causes = [verdict["cause"] for verdict in scene.play["previous"]["verdicts"]]
    assert causes == ["no_name", "wrong_name", "wrong_house"]
    scene.table.do("roll")
    scene.wait(2)
    rose.do("cover", card="rescue")
    scene.wait(1)
    assert scene.play["round"]["verdicts"][0]["cause"] == "no_owner"
