"""What every game on offer promises the room, in each of its modes."""

import json
from contextlib import suppress
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from pydantic import TypeAdapter

from games.game import Action, IllegalMove, Setup
from games.simulation import play
from igroskaz.plugin_api.registry import PLUGINS

GAMES = {name: plugin.rules for name, plugin in PLUGINS.items()}
SAMPLES = 12  # States of each game that get the costly checks.
TABLES = [
    pytest.param((name, mode, players), id=f"{name}-{mode}-{players}")
    for name, game in GAMES.items()
    for mode in game.modes
    for players in sorted({game.players(mode)[0], game.players(mode)[-1]})
]
pytestmark = pytest.mark.parametrize("table", TABLES)


def started(table):
    name, mode, players = table
    game = GAMES[name]
    return game, game.start(Setup(players, seed=players, mode=mode), game.deck("ru"))


@cache
def played(table):
    game, start = started(table)
    return game, [(Action("start"), start), *play(game, start, Random(1))]


def sampled(table):
    game, steps = played(table)
    return game, [(action.at, state) for action, state in steps[:: len(steps) // SAMPLES + 1]]


def viewers(table):
    return [None, *range(table[2])]


def test_a_random_game_ends_with_winners_and_offers_nothing_more(table):
    game, steps = played(table)
    end = steps[-1][1]
    outcome = game.outcome(end)
    assert outcome.rounds > 0
    assert len(outcome.scores) >= table[2]
    assert set(outcome.winners) <= set(range(len(outcome.scores)))
    assert game.deadline(end) is None
    assert not any(game.actions(end, seat) for seat in viewers(table))


def test_the_same_actions_replay_the_same_game(table):
    game, steps = played(table)
    _, state = started(table)
    for action, expected in steps[1:]:
        logged = Action(
            action.type, action.seat, json.loads(json.dumps(action.args)), action.at, action.chance
        )
        state = game.apply(state, logged)
        assert state == expected


def test_the_state_and_the_deck_survive_json(table):
    game, moments = sampled(table)
    states, decks = TypeAdapter(game.state_type), TypeAdapter(game.deck_type)
    assert decks.validate_json(decks.dump_json(game.deck("ru"))) == game.deck("ru")
    for _, state in moments:
        assert states.validate_json(states.dump_json(state)) == state


def test_views_are_json_and_a_seat_sees_a_hand(table):
    game, moments = sampled(table)
    for _, state in moments:
        for seat in viewers(table):
            view = json.loads(json.dumps(game.view(state, seat), allow_nan=False))
            assert seat is None or all({"id", "title"} <= set(card) for card in view["hand"])


def test_news_has_keys_and_types(table):
    game, steps = played(table)
    types = {}
    for _, state in steps:
        for entry in json.loads(json.dumps(game.news(state))):
            assert types.setdefault(entry["key"], entry["type"]) == entry["type"]
    assert types


def test_every_offer_with_no_blanks_applies(table):
    game, moments = sampled(table)
    for now, state in moments:
        for seat in viewers(table):
            offers = game.actions(state, seat)
            assert len({repr(offer) for offer in offers}) == len(offers)
            for offer in offers:
                assert not {"id", "type"} & {*offer.args, *offer.blanks}
                if not offer.blanks:
                    game.check(game.apply(state, Action(offer.type, seat, offer.args, now)))


def test_a_deadline_is_met_by_a_tick(table):
    game, moments = sampled(table)
    for now, state in moments:
        if (deadline := game.deadline(state)) is not None:
            assert deadline >= now
            later = game.deadline(game.apply(state, Action("tick", at=deadline)))
            assert later is None or later > deadline


def test_a_stray_move_is_played_or_refused_with_a_code_and_changes_nothing(table):
    game, moments = sampled(table)
    adapter, dice = TypeAdapter(game.state_type), Random(2)
    actions = [action for action, _ in played(table)[1][1:]]
    for now, state in moments:
        before = adapter.dump_json(state)
        for stray in dice.choices(actions, k=20):
            seat = dice.choice(viewers(table))
            with suppress(IllegalMove):
                game.check(game.apply(state, Action(stray.type, seat, stray.args, now)))
        with pytest.raises(IllegalMove):
            game.apply(state, Action("no-such-move", 0, at=now))
        assert adapter.dump_json(state) == before


def test_a_rewind_is_refused_or_gives_a_sound_game(table):
    game, steps = played(table)
    for (_, earlier), (action, present) in list(pairwise(steps))[:: len(steps) // SAMPLES + 1]:
        with suppress(IllegalMove):
            game.check(game.rewind(earlier, present, Action("undo", at=action.at + 1, chance=3)))
