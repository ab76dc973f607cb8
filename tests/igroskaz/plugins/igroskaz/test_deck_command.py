import io
import json

import pytest

from igroskaz.cli.main import main


@pytest.fixture
def igroskaz(capsys):
    def run(*arguments):
        return main([*map(str, arguments), "--lang", "en"]), *capsys.readouterr()

    return run


@pytest.fixture
def sea(tmp_path):
    path = tmp_path / "sea.csv"
    path.write_text("title;kind;words\nPirate;character;corsair\n", encoding="utf-16")
    return path


def test_a_small_file_is_listed_with_a_note_on_what_it_lacks(igroskaz, sea):
    status, out, err = igroskaz("deck", sea, "--json")
    assert (status, [card["title"] for card in json.loads(out)["cards"]]) == (0, ["Pirate"])
    assert "Too few cards for 2 players" in err


def test_a_file_can_add_to_the_built_in_deck(igroskaz, sea):
    status, out, err = igroskaz("deck", sea, "--add", "--json", "--players", 12)
    assert (status, len(json.loads(out)["cards"])) == (0, 126)
    assert "up to 12 players" in err


def test_a_built_in_deck_goes_by_its_name(igroskaz):
    assert "Spaceship" in igroskaz("deck", "science-fiction")[1]


def test_match_listens_for_the_words_of_a_deck(igroskaz, sea, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("Two corsairs shot a bird.\n"))
    _, out, _ = igroskaz("match", "--deck", sea, "--keywords", "--json")
    assert [mention["card"] for mention in json.loads(out)["mentions"]] == ["Pirate"]


def test_a_deck_that_cannot_be_used_gets_one_line_with_the_cause(igroskaz, sea, tmp_path):
    workbook, twice = tmp_path / "sea.xlsx", tmp_path / "twice.csv"
    workbook.write_bytes(b"PK\x03\x04")
    twice.write_text("title,kind\nRum,object\nrum,object", encoding="utf-8")
    host = ("--host", "127.0.0.1", "--no-browser", "--data-dir", tmp_path / "data")
    for arguments, cause in [
        (("deck", workbook), "cannot be read as a workbook"),
        (("deck", twice), "Row 3: “rum” is a duplicate of row 2"),
        (("deck", tmp_path), "folder"),
        (("deck", "western"), "no such file"),
        (("deck", sea, "--players", 4), "Too few cards for 4 players"),
        (("listen", "--deck", twice), "Row 3"),
        (("--deck", sea, *host), "--add"),
    ]:
        status, out, err = igroskaz(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert cause in err
