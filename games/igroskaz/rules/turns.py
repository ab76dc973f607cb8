"""Hands the turn from one storyteller to the next."""

from dataclasses import replace

from games.game import Seat
from games.igroskaz.chronicle import record, reject_phrases
from games.igroskaz.rules.piles import draw, withdraw_ending
from games.igroskaz.story import Clock, FloorPeriod, Story, Turn
from games.igroskaz.view import Reason

BEGIN_SECONDS = 20
PERIODS_KEPT = 8


def pass_on(story: Story, reason: Reason) -> Story:
    """The turn passes clockwise."""
    return hand_over(story, _after(story, story.storyteller), reason)


def hand_over(story: Story, seat: Seat, reason: Reason) -> Story:
    """Whenever the turn leaves a storyteller, they draw exactly one card."""
    return begin_turn(draw(accept_interruption(story), story.storyteller), seat, reason)


def accept_interruption(story: Story) -> Story:
    """Close the dispute window. Only now does the former storyteller draw."""
    if story.dispute is None or story.previous is None:
        return story
    return draw(replace(story, dispute=None), story.previous.seat)


def begin_turn(story: Story, seat: Seat, reason: Reason) -> Story:
    story, number = withdraw_ending(story).numbered()
    silences = story.silences + 1 if reason == "pause" else 0
    story = replace(story, turns=story.turns + 1, silences=silences)
    return _install_turn(story, Turn(number, seat, reason))


def give_back(story: Story) -> Story:
    """After a failed interruption, the former storyteller goes on where they stopped."""
    failed, former = story.turn, story.previous
    assert former
    story = reject_phrases(story, tuple(phrase.id for phrase in failed.phrases))
    floor = (replace(p, rejected=True) if p.turn == failed.id else p for p in story.floor)
    story = replace(story, floor=tuple(floor), dispute=None)
    if former.seat not in story.order:
        return begin_turn(story, _after(story, failed.seat), "leave")
    if former.seat not in story.present:
        return begin_turn(draw(story, former.seat), _after(story, former.seat), "away")
    plays = tuple(play for play in former.plays if not play.guest)
    resumed = replace(
        former, reason="dispute", plays=plays, flags=(), race=None, resumed=former.resumed + 1
    )
    return _install_turn(story, replace(resumed, begun=False))


def give_floor(story: Story, seat: Seat, turn: int | None, *, talk: bool = False) -> Story:
    period = FloorPeriod(story.now, seat, turn, talk)
    return replace(story, floor=(*story.floor, period)[-PERIODS_KEPT:])


def restart_pause(story: Story) -> Story:
    """Give the storyteller their whole time again, if there is a clock."""
    rules = story.rules
    # Once everyone has timed out in turn, nobody is playing: more penalties would empty the deck.
    on_a_break = story.silences >= len(story.order)
    watched = story.hearing and rules.clocks and rules.pause and rules.pace != "off"
    if not watched or on_a_break or story.busy_with_cards:
        return story.with_turn(pause=None, lent=0.0)
    seconds = rules.pause if story.turn.begun else BEGIN_SECONDS
    since = story.hold.until if story.hold else story.now
    return story.with_turn(pause=Clock(since + seconds, seconds), lent=0.0)


def announce(story: Story, former: Seat | None, reason: Reason) -> Story:
    story, number = story.numbered()
    return record(
        story,
        {
            "key": f"turn-{number}",
            "type": "turn",
            "seat": story.storyteller,
            "former": former,
            "reason": reason,
        },
    )


def _after(story: Story, seat: Seat) -> Seat:
    """The next player clockwise, skipping those who are away."""
    place = story.order.index(seat) + 1
    clockwise = story.order[place:] + story.order[:place]
    return next((other for other in clockwise if other in story.present), clockwise[0])


def _install_turn(story: Story, turn: Turn) -> Story:
    former = None if turn.reason == "start" else story.turn
    story = replace(story, turn=turn, previous=former, challenge=None, lapsed=None, hold=None)
    story = restart_pause(give_floor(story, turn.seat, turn.id))
    return announce(story, former.seat if former else None, turn.reason)
