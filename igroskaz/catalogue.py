"""The games on offer. Nothing else in the application knows a game by name."""

from typing import Any

from games.game import Game, Setting
from games.igroskaz.deck_shelf import IgroskazShelf
from games.igroskaz.game import Igroskaz
from games.imaginarium.game import Imaginarium
from games.novosely.game import Novosely
from games.shelf import Shelf
from igroskaz.book.igroskaz import IgroskazScribe
from igroskaz.book.tale import Scribe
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
SCRIBES: dict[str, Scribe] = {
    "igroskaz": IgroskazScribe(),
}
SHELVES: dict[str, Shelf[Any]] = {
    "igroskaz": IgroskazShelf(),
}


def settings(name: str) -> tuple[Setting, ...]:
    """All that the host may choose for a game: about its rules, and about its referee."""
    return (*GAMES[name].settings, *REFEREES[name].settings)
