"""Playing with printed pictures: the table says what happened in a round, and the elephants move.

score {owners, votes}   `owners` lists, by the cards' numbers, the seat that played each, or
                        null for the deck's. `votes` lists, by seat, the number voted for, or
                        null for those who have no vote.
unscore                 Takes the latest round back.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from games.args import Args
from games.game import IllegalMove, Json, Offer, Seat
from games.imaginarium import rounds, scoring, track
from games.imaginarium.state import FEWEST_PRESENT, FROM_THE_DECK, Card, Reveal, Shown, State

ROUNDS_KEPT = 8  # This many can be taken back, one after another.


def sheet(state: State) -> Json:
    """What has to be filled in for this round."""
    seats = [seat for seat in state.order if state.players[seat].present]
    rows = [{"seat": s, "cards": state.cards_due(s), "votes": state.votes(s)} for s in seats]
    cards = sum(map(state.cards_due, seats)) + FROM_THE_DECK[state.rules.variant]
    return {"cards": cards, "rows": rows}


def offers(state: State, seat: Seat | None) -> Iterator[Offer]:
    if seat is not None or state.stage == "over":
        return
    moment = f"{state.era}.{state.round}.{state.leader}"
    if state.playing and not state.resting:
        yield Offer("score", {}, moment, {"owners": [], "votes": []})
    if state.ledger:
        yield Offer("unscore", {}, f"{state.era}.{state.scored}")
    yield Offer("close" if state.playing else "finish")


def score(state: State, args: Args) -> State:
    if not (state.rules.printed and state.playing) or state.resting:
        raise IllegalMove("moment_passed")
    owners = _owners(state, args)
    votes = _votes(state, args, owners)
    gains = rounds.gains_of(state, {seat: owners[number - 1] for seat, number in votes.items()})
    shown = tuple(
        Shown(Card(str(number), ""), owner, tuple(s for s in votes if votes[s] == number))
        for number, owner in enumerate(owners, 1)
    )
    reveal = Reveal(state.round, state.leader, "", shown, gains, state.steps)
    points = [scoring.total(each) for each in gains]
    state = replace(
        state,
        steps=tuple(map(track.advance, state.steps, points)),
        scored=state.scored + 1,
        reveal=reveal,
        ledger=(*state.ledger, reveal)[-ROUNDS_KEPT:],
    ).with_news(_key(state.round), "scored", leader=state.leader, points=points, removed=False)
    if rounds.is_last(state):
        # No deadline, so that the last round can still be taken back.
        return replace(state, stage="closing")
    leader = (
        state.leader if state.rules.adult is not None else state.clockwise_from(state.leader)[0]
    )
    return replace(state, round=state.round + 1, leader=leader)


def unscore(state: State) -> State:
    if not state.ledger:
        raise IllegalMove("cannot_undo")
    *earlier, wrong = state.ledger
    return replace(
        state,
        stage="associate",
        round=wrong.round,
        leader=wrong.leader,
        steps=wrong.before,
        scored=state.scored - 1,
        reveal=earlier[-1] if earlier else None,
        ledger=tuple(earlier),
        era=state.era + 1,
    ).with_news(_key(wrong.round), "scored", removed=True)


def settle(state: State) -> State:
    """End the game if too few remain, or pass the lead on from an absent leader."""
    if state.playing and sum(not player.left for player in state.players) < FEWEST_PRESENT:
        return rounds.end(state)
    if not state.playing or state.resting:
        return state
    first = state.leader if state.rules.adult is None else state.rules.adult
    seats = (first, *state.clockwise_from(first))
    return replace(state, leader=next(seat for seat in seats if state.players[seat].present))


def check(state: State) -> None:
    assert sorted(state.order) == list(range(len(state.players))), "a seat is out of the order"
    assert min(state.steps) >= 0, "an elephant is behind the start"
    assert not state.deck and not any(p.hand for p in state.players), "a card is not on paper"
    assert state.round == state.scored + state.playing or state.stage == "over", "a round is lost"
    if state.reveal:
        points = map(scoring.total, state.reveal.gains)
        walked = tuple(map(track.advance, state.reveal.before, points))
        assert walked == state.steps, "an elephant moved with no reason"


def _owners(state: State, args: Args) -> list[Seat | None]:
    asked, owners = sheet(state), _numbers(args, "owners")
    due = {row["seat"]: row["cards"] for row in asked["rows"] if row["cards"]}
    if len(owners) != asked["cards"] or Counter(o for o in owners if o is not None) != due:
        raise IllegalMove("owners_missing", cards=asked["cards"])
    return owners


def _votes(state: State, args: Args, owners: list[Seat | None]) -> dict[Seat, int]:
    votes = {seat: n for seat, n in enumerate(_numbers(args, "votes")) if n is not None}
    voters = {row["seat"] for row in sheet(state)["rows"] if row["votes"]}
    if votes.keys() != voters or not all(1 <= n <= len(owners) for n in votes.values()):
        raise IllegalMove("votes_missing")
    if any(owners[number - 1] == seat for seat, number in votes.items()):
        raise IllegalMove("own_picture")
    return votes


def _numbers(args: Args, name: str) -> list[int | None]:
    items = args.values.get(name)
    if not isinstance(items, list) or any(n is not None and type(n) is not int for n in items):
        raise IllegalMove("bad_argument", name=name)
    return items


def _key(round: int) -> str:
    return f"scored-{round}"
