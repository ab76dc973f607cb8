"""The games on offer. Nothing else in the application knows a game by name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.deck_source import Shelf
from games.game import Choice, Game, Setting
from games.igroskaz.deck_source import IgroskazShelf
from games.igroskaz.game import Igroskaz
from games.imaginarium.game import Imaginarium
from games.novosely.game import Novosely
from igroskaz.plugin_api.bot import Bot, Lesson
from igroskaz.plugin_api.pack import Packer
from igroskaz.plugin_api.referee import Referee
from igroskaz.plugin_api.tale import Scribe
from igroskaz.plugins.igroskaz import printing
from igroskaz.plugins.igroskaz.book import IgroskazScribe
from igroskaz.plugins.igroskaz.bot.first_story import FirstStory
from igroskaz.plugins.igroskaz.bot.storyteller import Storyteller
from igroskaz.plugins.igroskaz.referee.referee import IgroskazReferee
from igroskaz.plugins.imaginarium.bot import Dreamer
from igroskaz.plugins.imaginarium.referee import ImaginariumReferee
from igroskaz.plugins.novosely.bot import Racer
from igroskaz.plugins.novosely.referee import NovoselyReferee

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
    "igroskaz": printing.story_cards,
    "imaginarium": printing.picture_cards,
    "novosely": printing.house_cards,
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
