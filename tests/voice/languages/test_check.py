import shutil

import pytest

from igroskaz.plugins.igroskaz.plugin import PLUGIN as IGROSKAZ
from igroskaz.plugins.novosely.plugin import PLUGIN as NOVOSELY
from voice import languages
from voice.commands.language import Language, language_of
from voice.languages import LanguageError, check, read_toml


@pytest.fixture
def german(tmp_path, monkeypatch):
    """The folder of a third language, which starts as a copy of English."""
    for code in ("en", "de"):
        shutil.copytree(languages.FOLDER / "en", tmp_path / code)
    monkeypatch.setattr(check, "FOLDER", tmp_path)
    return tmp_path / "de"


@pytest.mark.parametrize("lang", languages.codes())
def test_the_shipped_languages_lack_nothing(lang):
    assert check.missing(lang, [IGROSKAZ.commands, NOVOSELY.commands]) == []


def test_each_absent_file_key_lexicon_and_command_is_named(german):
    speech = german / "speech.toml"
    speech.write_text(speech.read_text("utf-8").replace("\nhesitations", "\n#"), "utf-8")
    (german / "morphology.toml").unlink()
    (german / "lexicons" / "place.toml").unlink()
    commands = german / "commands.txt"
    commands.write_text(
        IGROSKAZ.commands("en").read_text("utf-8").replace(".undo]", ".x]"), "utf-8"
    )
    games = [{"en": IGROSKAZ.commands("en"), "de": commands}.get, NOVOSELY.commands]
    key, file, lexicons, command, game = check.missing("de", games)
    assert key == "de/speech.toml has no words.hesitations"
    assert file == "de/morphology.toml is absent"
    assert "Swamp" in lexicons and "Bird" not in lexicons
    assert command == "igroskaz/languages/de/speech/commands.toml has no commands.undo"
    assert game == "novosely/languages/de/speech/commands.toml is absent"


def test_a_malformed_file_is_named(german):
    (german / "speech.toml").write_text("[words", "utf-8")
    with pytest.raises(LanguageError, match=r"de/speech\.toml"):
        check.missing("de")


def test_a_name_sounds_as_the_tables_language_reads_it():
    data = read_toml(languages.FOLDER / "en" / "speech.toml")
    data["names"]["pronunciation"] = [["j", "i"]]
    assert Language("de", data).sound_of("jan") == "ian" != language_of("en").sound_of("jan")
    assert Language("de", data).sound_of("ян") == "ian"
