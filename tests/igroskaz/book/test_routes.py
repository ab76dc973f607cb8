"""The book as programs and pages ask for it."""

import base64
import re
import time
from html.parser import HTMLParser

import pytest

from tests.igroskaz.party import Caller, eventually
from voice.events import Phrase, Recorded

MARKUP = '<script>alert(1)</script> <img src=x onerror=y> [a](http://b) **c** "d" | {{ 7*7 }}'


def get(caller, **query):
    return caller.http.get(f"/api/rooms/{caller.code}/book", headers=caller.headers, params=query)


def change(caller, query=None, **asked):
    address = f"/api/rooms/{caller.code}/book"
    return caller.http.post(address, headers=caller.headers, params=query, json=asked)


def last_key(caller):
    return get(caller, format="json").json()["phrases"][-1]["key"]


def refusal(response):
    return response.status_code, response.json()["error"]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.addresses, self.text = set(), re.findall(r"url\((.{5})", source), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_any_token_of_the_room_gets_one_file_that_runs_and_fetches_nothing(party):
    table, lena, petya = party.game("Lena", "Petya")
    lena.say("Once there was a fox.")
    lena.do("lay")
    for reader in (table, lena, petya, table.seat("Aunt", watch=True)):
        response = get(reader)
        assert response.headers["content-type"] == "text/html; charset=utf-8"
        page = Page(response.text)
        assert "Once there was a fox." in page.text
    assert not page.tags & {"script", "iframe", "a", "audio"}
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert len(response.content) < 300_000
    assert refusal(get(Caller(party.http, table.code, party.room().token))) == (401, "bad_token")


def test_what_people_wrote_stays_text(party):
    table, lena, _ = party.game("<b>Оля</b>", "# *Petya*")
    lena.say("Once there was a fox.")
    change(lena, phrase=last_key(lena), text=f"1. {MARKUP}")
    change(lena, title='../"Лиса"\r\nSet-Cookie: a=b; </title><b>')

    response = get(table)
    page = Page(response.text)
    assert f"1. {MARKUP}" in page.text
    assert "<b>Оля</b> begins" in page.text
    assert not page.tags & {"script", "b"}
    assert response.headers["content-disposition"] == (
        "inline; filename=\"igroskaz.html\"; filename*=UTF-8''"
        "%D0%9B%D0%B8%D1%81%D0%B0%20Set-Cookie%20a%20b%20title%20b.html"
    )
    markdown = get(table, format="md").text
    assert "<" not in markdown
    assert r"&lt;b&gt;Оля&lt;/b&gt; and \# \*Petya\*" in markdown
    assert r"1\. &lt;script&gt;" in markdown
    assert r"\[a\](http\://b) \*\*c\*\*" in markdown


def test_a_teller_corrects_their_own_phrases_and_the_table_any(party):
    table, lena, petya = party.game("Lena", "Petya")
    lena.say("Once there was a box.")
    key = last_key(table)
    assert refusal(change(petya, phrase=key, text="No.")) == (403, "not_your_phrase")
    assert change(lena, phrase=key, text="Once there was a fox.").status_code == 200
    assert petya.view()["tale"][-1]["text"] == "Once there was a fox."
    (phrase,) = change(table, phrase=key, text="").json()["phrases"]
    assert (phrase["text"], phrase["heard"]) == ("", "Once there was a box.")
    assert "Once there" not in get(lena).text


def test_the_tellers_name_the_book_and_an_empty_name_brings_the_suggestion_back(party):
    table, lena, petya = party.game("Lena", "Petya")
    lena.say("Once there was a fox.")
    assert change(petya, title="Fox").json()["title"] == "Fox"
    assert refusal(change(table.seat("Aunt", watch=True), title="Mine")) == (403, "not_your_tale")
    assert change(table, title=" ").json()["title"] == "Once there was a fox…"


def test_bad_requests_name_their_cause_and_change_nothing(party):
    table, *_ = party.game("Lena", "Petya")
    version = table.view()["version"]
    assert refusal(get(table, format="pdf")) == refusal(get(table, tale="x")) == (400, "bad_field")
    assert refusal(get(table, tale=2)) == refusal(get(table, tale=10**30)) == (404, "no_tale")
    assert refusal(change(table, title=7)) == (400, "bad_field")
    assert refusal(change(table, title="a" * 121)) == (400, "title_too_long")
    assert refusal(change(table, text="Of no phrase.")) == (400, "bad_correction")
    assert refusal(change(table, phrase="title", text="a")) == (409, "phrase_not_in_book")
    assert table.view()["version"] == version


def test_a_lobby_has_a_blank_book_and_another_game_has_none(party):
    lobby = party.room(lang="ru")
    assert "Эти страницы ждут первых слов." in get(lobby).text
    assert refusal(change(lobby, title="Рано")) == (404, "no_tale")
    assert refusal(get(party.game("Lena", "Petya", game="novosely")[0])) == (404, "no_tale")


