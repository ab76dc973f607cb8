import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from games.igroskaz.decks.builtin_decks import NAMES, builtin
from igroskaz.plugins.igroskaz.plugin import PLUGIN

FILES = sorted((PLUGIN.web / "pictures").iterdir())
IDS = {card.id for name in NAMES for card in builtin("en", name).cards}
MOST_BYTES = 10_000  # A whole hand comes to every phone at once, over the party's Wi-Fi.
# No lettering, which would be in one language, and no filters, which slow an old phone.
SHAPES = {"svg", "defs", "g", "use", "path", "rect", "circle", "ellipse"}
PAINTS = {"radialGradient", "linearGradient", "stop", "pattern", "clipPath"}


def test_every_built_in_card_has_a_picture_and_every_picture_a_card():
    assert {file.name for file in FILES} == {f"{id}.svg" for id in IDS}


def test_no_two_cards_share_a_picture():
    assert len({file.read_bytes() for file in FILES}) == len(FILES)


def test_a_picture_is_a_small_square_of_plain_shapes_that_needs_nothing_else():
    for file in FILES:
        text = file.read_text(encoding="utf-8")
        root = ElementTree.fromstring(text)
        tags = {part.tag.removeprefix("{http://www.w3.org/2000/svg}") for part in root.iter()}
        named = {f"#{part.get('id')}" for part in root.iter()}
        assert root.get("viewBox") == "0 0 200 200", file.name
        assert tags <= SHAPES | PAINTS, file.name
        assert "style=" not in text, file.name
        assert set(re.findall(r'(?:url\(|href=")([^)"]*)', text)) <= named, file.name
        assert len(text) <= MOST_BYTES, file.name


def test_a_hand_shows_the_pictures_of_its_cards(screens, party):
    _, anna, _ = party.game("Anna", "Boris")
    phone = screens.phone(anna)
    for card in anna.view()["hand"]:
        picture = phone.locator(f'.hand [data-card="{card["id"]}"] img')
        expect(picture).to_have_attribute("src", f"/web/games/igroskaz/pictures/{card['id']}.svg")
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_a_card_of_the_hosts_own_shows_the_emblem_of_its_kind(screens, party):
    table = party.room()
    rows = [f"Shell {n},object" for n in range(30)] + [f"Ending {n}.,ending" for n in range(5)]
    table.http.post(
        f"/api/rooms/{table.code}/deck",
        headers=table.headers,
        params={"file": "sea.csv"},
        content="\n".join(["title,kind", *rows]),
    ).raise_for_status()
    anna, _ = table.seat("Anna"), table.seat("Boris")
    table.do("start", {"first": 0})
    phone = screens.phone(anna)
    expect(phone.locator(".hand .card-picture .icon")).to_have_count(len(anna.view()["hand"]))
    expect(phone.locator(".hand img")).to_have_count(0)
