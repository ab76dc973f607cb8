"""An evening's script: the hands, what each player says, and what a human referee would do."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from games.igroskaz.story import Story

FOLDER = Path(__file__).parent / "scripts"


@dataclass(frozen=True)
class Line:
    """With neither a move nor told words it is table talk, and must change nothing."""

    who: str
    says: str
    told: str = ""  # The part that belongs in the tale. In a file, `true` stands for all of it.
    move: str = ""  # The type of the action that it amounts to.
    card: str = ""  # The title of the card that is played or applauded.
    amount: int | None = None
    choice: str = ""  # "yes", "no" or a name.


@dataclass(frozen=True)
class Evening:
    name: str
    lang: str
    hands: dict[str, list[str]]  # By name, in the order of the seats. The first player begins.
    endings: dict[str, str]
    lines: tuple[Line, ...]

    def seat(self, name: str) -> int:
        return list(self.hands).index(name)

    def arranged(self, story: Story) -> Story:
        """The game with the script's hands and endings, and a deck in a fixed order."""
        dealt = (card for player in story.players for card in player.hand)
        cards = {card.title: card for card in (*story.deck, *dealt)}
        for seat, (name, titles) in enumerate(self.hands.items()):
            ending = story.players[seat].ending
            assert ending
            ending = replace(ending, text=self.endings.get(name, ending.text))
            story = story.with_player(seat, hand=tuple(map(cards.pop, titles)), ending=ending)
        return replace(story, deck=tuple(sorted(cards.values(), key=lambda card: card.id)))


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load(name: str) -> Evening:
    data = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    rows = (
        row | {"told": row["says"]} if row.get("told") is True else row for row in data["lines"]
    )
    lines = tuple(Line(**row) for row in rows)
    return Evening(name, data["lang"], data["hands"], data.get("endings", {}), lines)
