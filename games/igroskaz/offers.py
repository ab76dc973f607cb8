"""The legal moves of a seat, each tied to its moment.

A moment changes only when the occasion for the move has passed. A phrase that arrives meanwhile
must not invalidate a button that a player is about to tap.
"""

from collections.abc import Iterator
from dataclasses import replace

from games.game import Offer, Seat
from games.igroskaz.rules import applause, contests, ending, lines, printed_cards, telling, voting
from games.igroskaz.story import Contest, Story

MOVABLE_LINES = 4


def offers(story: Story, seat: Seat | None) -> list[Offer]:
    if story.outcome or (seat is not None and seat not in story.order):
        return []
    found = _of_table(story) if seat is None else _of_seat(story, seat)
    if not story.era:
        return list(found)
    return [replace(offer, moment=f"{story.era}/{offer.moment}") for offer in found]


def _of_table(story: Story) -> Iterator[Offer]:
    if story.contest and story.contest.stage == "version":
        yield Offer("finish_version", moment=str(story.contest.id))
    if not story.contest and telling.can_skip(story):
        yield Offer("skip", moment=_turn(story))
    yield from _claim(story, None)
    yield Offer("close")
    for line in story.lines[-MOVABLE_LINES:]:
        if not line.period.talk:
            yield Offer("strike", {"phrase": line.phrase.id})
    yield from _line_moves(story, None)


def _of_seat(story: Story, seat: Seat) -> Iterator[Offer]:
    if story.contest:
        yield from _in_contest(story, story.contest, seat)
    elif seat == story.storyteller:
        yield from _of_storyteller(story, seat)
    else:
        yield from _of_listener(story, seat)
    if seat == story.storyteller:
        yield from _claim(story, seat)
    for laid in reversed(story.table):
        if laid.seat != seat:
            for amount in applause.AMOUNTS:
                yield Offer("applaud", {"card": laid.card.id, "amount": amount}, laid.key)
    yield from _line_moves(story, seat)
    if story.rules.printed:
        yield from printed_cards.offers(story, seat)


def _of_storyteller(story: Story, seat: Seat) -> Iterator[Offer]:
    hand = story.players[seat].hand
    for card in hand:
        yield Offer("lay", {"card": card.id}, _since_ruling(story))
    if not story.finale:
        if not hand and not story.players[seat].owed:
            yield Offer("ending", moment=_since_ruling(story))
        yield Offer("pass", moment=_turn(story))
    for phrase in story.turn.phrases:
        yield Offer("strike", {"phrase": phrase.id})


def _of_listener(story: Story, seat: Seat) -> Iterator[Offer]:
    hand, window = story.players[seat].hand, story.challenge
    if not story.finale and story.turn.race is None:
        for card in hand:
            yield Offer("interrupt", {"card": card.id}, _turn(story))
    for card in hand:
        if window and card.interrupt and card.kind == window.card.kind:
            yield Offer("challenge", {"card": card.id, "against": window.card.id}, str(window.id))
    for flag in contests.callable_flags(story):
        moment = str(flag.id) if flag.id else _since_ruling(story)
        yield Offer("call", {"flag": flag.foul, "card": flag.card}, moment)
    if story.dispute:
        yield Offer("dispute", moment=str(story.dispute.id))
    elif story.finale and ending.is_laid(story):
        if seat not in story.finale.accepted:
            yield Offer("accept_ending", moment=str(story.finale.id))
            yield Offer("object", {"cards": []}, f"ending-{story.finale.id}")
    else:
        yield from _objections(story, seat)


def _objections(story: Story, seat: Seat) -> Iterator[Offer]:
    """The latest card first, then the others, then all at once, then the twist."""
    cards = contests.objectionable(story)
    groups = [[laid] for laid in reversed(cards)] + ([cards] if len(cards) > 1 else [])
    for group in groups:
        moment = ",".join(laid.key for laid in group)
        yield Offer("object", {"cards": [laid.card.id for laid in group]}, moment)
    if seat not in story.turn.twisters:
        yield Offer("object", {"cards": []}, _turn(story))


def _in_contest(story: Story, contest: Contest, seat: Seat) -> Iterator[Offer]:
    moment = str(contest.id)
    if contest.stage == "version" and seat == contest.by:
        yield Offer("finish_version", moment=moment)
    if contest.stage == "answer" and seat == story.storyteller:
        yield Offer("accept", moment=moment)
        yield Offer("ask_vote", moment=moment)
    if contest.stage == "vote" and seat in voting.voters(story, contest):
        for question in contest.questions:
            if question.choice(seat) is None:
                card = question.card.id if question.card else None
                for choice in voting.choices(story, contest).values():
                    yield Offer("vote", {"choice": choice, "card": card}, moment)
    if voting.can_concede(story, contest, seat):
        yield Offer("concede", moment=moment)


def _line_moves(story: Story, seat: Seat | None) -> Iterator[Offer]:
    """The table can give a line to any teller near it, and a player can take one as their own."""
    for line in story.lines[-MOVABLE_LINES:]:
        for teller in lines.other_tellers(story, line):
            if seat in (None, teller):
                yield Offer("move_line", {"phrase": line.phrase.id, "player": teller})


def _claim(story: Story, seat: Seat | None) -> Iterator[Offer]:
    if laid := applause.claimable(story, seat):
        yield Offer("claim_applause", moment=laid.key)


def _turn(story: Story) -> str:
    return f"{story.turn.id}.{story.turn.resumed}"


def _since_ruling(story: Story) -> str:
    """A card that was sent back can be laid again in the same turn."""
    return f"{_turn(story)}.{story.turn.rulings}"
