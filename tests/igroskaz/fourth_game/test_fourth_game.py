"""A game is added by one registration, with no change to any shared file."""

import json

import pytest
from playwright.sync_api import expect

from igroskaz import words
from igroskaz.cli.main import main
from igroskaz.plugin_api import registry
from tests.igroskaz.fourth_game.plugin import PLUGIN
from tests.igroskaz.party import Caller, eventually, find, serve
from tests.igroskaz.web.screens import Screens, chromium, control


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(words, "_folders", list(words._folders))
    registry.register(PLUGIN)
    yield
    del registry.PLUGINS[PLUGIN.name]
    words.words.cache_clear()


def test_it_is_saved_and_played_on_after_a_restart(tmp_path):
    with serve(tmp_path) as party:
        _, petya, lena = party.game("Petya", "Lena", game="counting")
        petya.do("count", by=2)
    with serve(tmp_path) as party:
        petya, lena = (Caller(party.http, each.code, each.token) for each in (petya, lena))
        lena.do("count", by=2)
        assert petya.do("count", by=1)["outcome"] == {"scores": [1, 0], "winners": [0]}


def test_its_bot_its_preset_and_its_route_work(party):
    table = party.room("counting")
    lena = table.seat("Lena")
    table.do("add_bot")
    assert table.do("children_on")["options"] == {"goal": 3}
    table.do("start", {"first": 1})
    with lena.socket():
        eventually(lambda: find(lena.view(), "count"))
    assert lena.do("count", **party.http.get("/api/counting/hint").json())["finished"]


def test_what_it_lacks_is_refused_in_words(party, capsys):
    table = party.room("counting")
    answer = party.http.get(f"/api/rooms/{table.code}/cards", headers=table.headers)
    assert answer.json()["error"] == "nothing_to_print"
    assert main(["deck", "--game", "counting", "--print", "cards.html", "--lang", "en"]) == 2
    assert "no cards to print" in capsys.readouterr().err


def test_it_is_simulated_from_the_command_line(capsys):
    assert main(["simulate", "counting", "--players", "3", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["finished"]


def test_it_is_chosen_in_the_lobby_and_played_on_its_own_screens(party):
    table = party.room(lang="ru")
    petya, lena = table.seat("Петя"), table.seat("Лена")
    with chromium() as browser:
        screens = Screens(browser, party)
        big, phone = screens.table(table), screens.phone(petya)
        big.locator('select[name="game"]').select_option(label="Считалка")
        eventually(lambda: table.view()["game"] == "counting")
        table.do("start", {"first": 0})
        phone.get_by_text("Прибавить 2").click()
        expect(big.locator(".counted")).to_have_text("2")
        lena.do("count", by=2)
        phone.get_by_text("Прибавить 1").click()
        expect(control(big, "rematch")).to_be_visible()
        assert screens.errors == []
