"""What is on the two sides of Igroskaz's printed cards."""

from pathlib import Path
from textwrap import wrap

from games.igroskaz.cards import Deck
from igroskaz.plugin_api.pack import Pack, Side
from igroskaz.standalone.html import drawing, painted

FOLDER = Path(__file__).parent
WEB = FOLDER.with_name("web")
LINE_MM = 50  # The width of a line of text on a card.
TITLE_MM, ENDING_MM = 18, 54  # The height available to each.
SIZES_MM = [quarters / 4 for quarters in range(28, 7, -1)]
LETTER_EMS = 0.66  # Wide enough for bold Cyrillic.
CAPITAL_EMS = 0.25  # A capital letter is wider by this much.
LINE_EMS = 1.15
LONGEST_WORD = 24  # Letters. A longer word is split between lines.


def story_cards(deck: Deck, data_dir: Path | None) -> Pack:
    pictures = painted(WEB)
    fronts = (
        {
            "card": card,
            "picture": drawing(pictures[card.id]) if card.id in pictures else None,
            "size": _type_size(card.title, TITLE_MM),
        }
        for card in deck.cards
    )
    endings = ({"text": it.text, "size": _type_size(it.text, ENDING_MM)} for it in deck.endings)
    cards = [
        *((Side("story", front), Side("cover", {"ending": False})) for front in fronts),
        *((Side("ending", front), Side("cover", {"ending": True})) for front in endings),
    ]
    return Pack(60, 84, cards, FOLDER, WEB / "emblems.svg")


def _type_size(text: str, height_mm: int) -> float:
    """The largest font size, in millimetres, at which the text fits with no word split."""
    text = text.replace("/", "/ ")
    letter_ems = LETTER_EMS + CAPITAL_EMS * sum(map(str.isupper, text)) / len(text)
    widest = min(LONGEST_WORD, max(map(len, text.split())))

    def fits(size: float) -> bool:
        letters = int(LINE_MM / (size * letter_ems))
        return letters >= widest and len(wrap(text, letters)) * size * LINE_EMS <= height_mm

    return next(filter(fits, SIZES_MM), SIZES_MM[-1])
