"""What is on the two sides of Imaginarium's printed cards."""

from pathlib import Path

from games.imaginarium.deck import Deck
from igroskaz.plugin_api.pack import Pack, Side
from igroskaz.plugins.imaginarium.picture_folder import copy_of
from igroskaz.standalone.html import drawing, inline, painted

FOLDER = Path(__file__).parent
WEB = FOLDER.with_name("web")


def picture_cards(deck: Deck, data_dir: Path | None) -> Pack:
    # fontTools is slow to import.
    from igroskaz.plugins.imaginarium.printing.textures import without_pattern_fills

    ours = painted(WEB)

    def image(id: str) -> str:
        if id in ours:
            svg = without_pattern_fills(ours[id].read_text(encoding="utf-8"))
            return inline("image/svg+xml", svg.encode())
        assert data_dir, "the host's own pictures are kept in a data folder"
        return inline("image/jpeg", copy_of(data_dir, id).read_bytes())

    fronts = ({"image": image(it.id), "words": it.description or it.title} for it in deck.pictures)
    back = Side("picture", {"image": drawing(WEB / "back.svg"), "words": ""})
    return Pack(80, 120, [(Side("picture", front), back) for front in fronts], FOLDER)
