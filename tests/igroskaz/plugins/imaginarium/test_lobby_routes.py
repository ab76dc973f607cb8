"""The host's own pictures, added in the lobby."""

from io import BytesIO

from PIL import Image

from games.imaginarium.deck import Deck, Picture
from igroskaz.plugins.imaginarium import picture_folder
from tests.igroskaz.party import serve


def image(shade, format="PNG"):
    Image.new("RGB", (64, 96), (shade, 80, 80)).save(content := BytesIO(), format)
    return content.getvalue()


def call(caller, method, route, content=None, **query):
    address = f"/api/rooms/{caller.code}/{route}"
    return caller.http.request(
        method, address, headers=caller.headers, params=query, content=content
    )


def add(caller, name, content):
    return call(caller, "POST", "pictures", content, file=name)


def counts(table):
    deck = table.view()["deck"]
    return deck["cards"], deck["own"]


def test_added_pictures_join_the_built_in_ones_and_can_be_played_alone(party):
    table = party.room("imaginarium")
    for shade in range(13):
        name, format = (f"{shade}.png", "PNG") if shade else ("<b>Дача.HEIC", "HEIF")
        listed = add(table, name, image(shade, format)).json()["cards"]
    assert (listed[0]["title"], counts(table)) == ("<b>Дача", (111, 13))
    assert (
        party.http.get(f"/api/pictures/{listed[0]['id']}").headers["content-type"] == "image/jpeg"
    )

    call(table, "POST", "deck", builtin="dreams")
    assert counts(table) == (98, 0)
    for game in ("novosely", "imaginarium"):
        table.do("configure", {"game": game})
    call(table, "POST", "deck", own="")
    lena, _ = table.seat("Lena"), table.seat("Petya")
    table.do("start", {"first": 0})
    hand = lena.do("say_aloud")["hand"]
    assert {card["id"] for card in hand} < {card["id"] for card in listed}
    assert add(table, "late.png", image(99)).json()["error"] == "deck_in_play"


def test_a_file_that_cannot_be_added_is_refused_by_name_and_changes_nothing(party, monkeypatch):
    monkeypatch.setattr(picture_folder, "MOST_PICTURES", 1)
    table = party.room("imaginarium")
    add(table, "one.png", image(1))
    for name, content, error in [
        ("notes.txt", b"milk", "picture_other_kind"),
        ("cut.png", image(2)[:60], "picture_broken"),
        ("again.png", image(1), "picture_twice"),
    ]:
        answer = add(table, name, content).json()
        assert answer["error"] == error and name in answer["message"]
    assert add(table, "two.png", image(2)).json()["error"] == "pictures_full"
    assert add(table.seat("Lena"), "two.png", image(2)).status_code == 403
    assert add(party.room(), "two.png", image(2)).json()["error"] == "pictures_not_for_game"
    assert counts(table) == (99, 1)


def test_pictures_from_the_command_line_are_shown_and_can_be_changed_in_one_room(tmp_path):
    folder = Deck(tuple(Picture(f"own-{n}", str(n)) for n in range(13)))
    with serve(tmp_path, decks={"imaginarium": folder}) as host:
        table = host.room("imaginarium")
        assert counts(table) == (13, 13)
        call(table, "POST", "deck", builtin="dreams")
        assert counts(table) == (98, 0)
        call(table, "POST", "deck", builtin="dreams", own="")
        assert counts(table) == (111, 13)
        assert len(call(table, "DELETE", "pictures/own-0").json()["cards"]) == 12
        assert (counts(table), counts(host.room("imaginarium"))) == ((110, 12), (13, 13))
