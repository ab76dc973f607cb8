"""The games on offer. Nothing else in the application knows a game by name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.deck_source import Shelf
from games.game import Choice, Game, Setting
from games.igroskaz.decks.source import IgroskazShelf
from games.igroskaz.game import Igroskaz
from games.imaginarium.game import Imaginarium
from games.novosely.game import Novosely
from igroskaz.book.igroskaz import IgroskazScribe
from igroskaz.book.tale import Scribe
from igroskaz.bots.bot import Bot, Lesson
from igroskaz.bots.dreamer import Dreamer
from igroskaz.bots.first_story import FirstStory
from igroskaz.bots.racer import Racer
from igroskaz.bots.storyteller import Storyteller
from igroskaz.printing import packs
from igroskaz.printing.pack import Packer
from igroskaz.referees.igroskaz.referee import IgroskazReferee
from igroskaz.referees.imaginarium import ImaginariumReferee
from igroskaz.referees.novosely import NovoselyReferee
from igroskaz.referees.referee import Referee

GAMES: dict[str, Game[Any, Any]] = {
    "igroskaz": Igroskaz(),
    "imaginarium": Imaginarium(),
    "novosely": Novosely(),
}
REFEREES: dict[str, type[Referee]] = {
    "igroskaz": IgroskazReferee,
    "imaginarium": ImaginariumReferee,
    "novosely": NovoselyReferee,
}
BOTS: dict[str, type[Bot]] = {
    "igroskaz": Storyteller,
    "imaginarium": Dreamer,
    "novosely": Racer,
}
LESSON: Lesson = FirstStory()
SCRIBES: dict[str, Scribe] = {
    "igroskaz": IgroskazScribe(),
}
PACKERS: dict[str, Packer] = {
    "igroskaz": packs.story_cards,
    "imaginarium": packs.picture_cards,
    "novosely": packs.house_cards,
}
SHELVES: dict[str, Shelf[Any]] = {
    "igroskaz": IgroskazShelf(),
}


class Preset(NamedTuple):
    mode: str
    options: Mapping[str, Choice]


FOR_CHILDREN: dict[str, Preset] = {
    "igroskaz": Preset("classic", {"open_hands": True, "clocks": False, "pace": "off", "pause": 0}),
    "imaginarium": Preset("children", {"finish": 10, "form": "free"}),
    "novosely": Preset("1", {"bot_speed": "child"}),
}


def settings(name: str) -> tuple[Setting, ...]:
    """All that the host may choose for a game: about its rules, its referee and its bots."""
    return (*GAMES[name].settings, *REFEREES[name].settings, *BOTS[name].settings)
