import json
import re
from pathlib import Path

import pytest

import games.igroskaz
from games.deck_source import FILE_BYTES
from games.igroskaz.deck_source import IgroskazDecks
from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.words import LANGUAGES, words
from tests.igroskaz.party import Caller, eventually, serve


def sea_deck(cards=20, endings=3):
    rows = [f"Secret {n},object,,grog" for n in range(cards)]
    rows += [f"Secret ending {n}.,ending" for n in range(endings)]
    return "\n".join(["title,kind,interrupt,words", *rows]).encode()


def send(caller, content=b"", route="deck", **query):
    address = f"/api/rooms/{caller.code}/{route}"
    return caller.http.post(address, headers=caller.headers, params=query, content=content)


def titles(caller):
    return {card["title"] for card in caller.view()["hand"]}


def test_a_built_in_deck_follows_the_language_of_the_room(party):
    table = party.room()
    anna, _ = table.seat("Anna"), table.seat("Boris")
    send(table, builtin="detective").raise_for_status()
    table.do("configure", {"lang": "ru"})
    table.do("start")
    detective = {card.title for card in builtin("ru", "detective").cards}
    assert titles(anna) < detective
    assert {card.title for card in party.rooms.room(table.code).table.cards} == detective


def test_a_preview_shows_the_cards_and_changes_nothing(party):
    table = party.room()
    before = table.view()
    shown = send(table, sea_deck(), "deck/preview", file="sea.csv").json()
    assert (shown["cards"][0]["title"], shown["alone"]["players"]) == ("Secret 0", 2)
    assert (table.view()["version"], table.view()["deck"]) == (before["version"], before["deck"])


def test_a_phone_learns_only_the_name_and_size_of_the_deck(party):
    table = party.room()
    anna = table.seat("Anna")
    send(table, sea_deck(), file="sea.csv", builtin="fairy-tale").raise_for_status()
    view = anna.view()
    assert (view["deck"]["name"], view["deck"]["cards"]) == ("sea", 145)
    assert "Secret" not in json.dumps(view)
    for route in ("deck", "deck/preview"):
        assert send(anna, sea_deck(), route, file="mine.csv").status_code == 403


def test_an_uploaded_deck_outlives_the_server_and_its_words_prompt(tmp_path):
    with serve(tmp_path) as party:
        table = party.room()
        players = [table.seat("Anna"), table.seat("Boris")]
        send(table, sea_deck(), file="sea.csv").raise_for_status()
    with serve(tmp_path) as party:
        table, anna, boris = (Caller(party.http, c.code, c.token) for c in (table, *players))
        table.do("start", {"first": 0})
        assert all(title.startswith("Secret") for title in titles(boris))
        anna.say("They drank some grog.")
        assert eventually(lambda: boris.view()["prompts"])[0]["words"] == "grog"
        assert send(table, builtin="detective").json()["error"] == "deck_in_play"


def test_too_few_cards_for_the_table_are_refused_with_the_numbers(party):
    table = party.room()
    table.seat("Anna"), table.seat("Boris")
    send(table, sea_deck(), file="sea.csv").raise_for_status()
    table.seat("Vera")
    for refused in (table.post(table.action("start")), send(table, sea_deck(), file="sea.csv")):
        assert re.findall(r"\d+", refused.json()["message"]) == ["3", "24", "3", "20", "3"]


def test_a_bad_file_is_refused_in_the_rooms_language_and_the_deck_stays(party):
    table = party.room(lang="ru")
    refused = send(table, b"title,kind\nRum,drink", file="sea.csv")
    assert refused.status_code == 400
    assert refused.json()["message"].startswith("Строка 2: неизвестный вид «drink»")
    assert send(table, b" " * (FILE_BYTES + 1), file="sea.csv").status_code == 413
    assert send(table, builtin="western").json()["error"] == "deck_unknown"
    assert table.view()["deck"]["builtin"] == "fairy-tale"


def test_the_hosts_deck_is_in_new_rooms_and_comes_back(tmp_path):
    own = IgroskazDecks().read(sea_deck(), "sea.csv", "en").deck
    with serve(tmp_path, decks={"igroskaz": own}) as party:
        table = party.room()
        assert table.view()["deck"]["name"] == "sea"
        assert send(table, builtin="detective").json()["deck"]["name"] is None
        assert send(table).json()["deck"]["name"] == "sea"
        assert table.do("configure", {"game": "novosely"})["deck"] is None
        assert table.do("configure", {"game": "igroskaz"})["deck"]["name"] == "sea"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_fault_of_a_file_has_its_words(lang):
    sources = Path(games.igroskaz.__file__).parent.rglob("*.py")
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    faults = {f"deck_{name}" for name in re.findall(r'DeckError\("(\w+)"', code)}
    assert faults and faults <= words(lang)["errors"].keys()


def test_only_the_table_prints_the_rooms_deck(party):
    table = party.room()
    address = f"/api/rooms/{table.code}"
    party.http.post(f"{address}/deck?builtin=science-fiction", headers=table.headers)
    assert "Robot" in party.http.get(f"{address}/cards", headers=table.headers).text
    assert party.http.get(f"{address}/cards", headers=table.seat("Lena").headers).status_code == 403
    assert party.http.get(f"{address}/titles").status_code == 401
