"""The game's deadlines, and the holds that postpone them."""

from dataclasses import replace

from games.igroskaz.rules import pace
from games.igroskaz.rules.card_phrases import next_settling
from games.igroskaz.rules.turns import accept_interruption, restart_pause
from games.igroskaz.story import Clock, Request, Story, Window
from games.igroskaz.view import HoldKind

HOLD_SECONDS: dict[HoldKind, float] = {"interrupt": 4, "challenge": 8, "object": 6}


def deadline(story: Story) -> float | None:
    if story.outcome:
        return None
    clocks = [story.hold, story.ovation.clock if story.ovation else None]
    times = []
    if story.contest:
        clocks.append(story.contest.clock)
    else:
        turn = story.turn
        clocks += [window.clock for window in (story.dispute, story.challenge) if window]
        clocks.append(story.finale.clock if story.finale else turn.pause)
        times = [turn.race, next_settling(turn, story.now), *(flag.until for flag in turn.flags)]
    times += [clock.until for clock in clocks if clock]
    times += [each.until for each in story.dictations if each.until > story.now]
    return min((time for time in times if time is not None), default=None)


def run_out(story: Story) -> Story:
    """End what is due, apart from a contest and the ending, whose modules do that."""

    def due(clock: Clock | None) -> bool:
        return clock is not None and clock.until <= story.now

    if due(story.hold):
        story = replace(story, hold=None)
    if story.ovation and due(story.ovation.clock):
        story = replace(story, ovation=None)
    if story.contest:
        return story
    if any(each.until == story.now for each in story.dictations):
        story = restart_pause(story)
    if story.dispute and due(story.dispute.clock):
        story = accept_interruption(story)
    if story.challenge and due(story.challenge.clock):
        story = replace(story, challenge=None, lapsed=story.challenge)
    turn = story.turn
    story = story.with_turn(
        race=turn.race if turn.race is not None and turn.race > story.now else None,
        flags=tuple(flag for flag in turn.flags if flag.until is None or flag.until > story.now),
    )
    if due(turn.pause) and not story.finale:
        story = pace.raise_flag(story.with_turn(pause=None), "pause")
    return story


def hold(story: Story, request: Request, said: float) -> Story:
    """A spoken request gives its player a few seconds to find the card, or to confirm it."""
    if story.contest or (story.finale and request.kind == "interrupt"):
        return story
    held_until = story.hold.until if story.hold else story.now
    lapsed = story.lapsed
    if request.kind == "challenge" and lapsed and not story.finale and said <= lapsed.clock.until:
        # It was said in time, so the window gets back what it had left then.
        reopened = replace(lapsed, clock=lapsed.clock.later(held_until - said))
        story = replace(story, challenge=reopened, lapsed=None)
    if request.kind == "challenge" and not story.challenge:
        return story
    clock = story.clock(max(HOLD_SECONDS[request.kind], held_until - story.now))
    return replace(postpone(story, clock.until - held_until), hold=clock, request=request)


def postpone(story: Story, seconds: float) -> Story:
    """Move the clocks that stand still during a hold or a contest."""

    def later(window: Window | None) -> Window | None:
        return replace(window, clock=window.clock.later(seconds)) if window else None

    turn, finale = story.turn, story.finale
    if finale and finale.clock:
        finale = replace(finale, clock=finale.clock.later(seconds))
    flags = (f if f.until is None else replace(f, until=f.until + seconds) for f in turn.flags)
    return replace(
        story.with_turn(
            pause=turn.pause.later(seconds) if turn.pause else None, flags=tuple(flags)
        ),
        dispute=later(story.dispute),
        challenge=later(story.challenge),
        finale=finale,
    )
