"""How the pages' modules depend on each other, and on the games."""

import re
from graphlib import TopologicalSorter

from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.standalone.html import WEB

# A folder imports only from those before it. The games' screens come last.
LAYERS = ("core", "ui", "sounds", "audio", "book", "lobby", "screens")
IMPORT = re.compile(r'^(?:import|export|\}).* from "([^"]+)";$', re.MULTILINE)
SHARED = sorted(WEB.rglob("*.js"))


def imports(path):
    for name in IMPORT.findall(path.read_text(encoding="utf-8")):
        shared = name.startswith("/web/")
        yield (WEB / name.removeprefix("/web/") if shared else path.parent / name).resolve()


def test_the_shared_folders_import_one_way():
    def layer(path):
        return len(LAYERS) if path.parent == WEB else LAYERS.index(path.relative_to(WEB).parts[0])

    upward = [(path, to) for path in SHARED for to in imports(path) if layer(to) > layer(path)]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle():
    of_games = [path for plugin in PLUGINS.values() for path in plugin.web.rglob("*.js")]
    graph = {path.resolve(): set(imports(path)) for path in SHARED + of_games}
    assert set(TopologicalSorter(graph).static_order()) == graph.keys()


def test_the_shared_pages_name_no_game_and_no_option_of_one():
    options = {setting.name for plugin in PLUGINS.values() for setting in plugin.settings}
    # "igroskaz" is also the product's name, which prefixes the keys in local storage.
    games = "|".join(name if name != "igroskaz" else r"igroskaz[./]" for name in PLUGINS)
    choices = "|".join(options)
    named = re.compile(
        rf"""{games}|options\??\.({choices})\b|["`]({choices})["`] in |=== "({choices})"|bot_"""
    )
    files = [*SHARED, *WEB.rglob("*.css"), *WEB.rglob("*.html")]
    found = {path.name: hit[0] for path in files if (hit := named.search(path.read_text("utf-8")))}
    assert found == {}
