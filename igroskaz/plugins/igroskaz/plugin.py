"""Igroskaz's registration."""

from pathlib import Path

from games.igroskaz.deck_source import IgroskazDecks
from games.igroskaz.game import Igroskaz
from igroskaz.plugin_api.plugin import GamePlugin, Preset
from igroskaz.plugins.igroskaz.book import IgroskazTaleReader
from igroskaz.plugins.igroskaz.bot.first_story import FirstStory
from igroskaz.plugins.igroskaz.bot.storyteller import Storyteller
from igroskaz.plugins.igroskaz.deck_command import StoryDeckCommand
from igroskaz.plugins.igroskaz.printing.pack import story_cards
from igroskaz.plugins.igroskaz.referee.referee import IgroskazReferee
from igroskaz.standalone.html import painted

FOLDER = Path(__file__).parent

PLUGIN = GamePlugin(
    rules=Igroskaz(),
    folder=FOLDER,
    position=1,
    referee=IgroskazReferee,
    bot=Storyteller,
    lesson=FirstStory(),
    tale_reader=IgroskazTaleReader(),
    packer=story_cards,
    decks=IgroskazDecks(),
    deck_command=StoryDeckCommand(),
    for_children=Preset(
        "classic", {"open_hands": True, "clocks": False, "pace": "off", "pause": 0}
    ),
    lobby_options={"auto_lay": "known", "announcer": True},
    on_paper=lambda options: bool(options.get("printed")),
    gives_hints=lambda options: options.get("prompts") != "off",
    about={"pictures": sorted(painted(FOLDER / "web"))},
)
