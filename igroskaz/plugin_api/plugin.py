"""Everything that the application knows of one game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from starlette.routing import BaseRoute

from games.deck_source import DeckSource
from games.game import Choice, Game, Json, Setting
from igroskaz.plugin_api.bot import Bot, Lesson
from igroskaz.plugin_api.deck_command import DeckCommand
from igroskaz.plugin_api.pack import Packer
from igroskaz.plugin_api.referee import Referee
from igroskaz.plugin_api.tale import TaleReader

Options = Mapping[str, Choice]


class Preset(NamedTuple):
    mode: str
    options: Options


def _never(options: Options) -> bool:
    return False


@dataclass(frozen=True)
class GamePlugin:
    """Only `rules` and `folder` are needed. Each default gives the game no such feature."""

    rules: Game[Any, Any]
    folder: Path  # It holds `web/` with the screens and `languages/LANG/` with the words.
    position: int = 100  # In the lobby's list. The first game is the default one.
    referee: type[Referee] = Referee
    bot: type[Bot] | None = None
    lesson: Lesson | None = None  # The guided first game.
    tale_reader: TaleReader | None = None  # Reads a book out of the chronicle.
    packer: Packer | None = None  # Lays the cards out for printing.
    decks: DeckSource[Any] | None = None  # The decks that the lobby offers.
    deck_command: DeckCommand = field(default_factory=DeckCommand)
    routes: Sequence[BaseRoute] = ()
    for_children: Preset | None = None  # What the switch for small children sets.
    # What a room that is made on the table screen starts with, over the settings' defaults.
    lobby_options: Options = field(default_factory=dict)
    # The files in the data folder that a deck needs. They go with an exported game.
    deck_files: Callable[[Any, Path], Iterable[Path]] = lambda deck, data_dir: ()
    on_paper: Callable[[Options], bool] = _never  # Whether the players hold printed cards.
    gives_hints: Callable[[Options], bool] = _never  # Whether there are prompts to mute.
    # Each changes a stored record, as plain JSON, from one shape of the state or deck to the next.
    migrations: Sequence[Callable[[Json], None]] = ()
    about: Json = field(default_factory=dict)  # Facts for its screens, sent with the list of games.

    @property
    def name(self) -> str:
        return self.rules.name

    def commands(self, lang: str) -> Path | None:
        """The file of its spoken commands in a language, if it has any."""
        path = self.folder / "languages" / lang / "speech" / "commands.toml"
        return path if path.is_file() else None

    @property
    def web(self) -> Path:
        """Served as `/web/games/NAME/`."""
        return self.folder / "web"

    @property
    def settings(self) -> tuple[Setting, ...]:
        """All that the host may choose: about the rules, the referee and the bots."""
        of_bots = self.bot.settings if self.bot else ()
        return (*self.rules.settings, *self.referee.settings, *of_bots)
