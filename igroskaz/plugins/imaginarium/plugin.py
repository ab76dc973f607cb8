"""Imaginarium's registration."""

from pathlib import Path

from games.imaginarium.deck_source import ImaginariumDecks
from games.imaginarium.game import Imaginarium
from igroskaz.plugin_api.plugin import GamePlugin, Preset
from igroskaz.plugins.imaginarium import lobby_routes, routes
from igroskaz.plugins.imaginarium.bot import ImaginariumBot
from igroskaz.plugins.imaginarium.deck_command import PictureDeckCommand
from igroskaz.plugins.imaginarium.picture_folder import copies_for
from igroskaz.plugins.imaginarium.printing.pack import picture_cards
from igroskaz.plugins.imaginarium.referee import ImaginariumReferee

PLUGIN = GamePlugin(
    rules=Imaginarium(),
    folder=Path(__file__).parent,
    position=2,
    referee=ImaginariumReferee,
    bot=ImaginariumBot,
    packer=picture_cards,
    deck_command=PictureDeckCommand(),
    decks=ImaginariumDecks(),
    deck_files=copies_for,
    routes=(*routes.ROUTES, *lobby_routes.ROUTES),
    for_children=Preset("children", {"finish": 10, "form": "free"}),
    on_paper=lambda options: bool(options.get("printed")),
)
