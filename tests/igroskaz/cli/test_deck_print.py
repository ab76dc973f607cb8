import pytest
from PIL import Image

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.cli.main import main

STORY = builtin("en")


@pytest.fixture
def deck(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return main(["deck", *arguments, "--lang", "en"]), capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("game", "cards"),
    [("igroskaz", len(STORY.cards) + len(STORY.endings)), ("imaginarium", 98), ("novosely", 37)],
)
def test_every_card_of_each_game_is_printed_with_a_back(deck, tmp_path, game, cards):
    assert deck("--game", game, "--print", "cards.html")[0] == 0
    html = (tmp_path / "cards.html").read_text(encoding="utf-8")
    assert html.count('<div class="card">') == 2 * cards


def test_a_few_pictures_of_ones_own_are_printed_and_a_broken_one_is_named(deck, tmp_path):
    (tmp_path / "ours").mkdir()
    Image.new("RGB", (40, 60), "red").save(tmp_path / "ours" / "dacha.png")
    (tmp_path / "ours" / "torn.jpg").write_bytes(b"no")
    status, said = deck("ours", "--game", "imaginarium", "--print", "cards.html")
    html = (tmp_path / "cards.html").read_text(encoding="utf-8")
    assert (status, html.count("data:image/jpeg"), "torn.jpg" in said) == (0, 1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--print sea.csv", "must end in .html"),
        ("--print nowhere/cards.html", "Cannot write"),
        ("--print cards.html --json", "neither --json"),
        ("missing.csv --print cards.html", "missing.csv"),
        (". --game imaginarium --print cards.html", "no picture"),
        ("sea.csv --game novosely --print cards.html", "no deck file"),
        ("--game novosely", "--print"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(deck, tmp_path, arguments, cause):
    status, said = deck(*arguments.split())
    assert (status, len(said.splitlines()), list(tmp_path.iterdir())) == (2, 1, [])
    assert cause in said
