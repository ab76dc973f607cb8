"""Locks, claims to somebody's place, tokens and names."""

import json
import shutil

import pytest

from igroskaz import limits
from igroskaz.refusal import Refusal
from igroskaz.rooms import tokens


def refusal(attempt, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        attempt(*args, **kwargs)
    return refused.value.code


@pytest.fixture
def locked(scene):
    petya, _ = scene.begin("Petya", "Lena")
    petya.types("The dragon slept.")
    scene.table.do("lock")
    return scene


def test_someone_who_waits_for_the_table_sees_nothing_and_can_only_leave(locked):
    claimant = locked.join("lena", returning=True)
    view = claimant.view
    assert view["claiming"]
    assert not {"Petya", "Lena", "dragon"} & set(json.dumps(view).replace('"', " ").split())
    locked.table.types("Then it woke up.")
    assert claimant.view == view
    assert [action["type"] for action in view["actions"]] == ["leave"]
    claimant.do("leave")
    assert (locked.table.view["guests"], claimant.view["tale"]) == ([], [])


def test_a_locked_room_does_not_tell_who_is_inside(locked):
    assert refusal(locked.join, "Lena") == refusal(locked.join, "Ivan") == "room_locked"
    inside, outside = (locked.join(name, returning=True).view for name in ("Lena", "Ivan"))
    own = {"guest", "guests", "actions"}
    assert {key for key in inside if inside[key] != outside[key]} == own
    assert [a["type"] for a in inside["actions"]] == [a["type"] for a in outside["actions"]]
    assert not locked.table.can("give_seat", guest=outside["guest"])


def test_a_flood_of_claims_shuts_out_neither_the_real_player_nor_a_guest(locked):
    def flood():
        for _ in range(limits.GUESTS):
            locked.join("Lena", address="10.0.0.66", returning=True)

    flood()
    lena = locked.join("Lena", address="10.0.0.2", returning=True)
    flood()
    locked.table.do("unlock")
    assert locked.join("Granny", watch=True).view["tale"]
    locked.table.do("give_seat", guest=lena.number)
    assert (lena.view["seat"], len(lena.hand)) == (1, 9)
    assert [guest["name"] for guest in lena.view["guests"]] == ["Granny"]


def test_the_table_seats_its_own_player_in_a_locked_room(locked):
    assert locked.join("Ivan", local=True, by_table=True).view["seat"] == 2


def test_a_token_never_passes_to_another_person_in_an_older_copy(scene, tmp_path):
    scene.restart()
    shutil.copyfile(scene.room.log.path, tmp_path / "copy")
    lenas = scene.room.join("Lena")
    scene.room.log.close()
    shutil.copyfile(tmp_path / "copy", scene.room.log.path)
    scene.restart()
    assert scene.join("Ivan").number == int(lenas.partition(".")[0])
    assert refusal(tokens.bearer, scene.room.record, lenas) == "bad_token"


@pytest.mark.parametrize(
    "name", ["\u3164", "\uffa0\u115f", "\u2800", "\ufe0f", "\u0301", "\u2060 \u00ad", "\U000e0041"]
)
def test_a_name_that_shows_nothing_is_refused(scene, name):
    assert refusal(scene.join, name) == "empty_name"


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Лена", "Л\x65н\x61"),
        ("Anna", "\u0410nna"),
        ("Ivan", "lvan"),
        ("Olya", "\u039flya"),
        ("OLYA", "0LYA"),
        ("Lena", "Lena\u3164"),
        ("Ann Lee", "Ann \u3164 Lee"),
        ("Вера", "Bepa"),
    ],
)
def test_a_name_that_looks_like_another_is_taken(scene, name, twin):
    scene.join(name)
    assert refusal(scene.join, twin) == "name_taken"
    assert refusal(scene.join("Third").do, "rename", {"text": twin}) == "name_taken"


def test_names_that_are_only_similar_are_all_seated(scene):
    for name in ("Ilya", "Liya", "Ира", "Ina", "Инна", "Нина", "Май", "Маи", "🙂", "🙃", "明"):
        scene.join(name)
    assert len(scene.table.view["players"]) == 11
