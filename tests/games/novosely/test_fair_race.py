from random import Random

import pytest

from tests.games.novosely.scene import HOUSE, IVAN, LENA, OTHER, PETYA, TWIN, Scene


def run(*messages):
    """Who takes the house, given (seconds after the dice were sent, seat, type, arguments)."""
    table = Scene()
    table.roll()
    sent = table.now
    for at, seat, type, args in sorted(messages, key=lambda message: message[0]):
        table.wait(sent + at - table.now)
        if table.can(seat, type):
            table.do(seat, type, **args)
    table.wait(1)
    return next(seat for seat in range(3) if table.houses(seat))


def device(seat, reaction, lag=0.0, claims="the truth", card=HOUSE, jitter=0.0):
    reported = reaction if claims == "the truth" else claims
    cover = {"card": card, "reaction": reported}
    return (lag, seat, "seen", {}), (lag + reaction + jitter, seat, "cover", cover)


@pytest.mark.parametrize("delayed", [LENA, PETYA])
def test_with_300_ms_of_added_delay_the_quicker_player_wins(delayed):
    chance, won = Random(delayed), 0
    for _ in range(200):
        quick = chance.uniform(0.5, 4)
        messages = []
        for seat, reaction in ((LENA, quick), (PETYA, quick + chance.uniform(0.001, 0.3))):
            lag = chance.uniform(0.01, 0.06) + 0.3 * (seat == delayed)
            messages += device(seat, reaction, lag, jitter=chance.expovariate(1 / 0.03))
        won += run(*messages) == LENA
    assert won >= 0.95 * 200


def test_a_tap_more_than_half_a_second_behind_the_first_is_too_late():
    assert run(*device(LENA, 1.0, lag=0.7), *device(PETYA, 1.1)) == PETYA


def test_somebody_elses_miss_does_not_cut_the_half_second_short():
    miss = device(IVAN, 0.7, card=OTHER)
    assert run(*miss, *device(LENA, 1.0, lag=0.4), *device(PETYA, 1.1)) == LENA


@pytest.mark.parametrize("claims", [None, -5, 0, 0.001, 0.2, 0.99])
def test_a_missing_or_forged_time_does_not_beat_a_quicker_player(claims):
    assert run(*device(LENA, 1.0), *device(PETYA, 1.15, claims=claims)) == LENA


def test_a_tap_with_no_time_counts_as_it_arrives_however_slow_its_connection():
    assert run(*device(LENA, 1.0, lag=0.3, claims=None), *device(PETYA, 1.2)) == PETYA
    assert run(*device(LENA, 1.0, claims=None), *device(PETYA, 1.05)) == LENA


def test_no_reaction_is_longer_than_the_dice_have_been_out():
    assert run(*device(LENA, 1.0, claims=600), *device(PETYA, 1.2)) == LENA


@pytest.mark.parametrize("reaction", ["1", True, [1], float("nan")])
def test_a_time_that_is_no_number_is_refused(reaction):
    table = Scene()
    table.roll()
    table.refuses("bad_argument", LENA, "cover", card=HOUSE, reaction=reaction)


def test_tumbling_dice_are_secret_and_a_tap_before_they_stop_is_refused():
    one, other = Scene(), Scene()
    one.roll(HOUSE, tumble=0.9)
    other.roll(OTHER, tumble=0.9)
    assert one.view(PETYA) == other.view(PETYA)
    assert not one.can(PETYA, "cover")
    one.refuses("no_race", PETYA, "cover", card=HOUSE)


def test_of_a_hail_of_taps_only_the_first_counts():
    table = Scene()
    table.roll()
    table.do(LENA, "cover", card=OTHER)
    table.refuses("one_try", LENA, "cover", card=HOUSE)
    table.wait(1)
    table.refuses("one_try", LENA, "cover", card=HOUSE)


def test_everyone_sees_who_was_first_and_by_how_much():
    table = Scene()
    table.roll()
    table.race((PETYA, HOUSE), (LENA, HOUSE))
    for seat in (None, LENA, PETYA, IVAN):
        verdicts = table.view(seat)["previous"]["verdicts"]
        assert [(v["seat"], v["reaction"]) for v in verdicts] == [(PETYA, 1.0), (LENA, 1.05)]


@pytest.mark.parametrize(("later", "winner"), [(1.5, PETYA), (2.5, LENA)])
def test_a_handicap_holds_a_grown_ups_cover_back_unseen(later, winner):
    table = Scene()
    table.do(LENA, "handicap", seconds=3)
    table.roll()
    table.race((LENA, HOUSE))
    assert table.view(PETYA)["round"]["covers"] == []
    assert table.view(LENA)["round"]["covers"] == [{"seat": LENA, "card": HOUSE, "held": True}]
    table.wait(later + 0.3)
    table.do(PETYA, "cover", card=HOUSE)
    table.wait(2)
    assert table.houses(winner) == [HOUSE]


def test_a_held_cover_is_no_mistake_once_the_round_is_over():
    table = Scene(houses={LENA: [TWIN]})
    table.do(LENA, "handicap", seconds=5)
    table.roll()
    table.race((LENA, OTHER), (PETYA, HOUSE))
    assert table.houses(LENA) == [TWIN]


@pytest.mark.parametrize("seconds", [-1, 11])
def test_a_handicap_is_a_few_seconds(seconds):
    Scene().refuses("bad_delay", LENA, "handicap", seconds=seconds)
