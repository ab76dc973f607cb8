"""What is on the two sides of each game's cards."""

from pathlib import Path
from textwrap import wrap

from games.igroskaz.cards import Deck as StoryDeck
from games.imaginarium.deck import Deck as PictureDeck
from games.novosely.houses import DICE, RESCUE
from games.novosely.houses import Deck as HouseDeck
from igroskaz.plugin_api.pack import Pack, Side
from igroskaz.standalone.html import WEB, drawing, inline, painted

LINE_MM = 50  # Of a story card's words.
TITLE_MM, ENDING_MM = 18, 54  # The height that they have.
SIZES_MM = [quarters / 4 for quarters in range(28, 7, -1)]
LETTER_EMS = 0.66  # Wide enough for bold Cyrillic.
CAPITAL_EMS = 0.25  # A capital is so much wider.
LINE_EMS = 1.15
LONGEST_WORD = 24  # A longer one is broken.
MOODS = 5


def story_cards(deck: StoryDeck, data_dir: Path | None) -> Pack:
    pictures = painted("cards")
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
    return Pack(60, 84, cards, WEB / "games" / "igroskaz" / "emblems.svg")


def picture_cards(deck: PictureDeck, data_dir: Path | None) -> Pack:
    from igroskaz.plugins.imaginarium.album import copy_of  # Pillow is slow to import.

    ours = painted("imaginarium")

    def image(id: str) -> str:
        if id in ours:
            return drawing(ours[id])
        assert data_dir, "the host's own pictures are kept in a data folder"
        return inline("image/jpeg", copy_of(data_dir, id).read_bytes())

    fronts = ({"image": image(it.id), "words": it.description or it.title} for it in deck.pictures)
    return Pack(80, 120, [(Side("picture", front), Side("dream", {})) for front in fronts])


def house_cards(deck: HouseDeck, data_dir: Path | None) -> Pack:
    """A house has its three faces on its back. Each die is a pile of three cards."""

    def symbols(*names: str) -> Side:
        return Side("symbols", {"names": names})

    cards = []
    for number, house in enumerate(deck.houses):
        walls, roof, detail = faces = house.split("-")
        parts = ("lawn", walls, f"mood-{number % MOODS}", roof, detail)
        cards.append((Side("house", {"names": parts}), symbols(*(f"face-{it}" for it in faces))))
    cards.append((symbols(RESCUE), symbols(RESCUE)))
    cards += [(symbols(f"face-{it}"), symbols(f"die-{die}")) for die in DICE for it in DICE[die]]
    return Pack(45, 63, cards, WEB / "games" / "novosely" / "art.svg")


def _type_size(text: str, height_mm: int) -> float:
    """In millimetres: the largest at which the text fits with its words whole."""
    text = text.replace("/", "/ ")
    letter_ems = LETTER_EMS + CAPITAL_EMS * sum(map(str.isupper, text)) / len(text)
    widest = min(LONGEST_WORD, max(map(len, text.split())))

    def fits(size: float) -> bool:
        letters = int(LINE_MM / (size * letter_ems))
        return letters >= widest and len(wrap(text, letters)) * size * LINE_EMS <= height_mm

    return next(filter(fits, SIZES_MM), SIZES_MM[-1])
