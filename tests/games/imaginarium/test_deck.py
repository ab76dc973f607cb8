import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from games.imaginarium.deck import builtin
from igroskaz.words import LANGUAGES

PAINTED = Path(__file__).parents[3] / "igroskaz" / "plugins" / "imaginarium" / "web" / "pictures"
SVG = "{http://www.w3.org/2000/svg}"
FORBIDDEN = {"text", "script", "image", "style", "title", "foreignObject", "filter"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_there_are_98_pictures_each_with_words_of_its_own(lang):
    pictures = builtin(lang).pictures
    for field in ("id", "title", "description"):
        assert len({getattr(picture, field) for picture in pictures} - {""}) == len(pictures) == 98
    assert all(len(picture.themes) >= 5 for picture in pictures)
    assert sum(not picture.dark for picture in pictures) >= 70
    for picture in pictures:
        cyrillic = {bool(re.search("[а-я]", text)) for text in (picture.title, picture.description)}
        assert cyrillic == {lang == "ru"}, picture.id


def test_every_picture_has_its_image_and_all_take_5_mb_at_most():
    files = list(PAINTED.iterdir())
    assert {path.name for path in files} == {f"{each.id}.svg" for each in builtin("en").pictures}
    assert sum(path.stat().st_size for path in files) <= 5_000_000


def test_every_image_is_a_self_contained_drawing_with_no_lettering():
    for picture in builtin("en").pictures:
        text = (PAINTED / f"{picture.id}.svg").read_text(encoding="utf-8")
        root = ElementTree.fromstring(text)
        assert (root.tag, root.get("viewBox")) == (f"{SVG}svg", "0 0 600 900"), picture.id
        assert not FORBIDDEN & {each.tag.removeprefix(SVG) for each in root.iter()}, picture.id
        used = set(re.findall(r"""(?:url\(|href=["'])([^)"']*)""", text))
        assert used <= {f"#{each.get('id')}" for each in root.iter()}, picture.id
