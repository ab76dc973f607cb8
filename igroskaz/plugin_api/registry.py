"""The games on offer. Shared code looks a game up here, and never names one."""

from igroskaz import words
from igroskaz.plugin_api.plugin import GamePlugin

PLUGINS: dict[str, GamePlugin] = {}
"""By the game's name, in the lobby's order. `igroskaz.plugins.load` fills it."""


def register(plugin: GamePlugin) -> None:
    plugins = sorted({**PLUGINS, plugin.name: plugin}.values(), key=lambda each: each.position)
    PLUGINS.clear()
    PLUGINS.update((each.name, each) for each in plugins)
    words.add_folder(plugin.folder / "languages")


def default_plugin() -> GamePlugin:
    return next(iter(PLUGINS.values()))
