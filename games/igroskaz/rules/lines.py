"""Decides whose each phrase is: a teller's narration, or table talk.

Words belong to whoever had the floor when they were said, unless the voice was somebody else's.
The latest lines are kept, so that a late command or a tap can still move them.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from games.game import IllegalMove, Json, Seat
from games.igroskaz.chronicle import amend, phrase_key, record
from games.igroskaz.rules import pace
from games.igroskaz.story import FloorPeriod, Line, Story, Turn

LINES_KEPT = 8
PHRASES_KEPT = 12  # In one turn.
HEAD_START_SECONDS = 1  # An interrupter may start to speak this long before their card lands.
NEAR_SECONDS = 15  # A line can be moved to anyone who had the floor this close to it.


def add(story: Story, line: Line, *, typed: bool) -> Story:
    phrase = line.phrase
    story = record(
        story,
        {
            "key": phrase_key(phrase.id),
            "type": "phrase",
            "id": phrase.id,
            "text": phrase.text,
            "seat": line.period.seat,
            "version": line.period.is_version,
            "struck": line.period.talk,
            "rejected": line.period.rejected,
            "voice": line.voice,
            "doubtful": not phrase.sure,
            "typed": typed,
            "at": story.now,
        },
    )
    return _count(replace(story, lines=(*story.lines, line)[-LINES_KEPT:]), line)


def placed(story: Story, line: Line) -> Line:
    """The line in the period that its time and voice give it, unless a player has placed it."""
    if line.pinned:
        return line
    phrase = line.phrase
    spoken = phrase.start + min(HEAD_START_SECONDS, (phrase.end - phrase.start) / 2)
    period = next((p for p in reversed(story.floor) if p.since <= spoken), story.floor[0])
    overlapping = [p for p, gap in _tellings(story, line) if gap == 0]
    if own := [p for p in overlapping if p.seat == line.voice]:
        period = own[-1]
    elif period.talk or period.seat in line.ruled_out:
        period = _as_talk(line, period)
    return replace(line, period=period)


def recent_tellers(story: Story) -> list[Seat]:
    return sorted({p.seat for p in story.floor if not p.talk and p.seat in story.order})


def latest_period(story: Story, seat: Seat | None) -> FloorPeriod:
    """When this player, or with None anyone, last had the floor."""
    for period in reversed(story.floor):
        if not period.talk and seat in (None, period.seat):
            return period
    raise IllegalMove("not_a_teller")


def backdate(story: Story, since: float) -> Story:
    """The latest change of floor was asked for aloud at this earlier time."""
    *earlier, latest = story.floor
    if not earlier or since >= latest.since:
        return story
    floor = (*earlier, replace(latest, since=max(since, earlier[-1].since)))
    story = replace(story, floor=floor)
    for line in story.lines:
        story = _move(story, line, placed(story, line))
    return story


def other_tellers(story: Story, line: Line) -> dict[Seat, FloorPeriod]:
    """Whom a line can be given to, each with their nearest period."""
    near = sorted(_tellings(story, line), key=lambda found: -found[1])
    return {
        period.seat: period
        for period, gap in near
        if gap <= NEAR_SECONDS and (line.period.talk or period.seat != line.period.seat)
    }


def give_to(story: Story, phrase: str, teller: Seat) -> Story:
    """A player says whose narration a line was."""
    line = story.line(phrase)
    period = other_tellers(story, line).get(teller) if line else None
    if line is None or period is None:
        raise IllegalMove("cannot_move_line")
    return _move(story, line, replace(line, period=period, pinned=True))


def strike(story: Story, seat: Seat | None, phrase: str) -> Story:
    """The storyteller or the table strikes out table talk, which cancels its count and flags."""
    line = story.line(phrase)
    if seat is not None:
        story.require_storyteller(seat)
        if all(known.id != phrase for known in story.turn.phrases):
            raise IllegalMove("no_such_phrase")
    elif line is None or line.period.talk:
        raise IllegalMove("no_such_phrase")
    if line is None:
        return amend(_uncount(story, phrase), phrase_key(phrase), struck=True)
    return _move(story, line, replace(line, period=_as_talk(line, line.period), pinned=True))


def rewind(story: Story, present: Story, *, disowned: bool) -> Story:
    """Bring the lines of an earlier state up to date, and the chronicle back in step with them.

    If the undone move was never meant, what was said since is placed as if it had not been made.
    """
    for shown in present.lines:
        if restored := story.line(shown.phrase.id):
            if _placing(restored) != _placing(shown):
                story = amend(story, phrase_key(shown.phrase.id), **_placing(restored))
            continue
        story = replace(story, lines=(*story.lines, shown)[-LINES_KEPT:])
        if disowned:
            line = placed(story, shown)
            story = _count(_uncount(_move(story, shown, line), line.phrase.id), line)
    return story


def _tellings(story: Story, line: Line) -> Iterator[tuple[FloorPeriod, float]]:
    """The periods in which somebody narrated, each with its distance in seconds from the line."""
    ends = [*(period.since for period in story.floor[1:]), inf]
    for period, until in zip(story.floor, ends, strict=True):
        if not period.talk and until > period.since:
            yield period, max(0, period.since - line.phrase.end, line.phrase.start - until)


def _as_talk(line: Line, period: FloorPeriod) -> FloorPeriod:
    return FloorPeriod(period.since, period.seat if line.voice is None else line.voice, None, True)


def _placing(line: Line) -> Json:
    period = line.period
    return {
        "seat": period.seat,
        "version": period.is_version,
        "struck": period.talk,
        "rejected": period.rejected,
    }


def _move(story: Story, old: Line, new: Line) -> Story:
    if replace(new.period, since=0, rejected=False) == replace(old.period, since=0, rejected=False):
        return story
    story = replace(story, lines=tuple(new if line == old else line for line in story.lines))
    story = _count(_uncount(story, old.phrase.id), new)
    return amend(story, phrase_key(new.phrase.id), **_placing(new))


def _count(story: Story, line: Line) -> Story:
    """Add a line to the turn or the version that it belongs to."""
    period, contest = line.period, story.contest
    if period.turn == story.turn.id:
        return replace(story, turn=replace(_with_line(story.turn, line), begun=True))
    if story.previous and period.turn == story.previous.id:
        return replace(story, previous=_with_line(story.previous, line))
    if contest and contest.card and period == story.latest_version:
        return replace(story, contest=replace(contest, phrases=(*contest.phrases, line.phrase.id)))
    return story


def _uncount(story: Story, phrase: str) -> Story:
    if any(known.id == phrase for known in story.turn.phrases):
        story = pace.lower_flags(replace(story, turn=_without(story.turn, phrase)), "pace")
    if story.previous:
        story = replace(story, previous=_without(story.previous, phrase))
    if contest := story.contest:
        phrases = tuple(other for other in contest.phrases if other != phrase)
        story = replace(story, contest=replace(contest, phrases=phrases))
    return story


def _with_line(turn: Turn, line: Line) -> Turn:
    phrase = line.phrase
    if phrase.start < line.period.since:
        phrase = replace(phrase, sure=False)
    phrases = sorted((*turn.phrases, phrase), key=lambda known: known.start)
    return replace(turn, phrases=tuple(phrases[-PHRASES_KEPT:]))


def _without(turn: Turn, phrase: str) -> Turn:
    cards = {play.card for play in turn.plays if play.phrase == phrase}
    # Its cards move to other phrases. Marked as nudged, they cannot be flagged there.
    plays = (replace(p, nudged=True, settled=False) if p.card in cards else p for p in turn.plays)
    return replace(
        turn,
        phrases=tuple(known for known in turn.phrases if known.id != phrase),
        plays=tuple(plays),
        flags=tuple(flag for flag in turn.flags if flag.card not in cards),
    )
