from contextlib import suppress
from random import Random

import pytest

from igroskaz.refusal import Refusal
from tests.igroskaz.playing import EVERY_GAME, NAMES, play_on


def test_the_table_takes_a_laid_card_back_even_after_a_restart(scene):
    petya, _ = scene.deal(Petya=["Knight", "Forest"], Lena=["Bird"])
    petya.do("lay", card="knight")
    scene.hears("A knight came by.")
    scene.restart()
    scene.table.do("undo", move="lay")
    assert (petya.hand, scene.play["laid"]) == (["Knight", "Forest"], [])
    tale = scene.table.view["tale"]
    assert [entry["removed"] for entry in tale if entry["type"] == "card"] == [True]
    assert [entry["text"] for entry in tale if entry["type"] == "phrase"] == ["A knight came by."]
    assert not scene.table.can("undo")


def test_an_undone_draw_is_shuffled_back(scene):
    petya, _ = scene.deal(Petya=["Knight"], Lena=["Bird"])
    drawn = set()
    for _ in range(8):
        petya.do("pass")
        drawn.add(petya.hand[-1])
        scene.table.do("undo")
        assert petya.hand == ["Knight"]
    assert len(drawn) > 1


def test_a_revealed_vote_is_final(scene):
    petya, lena, ivan = scene.deal(Petya=["Knight"], Lena=["Bird"], Ivan=["Child"])
    petya.do("lay")
    lena.do("object", cards=["knight"])
    ivan.do("vote", choice="yes")
    assert scene.play["contest"] is None
    assert not scene.table.can("undo")


@pytest.mark.parametrize("game", EVERY_GAME)
def test_undo_at_any_moment_keeps_the_game_whole(stage, game):
    scene, dice, undone = stage(game=game), Random(5), 0
    players = scene.begin(*NAMES)
    for _ in range(30):
        play_on(scene, players, dice, dice.randint(1, 2))
        if scene.table.can("undo"):
            with suppress(Refusal):
                scene.table.do("undo")
                undone += 1
        scene.room.record.rules.check(scene.room.record.play)
    assert undone
