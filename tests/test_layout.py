"""What docs/architecture.md says of the tree, where import-linter cannot hold it."""

import re
from collections import Counter
from pathlib import Path

from igroskaz.plugin_api.registry import PLUGINS

ROOT = Path(__file__).parents[1]
APPLICATION = ROOT / "igroskaz"
SOURCE = {".py", ".js", ".css", ".html"}
MOST_FILES = 15
# The library's three classes, and the games themselves.
OF_THE_GAMES = (APPLICATION / "__init__.py", APPLICATION / "plugins")


def files(*folders, suffixes=SOURCE):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return [path for path in paths if path.suffix in suffixes]


def shared_lines():
    for path in files("igroskaz", suffixes={*SOURCE, ".toml"}):
        if not any(path.is_relative_to(own) for own in OF_THE_GAMES):
            for line in path.read_text(encoding="utf-8").splitlines():
                yield f"{path.relative_to(ROOT)}: {line.strip()}", line


def test_no_folder_is_a_heap():
    modules = files("games", "igroskaz", "models", "scripts", "voice")
    sizes = Counter(path.parent for path in modules if path.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > MOST_FILES} == {}


def test_no_shared_file_names_a_game():
    """The first game has the program's own name, so it is looked for as a key or a folder."""
    others = "|".join(name for name in PLUGINS if name != APPLICATION.name)
    named = re.compile(
        rf"{others}|games[/.]igroskaz|^\[igroskaz|\b(t|say)\((\w+, )?.igroskaz\.|game\W+igroskaz",
        re.IGNORECASE,
    )
    assert [place for place, line in shared_lines() if named.search(line)] == []


def test_no_shared_file_names_a_games_option():
    options = "|".join({s.name for plugin in PLUGINS.values() for s in plugin.settings})
    named = re.compile(rf"""options(\??\.|\[["']|\.get\(["'])({options})\b""")
    assert [place for place, line in shared_lines() if named.search(line)] == []
