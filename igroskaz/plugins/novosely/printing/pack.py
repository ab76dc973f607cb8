"""What is on the two sides of Novosely's printed cards."""

from pathlib import Path

from games.novosely.houses import DICE, RESCUE, Deck
from igroskaz.plugin_api.pack import Pack, Side

FOLDER = Path(__file__).parent
WEB = FOLDER.with_name("web")
MOODS = 5  # The facial expressions of houses in `art.svg`.


def house_cards(deck: Deck, data_dir: Path | None) -> Pack:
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
    return Pack(45, 63, cards, FOLDER, WEB / "art.svg")