def test_the_shelf_holds_every_tale_of_every_room_and_is_the_hosts_alone(party):
    table, lena, _ = party.game("Lena", "Petya")
    lena.say("First came a fox.")
    table.do("pause")
    table.do("abandon")
    assert "First came a fox." in get(lena).text
    table.do("start", {"first": 0})
    lena.say("Next came a hare.")
    party.game("Olya", "Ivan")[1].say("Last came a bear.")
    party.game("Nobody", "Spoke")

    tales = party.http.get("/api/tales", headers=party.headers).json()["tales"]
    assert [tale["title"].split()[0] for tale in tales] == ["Last", "Next", "First"]
    oldest = Caller(party.http, tales[-1]["code"], tales[-1]["token"])
    assert "First came a fox." in get(oldest, tale=tales[-1]["tale"]).text
    assert party.http.get("/api/tales", headers=lena.headers).status_code == 401
    hers = party.http.get(f"/api/rooms/{lena.code}/tales", headers=lena.headers).json()["tales"]
    assert [(tale["tale"], "token" in tale) for tale in hers] == [(2, False), (1, False)]


class Recording:
    """A game whose microphone hears what the test says, and offers each phrase's sound."""

    def __init__(self, party):
        self.party = party
        self.table, self.lena, self.petya = party.game("Lena", "Petya", options={"pace": "off"})
        self.table.do("microphone", {"source": "default"})

    def says(self, name):
        now, text = time.monotonic(), f"The {name} came out of the wood."
        self.party.worker.emit(self.table.code, Phrase(name, text, now, now, text))
        self.party.worker.emit(self.table.code, Recorded(name, name.encode()))
        eventually(lambda: text in get(self.table, format="md").text)

    def stored(self):
        return sorted(path.read_bytes() for path in self.party.rooms.folder.path.rglob("*.mp3"))

    def played(self):
        found = re.findall(r"data:audio/mpeg;base64,([^\"]+)", get(self.petya).text)
        return [base64.b64decode(sound) for sound in found]


@pytest.fixture
def game(party):
    return Recording(party)


def test_no_sound_is_asked_for_or_kept_unless_the_host_records(party, game):
    game.says("fox")
    assert not party.worker.tables[game.table.code].recording
    game.table.do("start_recording")
    assert party.worker.tables[game.table.code].recording
    assert game.petya.view()["recording"]
    game.says("hare")
    game.says("wolf")
    game.table.do("stop_recording")
    game.says("bear")
    assert not party.worker.tables[game.table.code].recording
    assert (game.stored(), game.played()) == ([b"hare", b"wolf"], [b"harewolf"])


def test_the_lobby_is_never_recorded(party):
    table = party.room()
    table.do("microphone", {"source": "default"})
    assert table.do("start_recording")["recording"]
    assert not party.worker.tables[table.code].recording


def test_a_phrase_takes_its_sound_with_it_and_so_does_a_room(party, game):
    game.table.do("start_recording")
    for name in ("fox", "hare", "wolf"):
        game.says(name)
    game.lena.do("strike", phrase=game.lena.view()["play"]["pace"]["phrases"][0]["id"])
    party.worker.emit(game.table.code, Recorded("fox", b"late"))
    change(game.table, phrase=last_key(game.table), text="")
    assert game.stored() == game.played() == [b"hare"]
    party.http.delete(f"/api/rooms/{game.table.code}", headers=party.headers)
    assert list((party.rooms.folder.path / "rooms").iterdir()) == []


def test_joined_lines_keep_their_sound(game):
    game.table.do("start_recording")
    game.says("fox")
    game.says("hare")
    (phrase,) = change(game.lena, phrase=last_key(game.lena), join=True).json()["phrases"]
    assert phrase["text"] == "The fox came out of the wood the hare came out of the wood."
    assert game.stored() == game.played() == [b"foxhare"]


def test_a_change_of_teller_a_join_and_a_split_are_checked(party):
    table, lena, petya = party.game("Lena", "Petya")
    lena.say("Once there was a fox.")
    key, before = last_key(table), get(table, format="json").json()
    assert refusal(change(petya, phrase=key, seat=1)) == (403, "not_your_phrase")
    assert refusal(change(lena, phrase=key, seat=2)) == (400, "bad_field")
    assert refusal(change(lena, phrase=key, seat=-1)) == (400, "bad_field")
    assert refusal(change(lena, phrase=key, join=True)) == (409, "nothing_to_join")
    assert refusal(change(lena, phrase=key, text="Once", rest=" ")) == (400, "nothing_to_split")
    assert refusal(change(lena, phrase=key, text="Once", seat=1)) == (400, "bad_correction")
    assert get(table, format="json").json() == before
    assert change(lena, phrase=key, seat=1).json()["phrases"][0]["name"] == "Petya"


def test_a_damaged_room_leaves_the_other_rooms_tales_on_the_shelf(party):
    party.game("Olya", "Ivan")[1].say("Last came a bear.")
    sound = next(party.rooms.folder.path.rglob("*.sqlite"))
    sound.with_stem("BROKE").write_bytes(b"SQLite format 3\0" + b"\xff" * 5000)
    tales = party.http.get("/api/tales", headers=party.headers).json()["tales"]
    assert [tale["title"] for tale in tales] == ["Last came a bear…"]


def test_the_family_filter_masks_the_book_and_a_correction_stores_no_mask(party):
    table, lena, _ = party.game("Lena", "Petya")
    lena.say("The fucking fox ran.")
    table.do("filter_on")
    shelf = party.http.get("/api/tales", headers=party.headers)
    for response in (shelf, *(get(lena, format=each) for each in ("html", "md", "json"))):
        assert "f••••••" in response.text
        assert "fucking" not in f"{response.text} {response.headers}"
    change(lena, phrase=last_key(lena), text="The f•••••• hare ran.")
    table.do("filter_off")
    assert "The fucking hare ran." in get(lena, format="md").text
