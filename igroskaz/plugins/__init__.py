"""One folder for each game, with a `plugin.py` that defines its `PLUGIN`."""

import pkgutil
from importlib import import_module

from igroskaz.plugin_api.registry import PLUGINS, register


def load() -> None:
    """Register every game that has a folder here."""
    for found in pkgutil.iter_modules(__path__):
        if found.ispkg and found.name not in PLUGINS:
            register(import_module(f"{__name__}.{found.name}.plugin").PLUGIN)
