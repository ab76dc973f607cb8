import re
from pathlib import Path
from typing import get_args

import pytest

from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.words import LANGUAGES, PLACEHOLDER, words
from voice.commands.reader import examples
from voice.events import MicrophoneState

WEB = Path(__file__).parents[3] / "igroskaz"
SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))


def texts(tree, key=""):
    """The placeholders under each dotted key. Plural forms count as one text."""
    if not isinstance(tree, dict) or "other" in tree:
        return {key: set(PLACEHOLDER.findall(str(tree)))}
    parts = (texts(branch, f"{key}.{name}".lstrip(".")) for name, branch in tree.items())
    return {name: placeholders for part in parts for name, placeholders in part.items()}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_language_has_every_word_that_the_screens_ask_for(lang):
    asked = set(re.findall(r'\bt\(\s*"([\w.]+)"', SCRIPTS))
    asked |= {f"screens.microphone.states.{state}" for state in get_args(MicrophoneState)}
    for game, plugin in PLUGINS.items():
        asked |= {f"{game}.settings.{setting.name}.title" for setting in plugin.settings}
        asked |= {f"{game}.commands.{name}" for name in examples(plugin.commands(lang))}
    asked |= {key for key in texts(words("en")) if key.startswith(("screens.", "igroskaz."))}
    assert asked - texts(words(lang)).keys() == set()


def test_no_script_turns_text_into_markup():
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", SCRIPTS)
