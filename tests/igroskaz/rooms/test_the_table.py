"""The small things that kill a party, in every game."""

from random import Random

import pytest

from igroskaz.refusal import Refusal
from igroskaz.rooms import tokens
from tests.igroskaz.playing import EVERY_GAME, NAMES, lasting, moves, play_on


@pytest.fixture(params=EVERY_GAME)
def scene(request, stage):
    return stage(game=request.param)


def refusal(attempt, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        attempt(*args, **kwargs)
    return refused.value.code


def names(scene, among="players"):
    return [person["name"] for person in scene.table.view[among]]


def first_move(players):
    return next((player, move) for player in players for move in moves(player.view))


def test_two_players_cannot_have_one_name(scene):
    scene.join("Алёна")
    for name in ("Алёна", " алена ", "АЛЁНА", "Ал\u200bёна"):
        assert refusal(scene.join, name) == "name_taken"
    assert names(scene) == ["Алёна"]


@pytest.mark.parametrize("name", ["<b>Оля</b>", "=1+1", "{name}", "'; DROP TABLE events; --", "🙂"])
def test_a_name_stays_text(scene, name):
    scene.join(name)
    scene.restart()
    assert names(scene) == [name]


@pytest.mark.parametrize(
    ("name", "code"),
    [("🙂" * 300, "name_too_long"), (" \u200b", "empty_name"), ("a\0b", "unprintable")],
)
def test_a_name_that_cannot_be_shown_is_refused(scene, name, code):
    assert refusal(scene.join, name) == code


def test_only_the_table_gives_a_seat_back_to_another_browser(scene):
    _, lena, *_ = scene.begin(*NAMES)
    before, old_token = lena.view, tokens.token(scene.room.record, lena.number)
    again = scene.join("lena", returning=True)
    assert (again.view["hand"], moves(again.view), again.view["seat"]) == ([], [], None)
    assert tokens.bearer(scene.room.record, old_token) == lena.number
    scene.table.do("give_seat")
    assert (again.view["seat"], again.view["play"]) == (1, before["play"])
    assert refusal(tokens.bearer, scene.room.record, old_token) == "bad_token"
    assert names(scene) == list(NAMES)


def test_a_locked_room_takes_nobody_new_but_lets_a_player_return(scene):
    scene.join("Lena")
    scene.table.do("lock")
    assert refusal(scene.join, "Ivan") == "room_locked"
    assert refusal(scene.join, "Ivan", watch=True) == "room_locked"
    assert scene.join("Lena", returning=True).view["role"] == "guest"


def test_a_guest_watches_what_the_table_sees_and_can_do_nothing(scene):
    scene.begin(*NAMES)
    guest = scene.join("Granny", watch=True)
    assert guest.view["play"] == scene.table.view["play"]
    assert (guest.view["hand"], moves(guest.view)) == ([], [])


def test_a_latecomer_plays_at_once_or_joins_the_next_game(scene):
    players = scene.begin(*NAMES[:4])
    play_on(scene, players, Random(1), 5)
    late = scene.join("Olya")
    if late.view["role"] == "guest":
        assert late.view["guests"][0]["waiting"]
        scene.table.do("pause")
        scene.table.do("abandon")
        scene.table.do("start")
    assert late.view["seat"] == 4
    scene.room.record.rules.check(scene.room.record.play)


@pytest.mark.parametrize("going", ["remove", "away"])
@pytest.mark.parametrize("seed", range(4))
def test_the_game_goes_on_whoever_goes_and_whenever(scene, going, seed):
    dice, players = Random(seed), scene.begin(*NAMES)
    play_on(scene, players, dice, seed * 3)
    # The one whom the game needs most is the one who has the most to do.
    gone = max(players, key=lambda player: len({move["type"] for move in moves(player.view)}))
    scene.table.do(going, player=gone.view["seat"])
    players.remove(gone)
    for _ in range(3):
        before = scene.table.view["play"]
        # A change of mind is a move that the table must not see, and many may come in a row.
        for _ in range(10):
            play_on(scene, [*players, scene.table], dice, 10)
            if scene.table.view["play"] != before:
                break
        scene.room.record.rules.check(scene.room.record.play)
        assert scene.table.view["finished"] or scene.table.view["play"] != before


def test_players_are_renamed_and_reordered_before_a_game_and_during_one(scene):
    petya, *_ = [scene.join(name) for name in NAMES]
    scene.table.do("reorder", {"order": [4, 3, 2, 1, 0]})
    assert petya.view["seat"] == 4
    scene.table.do("start")
    hand = petya.view["hand"]
    scene.table.do("rename", {"text": "Pyotr"}, player=4)
    scene.table.do("reorder", {"order": [0, 2, 1, 4, 3]})
    assert (names(scene)[4], petya.view["hand"]) == ("Pyotr", hand)
    assert refusal(petya.do, "rename", {"text": "lena"}) == "name_taken"
    assert refusal(scene.table.do, "reorder", {"order": [0, 0, 1, 2, 3]}) == "bad_field"


def test_a_late_tap_in_the_lobby_never_lands_on_the_neighbour(scene):
    petya, _ = scene.join("Petya"), scene.join("Lena")
    remove_petya = scene.table.can("remove", player=0)
    petya.do("leave")
    assert refusal(scene.table.post, remove_petya) == "moment_passed"
    assert names(scene) == ["Lena"]


def test_a_tap_that_arrives_twice_counts_once_even_across_a_restart(scene):
    player, move = first_move(scene.begin(*NAMES))
    player.post(move)
    after = lasting(player.view)
    scene.restart()
    player.post(move)
    assert lasting(player.view) == after


def test_a_tap_from_the_last_game_never_lands_in_the_next(scene):
    player, move = first_move(scene.begin(*NAMES))
    scene.table.do("pause")
    scene.table.do("abandon")
    scene.table.do("start", {"first": 0})
    assert refusal(player.post, move) == "moment_passed"


def test_a_break_stops_the_clocks_and_the_buttons(scene):
    players = scene.begin(*NAMES)
    play_on(scene, players, Random(2), 4)
    player, move = first_move(players)
    before = scene.table.view
    scene.table.do("pause")
    scene.wait(3600)
    assert refusal(player.post, move) == "on_a_break"
    scene.table.do("resume")
    assert (scene.table.view["play"], scene.table.view["now"]) == (before["play"], before["now"])
    player.post(move)


@pytest.mark.parametrize("seed", range(3))
def test_on_another_day_all_is_as_it_was_and_no_clock_has_run(scene, seed):
    players = scene.begin(*NAMES)
    play_on(scene, players, Random(seed), 6 + seed)
    before = [viewer.view for viewer in (scene.table, *players)]
    scene.restart(downtime=86_400)
    scene.room.tick()
    after = [viewer.view for viewer in (scene.table, *players)]
    assert list(map(lasting, after)) == list(map(lasting, before))
    assert after[0]["now"] <= before[0]["now"]


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_same_seats_go_on_to_a_different_game(scene, game):
    players = scene.begin(*NAMES)
    scene.table.do("pause")
    scene.table.do("abandon")
    scene.table.do("configure", {"game": game})
    scene.table.do("start")
    assert [(p.view["game"], p.view["seat"]) for p in players] == [(game, n) for n in range(5)]
    assert play_on(scene, players, Random(0), 3)
