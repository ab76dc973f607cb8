import shutil

import pytest

from igroskaz import words
from igroskaz.plugin_api import completeness
from igroskaz.refusal import Refusal
from igroskaz.rooms.lobby import choices


@pytest.fixture
def german(tmp_path, monkeypatch):
    """A language that has the shared words, except those of the doctor, and nothing else."""
    shutil.copytree(words.FOLDER / "en", tmp_path / "languages" / "de")
    (tmp_path / "languages" / "de" / "doctor.toml").unlink()
    monkeypatch.setattr(words, "_folders", [*words.folders(), tmp_path / "languages"])
    monkeypatch.setattr(choices, "LANGUAGES", (*words.LANGUAGES, "de"))
    yield "de"
    words.words.cache_clear()
    completeness.missing.cache_clear()


@pytest.mark.parametrize("lang", words.LANGUAGES)
def test_every_language_on_offer_is_complete(lang):
    assert completeness.missing(lang) == ()


def test_the_words_files_and_decks_that_a_language_lacks_are_named(german):
    lacking = completeness.missing(german)
    assert {"doctor.speed.title", "novosely.title", "games/imaginarium/decks"} <= set(lacking)
    assert "igroskaz/languages/de/speech/commands.toml" in lacking
    assert any("lexicons" in each for each in lacking)
    assert "errors.name_taken" not in lacking


def test_no_room_opens_in_an_unfinished_language(german):
    with pytest.raises(Refusal) as refused:
        choices.choice("igroskaz", german, None, {})
    assert "is not complete. It lacks: igroskaz/languages/de/" in refused.value.message(german)
