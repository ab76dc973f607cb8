"""An event that fails changes nothing, not even what the referee remembers."""

import pytest

from igroskaz.refusal import Refusal
from voice.events import Mention
from voice.reading import Match


class Failure(Exception):
    pass


def test_a_failed_event_leaves_the_prompts_and_notices_as_they_were(scene):
    _, lena = scene.deal(Petya=["Knight"], Lena=["Bird", "Forest"])
    scene.room.hear(Mention("first", Match("Bird", "owl", 0.9), scene.wall))
    assert lena.prompts("interrupt") == [("interrupt", "Bird")]

    with pytest.raises(Failure), scene.room.event():
        scene.room.hear(Mention("second", Match("Forest", "woods", 0.99), scene.wall))
        scene.room.notify("undone")
        assert ("interrupt", "Forest") in lena.prompts()
        raise Failure

    assert lena.prompts("interrupt") == [("interrupt", "Bird")]
    assert lena.view["notices"] == []


def test_a_failed_event_leaves_the_referee_in_the_same_turn(scene):
    petya, lena = scene.deal(Petya=["Knight"], Lena=["Bird"])
    scene.room.hear(Mention("first", Match("Bird", "owl", 0.9), scene.wall))

    with pytest.raises(Failure), scene.room.event() as transaction:
        petya.do("pass")
        scene.room.referee.changed(tuple(transaction.news))
        raise Failure

    assert scene.play["storyteller"] == 0
    assert lena.prompts("interrupt") == [("interrupt", "Bird")]


def test_a_spoken_move_is_taken_back_and_a_later_one_is_made_again(scene):
    scene.deal(Petya=["Knight", "Forest", "Mountain"], Lena=["Bird"])
    context = scene.room.referee.room
    first, _ = (
        context.move(0, "lay", context.offered(0, "lay").args, spoken=True) for _ in range(2)
    )
    context.take_back(first)
    assert [laid["title"] for laid in scene.play["laid"]] == ["Forest"]
    with pytest.raises(Refusal):
        context.take_back(first)
