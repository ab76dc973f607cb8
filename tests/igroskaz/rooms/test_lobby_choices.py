"""Nothing that the host chose is lost, and nobody is promised what the game cannot give."""

from dataclasses import replace

import pytest

from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.rooms.lobby import decks, hosting
from igroskaz.rooms.lobby.choices import choice
from tests.igroskaz.playing import EVERY_GAME, NAMES


def chosen(scene):
    return {key: scene.table.view[key] for key in ("game", "mode", "options", "deck")}


def upload(scene):
    whole = hosting.deck(scene.room.record)
    own = replace(whole, cards=whole.cards[:40], name="Ours")
    with scene.room.event() as transaction:
        decks.choose(transaction, None, own)
    return own


def test_each_game_keeps_its_mode_house_rules_and_deck(stage):
    scene = stage(pace="strict", pause=5)
    upload(scene)
    story = chosen(scene)
    scene.table.do("configure", {"game": "imaginarium"})
    scene.table.do("configure", {"mode": "dixit", "options": {"finish": 15}})
    pictures = chosen(scene)
    scene.restart()
    scene.table.do("configure", {"game": "igroskaz"})
    assert chosen(scene) == story
    scene.table.do("configure", {"game": "imaginarium"})
    assert chosen(scene) == pictures


def test_an_upload_outlasts_a_built_in_deck(scene):
    own = upload(scene)
    with scene.room.event() as transaction:
        decks.choose(transaction, "detective", None)
    scene.restart()
    assert decks.uploaded(scene.room.record) == own
    assert scene.table.view["decks"]["uploaded"] not in (None, scene.table.view["deck"])


def test_the_switch_for_children_gives_back_the_hosts_choices_in_every_game(stage):
    scene = stage(game="imaginarium", mode="dixit", finish=20)
    pictures = chosen(scene)
    scene.table.do("configure", {"game": "igroskaz", "options": {"pace": "strict", "pause": 5}})
    story = chosen(scene)
    scene.table.do("children_on")
    scene.table.do("configure", {"game": "imaginarium"})
    assert scene.table.view["mode"] == "children"
    scene.restart()
    scene.table.do("children_off")
    assert chosen(scene) == pictures
    scene.table.do("configure", {"game": "igroskaz"})
    assert chosen(scene) == story


def test_who_begins_outlasts_a_rename_a_restart_and_a_rematch_but_not_another_game(scene):
    petya, *_ = [scene.join(name) for name in NAMES]
    scene.table.do("choose_first", {"player": 3})
    scene.table.do("rename", {"text": "Vanya"}, player=3)
    petya.do("leave")
    scene.restart()
    assert scene.table.view["first"] == 2
    scene.table.do("start")
    for _ in range(5):
        assert scene.play["storyteller"] == 2
        scene.table.do("close")
        scene.table.do("rematch")
    scene.table.do("close")
    scene.table.do("again")
    scene.table.do("configure", {"game": "novosely"})
    assert scene.table.view["first"] is None


@pytest.mark.parametrize("game", EVERY_GAME)
def test_lots_never_fall_on_a_player_who_is_away(stage, game, monkeypatch):
    scene, firsts = stage(game=game), []
    rules = scene.room.record.rules
    start = rules.start
    monkeypatch.setattr(rules, "start", lambda s, deck: firsts.append(s.first) or start(s, deck))
    for name in NAMES:
        scene.join(name)
    for seat in (0, 2):
        scene.table.do("away", player=seat)
    for _ in range(10):
        scene.table.do("start")
        scene.table.do("pause")
        scene.table.do("abandon")
    assert set(firsts) <= {1, 3, 4}


def test_an_eighth_player_is_promised_nothing_and_sits_down_when_there_is_a_seat(stage):
    scene = stage(game="imaginarium")
    scene.begin(*NAMES, "Masha", "Sasha")
    eighth, ninth = scene.join("Eighth"), scene.join("Ninth")
    assert [(g["waiting"], g["queued"]) for g in eighth.view["guests"]] == [(False, True)] * 2
    scene.table.do("pause")
    scene.table.do("abandon")
    assert scene.table.can("start")
    scene.table.do("remove", player=0)
    assert (eighth.view["seat"], ninth.view["seat"]) == (6, None)
    scene.table.do("configure", {"game": "igroskaz"})
    assert ninth.view["seat"] == 7


def test_a_plugins_lobby_options_are_only_for_rooms_made_by_the_table(scene, monkeypatch):
    plugin = replace(PLUGINS["imaginarium"], lobby_options={"finish": 15})
    monkeypatch.setitem(PLUGINS, "imaginarium", plugin)
    assert choice("imaginarium", "en", None, {})["options"]["finish"] == 0
    assert choice("imaginarium", "en", None, {"finish": 5}, by_table=True)["options"]["finish"] == 5
    with scene.room.event() as transaction:
        transaction.change(made_by_table=True)
    scene.table.do("configure", {"game": "imaginarium"})
    assert scene.table.view["options"]["finish"] == 15


def test_a_hand_goes_to_the_table_screen_and_back_to_the_phone(scene):
    _, lena = scene.begin("Petya", "Lena")
    hand = lena.hand
    lena.do("away")
    scene.table.do("to_table", player=1)
    assert [lena.view["players"][1][key] for key in ("local", "away")] == [True, False]
    assert [notice["code"] for notice in lena.view["notices"]] == ["hand_on_table"]
    scene.table.do("to_phone", player=1)
    assert (lena.view["players"][1]["local"], lena.hand) == (False, hand)
