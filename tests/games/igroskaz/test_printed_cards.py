from random import Random

import pytest
from pydantic import TypeAdapter

from games.game import Action, IllegalMove, Setup
from games.igroskaz.game import Igroskaz
from games.simulation import play

GAME = Igroskaz()


def start(players=3, seed=0, **options):
    return GAME.start(Setup(players, seed, None, options, first=0), GAME.deck("en"))


def do(story, seat, type, at=0.0, **args):
    story = GAME.apply(story, Action(type, seat, args, at))
    GAME.check(story)
    return story


def enter(story, seat, title, kind="object"):
    return do(story, seat, "enter", title=title, kind=kind, interrupt=False)


@pytest.mark.parametrize("players", [2, 5])
def test_random_games_with_printed_cards_end_and_keep_the_invariants(players):
    story, adapter = start(players, players, printed=True), TypeAdapter(GAME.state_type)
    for _, story in play(GAME, story, Random(players)):  # noqa: B020
        GAME.check(story)
    assert GAME.outcome(story).winners
    assert adapter.validate_json(adapter.dump_json(story)) == story


def test_whoever_loses_the_turn_owes_a_card_and_cannot_end_before_entering_it():
    story = do(do(start(2, printed=True), 0, "forgo"), 1, "forgo")
    story = do(do(story, 0, "pass"), 1, "pass")
    assert [player.owed for player in story.players] == [1, 1]
    with pytest.raises(IllegalMove, match="cards_left"):
        do(story, 0, "ending")
    story = enter(story, 0, "Teapot")
    with pytest.raises(IllegalMove, match="nothing_to_enter"):
        enter(story, 0, "Saucer")


def test_entering_a_title_looks_the_same_whether_or_not_another_player_holds_it():
    held, other = (enter(start(printed=True), 1, title) for title in ("Teapot", "Saucer"))
    held, other = enter(held, 0, "Teapot"), enter(other, 0, "Teapot")
    for seat in (None, 0, 2):
        assert GAME.view(held, seat) == GAME.view(other, seat)
        assert GAME.actions(held, seat) == GAME.actions(other, seat)


@pytest.mark.parametrize(
    ("title", "kind", "code"),
    [
        (" … ", "object", "no_title"),
        ("x" * 101, "object", "text_too_long"),
        ("Saucer", "ending", "no_kind"),
        ("TEAPOT", "place", "held_already"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(title, kind, code):
    with pytest.raises(IllegalMove, match=code):
        enter(enter(start(printed=True), 0, "Teapot"), 0, title, kind)


def test_no_pause_is_counted_while_hands_are_entered_or_dictated():
    story = do(start(2, printed=True), None, "hearing", on=True)
    story = do(story, 0, "forgo")
    assert story.turn.pause is None
    story = do(story, 1, "forgo")
    assert story.turn.pause
    story = do(story, None, "dictation", player=1, on=True)
    assert story.turn.pause is None
    assert do(story, None, "tick", at=31).turn.pause.until == 50


def test_with_no_clocks_a_vote_waits():
    story = do(start(clocks=False), None, "hearing", on=True)
    assert story.turn.pause is None
    story = do(story, 1, "object", cards=[])
    assert do(story, None, "tick", at=3600).contest
