"""What is true of every state."""

from games.imaginarium.state import FROM_THE_DECK, HAND, State


def check(state: State) -> None:
    seats = range(len(state.players))
    held = (card for player in state.players for card in player.hand)
    shown = (each.card for each in state.shown)
    cards = [card.id for card in (*state.deck, *state.aside, *state.discards, *held, *shown)]
    assert len(cards) == len(set(cards)) == state.cards, "a card was lost or doubled"
    assert sorted(state.order) == list(seats), "the order does not name every seat once"
    assert min(state.steps) >= 0, "an elephant is behind the start"
    assert (state.stage == "closing") == (state.closes_at is not None), "a stray deadline"
    if state.playing:
        assert state.thinking or state.resting, "the game waits for nobody"
        assert (state.stage == "associate") == (not state.association), "a stray association"
        _check_hands(state)
        _check_table(state)


def _check_hands(state: State) -> None:
    rounds = None if state.rules.variant == "children" else state.rules.rounds
    full = HAND if rounds is None else min(HAND, rounds - state.round + 1)
    for seat, player in enumerate(state.players):
        due = state.cards_due(seat)
        size = full - (due if state.shown else 0) if due else 0
        assert len(player.hand) == size, "a hand has the wrong size"
        assert len(player.chosen) <= due, "too many cards are chosen"
        assert set(player.chosen) <= {card.id for card in player.hand}, "a chosen card is not held"


def _check_table(state: State) -> None:
    due = sum(map(state.cards_due, state.order)) + FROM_THE_DECK[state.rules.variant]
    assert len(state.shown) == (due if state.stage == "vote" else 0), "the table is short of cards"
    owners = {each.card.id: each.owner for each in state.shown}
    for seat, player in enumerate(state.players):
        if player.vote is not None:
            assert state.votes(seat) and not player.left, "a vote by someone who has none"
            assert owners.get(player.vote, seat) != seat, "a vote for one's own card, or for none"
