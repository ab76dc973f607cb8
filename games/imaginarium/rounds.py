"""The steps that need no player: showing the cards, scoring, and passing the lead."""

from dataclasses import asdict, replace
from random import Random

from games.game import Seat
from games.imaginarium import dealing, scoring, track
from games.imaginarium.scoring import Gains
from games.imaginarium.state import FEWEST_PRESENT, HAND, Reveal, Shown, State

CLOSING_SECONDS = 20.0  # Long enough to read the last reveal before the winners replace it.


def settle(state: State, now: float, dice: Random) -> State:
    """Go on until somebody who is present has something to decide."""
    if state.playing and _too_few_remain(state):
        return end(state)
    while state.playing and not state.resting:
        if state.stage == "associate" and state.rules.adult is not None:
            return _find_an_adult(state, state.rules.adult)
        if state.thinking:
            break
        if state.stage == "add":
            state = _show(state, dice)
        else:
            state = _skip(state, dice) if state.stage == "associate" else _reveal(state)
            state = _next_round(state, now, dice)
    return state


def end(state: State) -> State:
    return replace(state, stage="over", closes_at=None)


def _too_few_remain(state: State) -> bool:
    return sum(not player.left for player in state.players) < FEWEST_PRESENT


def _find_an_adult(state: State, adult: Seat) -> State:
    """While the adult is not there, the next player leads with the adult's cards."""
    leader = next(s for s in (adult, *state.clockwise_from(adult)) if state.players[s].present)
    hand = state.players[state.leader].hand
    state = state.with_player(state.leader, hand=()).with_player(leader, hand=hand)
    return replace(state, leader=leader)


def _show(state: State, dice: Random) -> State:
    """Put the chosen cards on the table. Absent players' cards are chosen at random."""
    state, extra = dealing.from_the_deck(state, dice)
    shown = [Shown(card, None) for card in extra]
    for seat, player in enumerate(state.players):
        played = [card for card in player.hand if card.id in player.chosen]
        others = [card for card in player.hand if card not in played]
        played += dice.sample(others, state.cards_due(seat) - len(played))
        shown += (Shown(card, seat) for card in played)
        hand = tuple(card for card in player.hand if card not in played)
        state = state.with_player(seat, hand=hand, chosen=())
    # Sorted first, so that someone who guesses the shuffle's seed still learns no owner.
    shown.sort(key=lambda each: each.card.id)
    dice.shuffle(shown)
    return replace(state, stage="vote", shown=tuple(shown))


def _reveal(state: State) -> State:
    assert state.association
    ballots = state.ballots
    shown = tuple(
        replace(each, voters=tuple(seat for seat in ballots if ballots[seat] == each.card.id))
        for each in state.shown
    )
    gains = gains_of(state, {seat: each.owner for each in shown for seat in each.voters})
    points = [scoring.total(each) for each in gains]
    mammoth = state.rules.variant == "mammoth"
    sought = next(each for each in shown if each.owner == (None if mammoth else state.leader))
    return replace(
        state,
        players=tuple(replace(player, vote=None) for player in state.players),
        steps=tuple(map(track.advance, state.steps, points)),
        discards=state.discards + tuple(each.card for each in shown),
        shown=(),
        scored=state.scored + 1,
        reveal=Reveal(state.round, state.leader, state.association.text, shown, gains, state.steps),
        skipped=(),
    ).with_news(
        state.association.key,
        "round",
        card=asdict(sought.card),
        found=list(sought.voters),
        points=points,
    )


def gains_of(state: State, votes: scoring.Votes) -> tuple[Gains, ...]:
    if state.rules.variant == "mammoth":
        return scoring.score_mammoth(votes)
    if state.rules.variant == "children":
        return scoring.score_children(len(state.players), state.leader, votes, state.racing)
    return scoring.score(len(state.players), state.leader, votes, state.rules.scoring)


def _skip(state: State, dice: Random) -> State:
    """Skip an absent leader. Everyone discards a card, so that the deck still comes out even."""
    state, extra = dealing.from_the_deck(state, dice)
    state = replace(state, discards=state.discards + extra, skipped=(*state.skipped, state.leader))
    for seat in state.order:
        state = dealing.discard(state, seat, 1)
    return state.with_news(f"skipped-{state.round}", "skipped", leader=state.leader)


def is_last(state: State) -> bool:
    """Whether the round that was just played ends the game."""
    rules = state.rules
    arrived = rules.finish is not None and max(state.racing.values()) >= rules.finish
    return arrived or state.round == rules.rounds


def _next_round(state: State, now: float, dice: Random) -> State:
    rules = state.rules
    state = replace(state, association=None)
    if is_last(state):
        return replace(state, stage="closing", closes_at=now + CLOSING_SECONDS)
    if rules.variant == "mammoth":
        for seat in state.order:
            state = dealing.discard(state, seat, HAND)
    state = replace(dealing.refill(state, dice), stage="associate", round=state.round + 1)
    return state if rules.variant == "children" else _pass_the_lead(state)


def _pass_the_lead(state: State) -> State:
    """Clockwise, but changing places lets nobody lead twice in one circuit."""
    state = state.with_player(state.leader, led=True)
    if all(player.led for player in state.players):
        state = replace(state, players=tuple(replace(p, led=False) for p in state.players))
    waiting = (seat for seat in state.clockwise_from(state.leader) if not state.players[seat].led)
    return replace(state, leader=next(waiting))
