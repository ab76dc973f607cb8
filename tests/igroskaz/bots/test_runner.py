import json
from dataclasses import replace

import pytest

from igroskaz.plugin_api.bot import Bot
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.refusal import Refusal
from igroskaz.rooms import tokens


def bots_alone(evening, count, *args, **options):
    scene = evening(*args, **options)
    scene.add_bots(count)
    scene.table.do("start", {"first": 0})
    return scene


def with_lena(evening, game):
    scene = evening(game)
    lena = scene.join("Lena")
    scene.add_bots(3)
    scene.table.do("start", {"first": 0})
    return scene, lena


@pytest.mark.parametrize(
    ("count", "game", "lang", "mode"),
    [
        (2, "igroskaz", "ru", None),
        (2, "imaginarium", "en", None),
        (3, "imaginarium", "en", "children"),
        (3, "imaginarium", "en", None),
        (4, "novosely", "en", "3"),
        (3, "novosely", "en", "2"),
        (3, "novosely", "ru", "1"),
    ],
)
def test_bots_alone_finish_a_game_and_are_never_refused(evening, caplog, count, game, lang, mode):
    scene = bots_alone(evening, count, game, lang, mode)
    assert scene.finishes()
    assert max(scene.table.view["outcome"]["scores"]) > 0
    assert caplog.records == []


def test_bots_fill_the_table_and_no_more(evening):
    scene = evening()
    scene.join("robo")
    scene.add_bots(11)
    players = scene.table.view["players"]
    assert len({player["name"].lower() for player in players}) == 12
    assert [player["bot"] for player in players] == [False] + [True] * 11
    assert not scene.table.can("add_bot")


@pytest.mark.parametrize("game", ["igroskaz", "imaginarium"])
def test_a_bot_is_handed_its_own_view_and_nothing_of_other_hands(evening, monkeypatch, game):
    looks = []

    class Watched(PLUGINS[game].bot):
        def plan(self, view):
            record = scene.room.record
            assert vars(self).keys() >= {"deck", "earlier"}
            assert self.earlier == []
            assert self.deck == record.rules.deck("en")
            own = scene.room.view(record.players[view["seat"]].number)
            assert view == {**own, "tale": scene.room.chronicle.entries()}
            others = (p for seat, p in enumerate(record.play.players) if seat != view["seat"])
            secrets = [f'"id": "{card.id}"' for player in others for card in player.hand]
            looks.append([secret for secret in secrets if secret in json.dumps(view)])
            return super().plan(view)

    monkeypatch.setitem(PLUGINS, game, replace(PLUGINS[game], bot=Watched))
    scene = bots_alone(evening, 4, game)
    scene.run(45)
    assert len(looks) > 20
    assert not any(looks)


def test_bots_rest_during_a_break_and_while_nobody_looks(evening):
    scene = bots_alone(evening, 2)
    scene.table.do("pause")
    scene.run(30)
    scene.table.do("resume")
    scene.room.live.online.clear()
    scene.run(30)
    assert scene.entries("phrase") == []


def test_bots_go_on_after_a_restart(evening):
    scene = bots_alone(evening, 2)
    scene.run(20)
    told = len(scene.entries("phrase"))
    scene.restart(downtime=3600)
    scene.run(20)
    assert len(scene.entries("phrase")) > told > 0


def test_a_broken_bot_leaves_the_room_playing(evening, monkeypatch, caplog):
    class Broken(Bot):
        def plan(self, view):
            raise KeyError("oops")

    monkeypatch.setitem(PLUGINS, "igroskaz", replace(PLUGINS["igroskaz"], bot=Broken))
    scene, lena = with_lena(evening, "igroskaz")
    scene.run(10)
    assert 3 <= len(caplog.records) <= 9
    lena.do("lay")
    assert len(scene.play["laid"]) == 1


def test_a_bot_plays_for_someone_until_they_are_back(evening):
    scene, lena = with_lena(evening, "igroskaz")
    lena.do("stand_in")
    assert scene.run(30, lambda: scene.play["laid"])
    assert scene.play["laid"][0]["seat"] == 0
    assert not lena.view["floor"]
    lena.do("back")
    told = scene.entries("phrase")
    scene.run(60)
    assert [p for p in scene.entries("phrase") if p["seat"] == 0] == told
    assert not scene.table.view["players"][0]["bot"]


@pytest.mark.parametrize("game", PLUGINS)
def test_a_bot_takes_the_seat_of_someone_who_left_and_gives_it_back(evening, caplog, game):
    scene, lena = with_lena(evening, game)
    old_token = tokens.token(scene.room.record, lena.number)
    lena.do("leave")
    scene.run(20)
    scene.table.do("stand_in", player=0)
    record = scene.room.record
    assert 0 in scene.play["order"]
    assert scene.run(120, lambda: scene.room.record.taps.get(record.players[0].number))
    record.rules.check(scene.room.record.play)
    with pytest.raises(Refusal, match="bad_token"):
        tokens.bearer(record, old_token)

    returned = scene.join("Lena", returning=True)
    scene.table.do("give_seat")
    assert returned.view["seat"] == 0
    assert not any(returned.view["players"][0][mark] for mark in ("bot", "away"))
    assert caplog.records == []


def test_adults_race_quicker_than_children_and_slip_less(evening):
    def verdicts(speed):
        scene = bots_alone(evening, 2, "novosely", bot_speed=speed)
        found = []
        for _ in range(3):
            assert scene.finishes()
            found += [verdict for entry in scene.entries("round") for verdict in entry["verdicts"]]
            scene.table.do("rematch")
        mistakes = sum(verdict["result"] == "mistake" for verdict in found)
        return sum(verdict["reaction"] for verdict in found) / len(found), mistakes / len(found)

    (adult, adult_slips), (child, child_slips) = verdicts("adult"), verdicts("child")
    assert 2 < adult < 6 < child
    assert adult_slips < child_slips
