"""A room whose link may travel anywhere."""

import re

import pytest

from igroskaz import limits
from igroskaz.refusal import Refusal
from tests.igroskaz.playing import EVERY_GAME, NAMES, lasting
from voice.events import Preview


@pytest.fixture
def far(scene):
    petya, _ = scene.begin("Petya", "Lena")
    petya.types("The dragon slept.")
    scene.table.do("far_on")
    return scene


def secret(scene):
    return scene.table.view["invitation_url"].partition("#invite=")[2]


def test_a_newcomer_with_only_the_code_sees_nothing_until_the_table_admits_them(far):
    ivan = far.join("Ivan", far=True)
    assert (ivan.view["claiming"], ivan.view["players"], ivan.view["tale"]) == (True, [], [])
    assert far.room.view(ivan.number, public=True)["tale"] == []
    far.table.do("admit", guest=ivan.number)
    assert (ivan.view["seat"], ivan.view["players"][2]["far"]) == (2, True)
    ivan.do("near")
    assert not ivan.view["players"][2]["far"]


def test_the_invitation_lets_in_at_once_until_it_is_renewed_or_the_room_is_locked(far):
    old = secret(far)
    ivan = far.join("Ivan", invitation=old)
    assert ivan.view["seat"] == 2 and old not in str(ivan.view)
    far.table.do("renew_invitation")
    assert far.join("Olya", invitation=old).view["claiming"]
    far.table.do("lock")
    with pytest.raises(Refusal, match="room_locked"):
        far.join("Masha", invitation=secret(far))


def test_a_taken_name_is_not_given_away_and_the_table_says_who_it_is(far):
    another, real = far.join("Lena"), far.join("Lena")
    stranger = far.join("Ivan")
    assert [each.view["guests"][0]["returning"] for each in (real, stranger)] == [False, False]
    far.table.do("admit", guest=another.number)
    far.table.do("give_seat", guest=real.number)
    assert (real.view["seat"], another.view["players"][2]["name"]) == (1, "Lena 2")


def test_someone_admitted_watches_if_they_asked_to_or_the_seats_are_full(scene):
    scene.table.do("far_on")
    granny = scene.join("Granny", watch=True)
    scene.table.do("admit")
    for number in range(limits.PLAYERS):
        scene.join(f"Player {number}", invitation=secret(scene))
    late = scene.join("Ivan")
    scene.table.do("admit")
    assert [(g.view["seat"], g.view["claiming"]) for g in (granny, late)] == [(None, False)] * 2


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_players_public_view_is_a_watchers(stage, game):
    scene = stage(game=game)
    petya, *_ = scene.begin(*NAMES)
    guest = scene.join("Granny", watch=True)
    own = {"version": 0, "guest": None, "actions": []}
    public = scene.room.view(petya.number, public=True)
    assert lasting(public) | own == lasting(guest.view) | own
    assert public["actions"] == []


def test_the_family_filter_follows_the_childrens_switch_until_the_host_chooses(scene):
    steps = {
        ("children_on",): True,
        ("children_off",): False,
        ("children_on", "filter_off"): False,
        ("children_off", "children_on"): True,
        ("children_off", "filter_on", "children_on", "children_off"): True,
    }
    for taps, is_on in steps.items():
        for tap in taps:
            scene.table.do(tap)
        assert scene.table.view["family_filter"] is is_on


def test_the_filter_masks_every_screen_and_changes_nothing_that_is_stored(scene):
    petya, lena = scene.begin("Petya", "Lena")
    lena.do("rename", {"text": "Shit Lena"})
    petya.types("The fucking dragon slept.")
    scene.room.hear(Preview("p", "and the fucking knight", scene.wall, scene.wall))
    scene.table.do("filter_on")
    for view in (scene.table.view, petya.view, scene.room.view(lena.number, public=True)):
        assert "dragon slept" in str(view) and not re.search("fuck|shit", str(view), re.I)
    petya.do("strike")
    scene.table.do("filter_off")
    assert "The fucking dragon slept." in str(lena.view)


def test_the_filter_masks_a_clue(stage):
    scene = stage(game="imaginarium")
    petya, lena, *_ = scene.begin(*NAMES)
    scene.table.do("filter_on")
    petya.do("associate", {"text": "A fucking Monday"})
    assert "Monday" in str(lena.view) and "fuck" not in str(lena.view)
