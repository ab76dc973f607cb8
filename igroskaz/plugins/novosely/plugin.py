"""Novosely's registration."""

from pathlib import Path

from games.novosely.game import Novosely
from igroskaz.plugin_api.plugin import GamePlugin, Preset
from igroskaz.plugins.novosely.bot import NovoselyBot
from igroskaz.plugins.novosely.printing.pack import house_cards
from igroskaz.plugins.novosely.referee import NovoselyReferee

PLUGIN = GamePlugin(
    rules=Novosely(),
    folder=Path(__file__).parent,
    position=3,
    referee=NovoselyReferee,
    bot=NovoselyBot,
    packer=house_cards,
    for_children=Preset("1", {"bot_speed": "child"}),
)
