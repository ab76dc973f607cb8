import json

import pytest

from igroskaz.cli.main import main


def simulate(capsys, arguments):
    status = main(["simulate", *arguments.split()])
    return status, *capsys.readouterr()


def test_each_game_is_one_line_of_json(capsys):
    status, out, err = simulate(capsys, "igroskaz --players 4 --games 3 --seed 5 --json")
    games = [json.loads(line) for line in out.splitlines()]
    assert (status, err, [game["seed"] for game in games]) == (0, "", [5, 6, 7])
    for game in games:
        assert game["finished"] is True
        assert game["rounds"] >= 1
        assert len(game["scores"]) == 4
        assert {game["scores"][seat] for seat in game["winners"]} == {max(game["scores"])}


def test_a_seed_repeats_its_game(capsys):
    _, two, _ = simulate(capsys, "igroskaz --players 3 --games 2 --seed 8")
    _, one, _ = simulate(capsys, "igroskaz --players 3 --seed 9")
    assert two.splitlines()[1:] == one.splitlines()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess --players 2", "'chess'"),
        ("igroskaz --players 1", "2 to 12 players"),
        ("igroskaz --players 13", "2 to 12 players"),
        ("igroskaz --players 3 --mode clouds", "'clouds'"),
        ("igroskaz --players 3 --games 0", "--games"),
        ("igroskaz", "--players"),
    ],
)
def test_bad_input_gives_one_line_that_names_the_cause(capsys, arguments, cause):
    status, out, err = simulate(capsys, arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
