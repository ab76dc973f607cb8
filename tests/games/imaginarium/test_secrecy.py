"""Before the reveal, nothing that a screen gets depends on whose card is whose, or on a vote."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.game import Action
from games.simulation import play
from tests.games.imaginarium.scene import GAME, Table

TABLES = [(2, None), (3, None), (4, "clouds"), (7, "dixit"), (4, "children")]


def received(state, seat):
    return GAME.view(state, seat), GAME.actions(state, seat), state.news, GAME.deadline(state)


def with_other_secrets(state, viewer, dice):
    """The same game to this viewer: every card, owner and vote that they cannot see is changed."""
    face_down = state.rules.variant == "mammoth" and state.stage == "associate"
    others = [seat for seat in state.order if seat != viewer or face_down]
    hidden = [*state.deck, *state.aside, *(c for s in others for c in state.players[s].hand)]
    cards = iter(dice.sample(hidden, len(hidden)))

    def redealt(pile):
        return tuple(next(cards) for _ in pile)

    def theirs(shown):
        return viewer is None or shown.owner != viewer

    owners = [each.owner for each in state.shown if theirs(each)]
    dice.shuffle(owners)
    shown = tuple(replace(s, owner=owners.pop()) if theirs(s) else s for s in state.shown)
    state = replace(state, deck=redealt(state.deck), aside=redealt(state.aside), shown=shown)
    for seat in others:
        player = state.players[seat]
        hand = redealt(player.hand)
        chosen = tuple(card.id for card in dice.sample(hand, len(player.chosen)))
        vote = player.vote and dice.choice(shown).card.id
        state = state.with_player(seat, hand=hand, chosen=chosen, vote=vote)
    return state


@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_no_view_or_offer_changes_with_the_secrets_of_others(players, mode):
    dice = Random(players)
    for _, state in play(GAME, Table(players, mode, finish=15).state, dice):
        for viewer in (None, dice.randrange(players)):
            other = with_other_secrets(state, viewer, dice)
            assert received(other, viewer) == received(state, viewer)


@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_a_change_of_mind_shows_to_nobody_else(players, mode):
    changes = 0
    for _, state in play(GAME, Table(players, mode, finish=10).state, Random(1)):
        for seat in set(state.order) - set(state.thinking):
            for offer in [o for o in GAME.actions(state, seat) if o.type in ("add", "vote")][:1]:
                after, changes = (
                    GAME.apply(state, Action(offer.type, seat, offer.args)),
                    changes + 1,
                )
                assert not after.news
                for viewer in {None, *state.order} - {seat}:
                    assert received(after, viewer)[:2] == received(state, viewer)[:2]
    assert changes


def test_the_order_on_the_table_depends_on_neither_seats_nor_who_was_quickest():
    table, orders = Table(5), set()
    table.associate()
    for seed in range(10):
        state, hands = table.state, [table.state.players[seat] for seat in range(5)]
        Random(seed).shuffle(hands)
        leader = next(seat for seat in range(5) if hands[seat].chosen)
        state = replace(state, players=tuple(hands), leader=leader)
        for seat in Random(-seed).sample(state.thinking, 4):
            state = GAME.apply(state, Action("add", seat, {"card": hands[seat].hand[0].id}, 0, 7))
        orders.add(json.dumps(GAME.view(state, None)["shown"]))
    assert len(orders) == 1


def test_the_leaders_card_is_as_likely_to_lie_in_any_place():
    table, places = Table(4), Counter()
    table.associate()
    for seat in (1, 2):
        table.do(seat, "add", card=table.hand(seat)[0])
    for chance in range(800):
        state = GAME.apply(table.state, Action("add", 3, {"card": table.hand(3)[0]}, 0, chance))
        places[[each.owner for each in state.shown].index(0)] += 1
    assert all(160 < places[place] < 240 for place in range(4))


def test_stopping_in_mid_vote_reveals_nothing():
    table = Table(4)
    table.play({1: 0})
    table.do(None, "close")
    assert table.view()["reveal"] is None
    assert "owner" not in json.dumps(table.view(2))
