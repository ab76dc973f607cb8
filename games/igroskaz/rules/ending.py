"""Bringing the tale to its ending, and naming the Best Storyteller."""

from dataclasses import replace

from games.game import IllegalMove, Outcome, Seat
from games.igroskaz.chronicle import amend, record
from games.igroskaz.rules.piles import withdraw_ending
from games.igroskaz.rules.telling import note_play
from games.igroskaz.rules.turns import pass_on
from games.igroskaz.story import Finale, Play, Story
from games.igroskaz.view import ENDING

BONUS = 5
ACCEPT_SECONDS = 30


def declare(story: Story, seat: Seat) -> Story:
    story.require_storyteller(seat)
    if story.finale:
        raise IllegalMove("ending_laid")
    if story.players[seat].hand or story.players[seat].owed:
        raise IllegalMove("cards_left")
    story, number = note_play(story, Play(ENDING, story.now)).numbered()
    return replace(story, finale=Finale(number), hold=None)


def is_laid(story: Story) -> bool:
    return story.finale is not None and story.finale.clock is not None


def accept(story: Story, seat: Seat) -> Story:
    story.require_listener(seat)
    finale = story.finale
    if finale is None or finale.clock is None:
        raise IllegalMove("no_ending")
    if seat in finale.accepted:
        raise IllegalMove("already_voted")
    return replace(story, finale=replace(finale, accepted=(*finale.accepted, seat)))


def review(story: Story) -> Story:
    """Lay an ending once no window is open, and let it stand once the others accept it."""
    finale, ending = story.finale, story.players[story.storyteller].ending
    if finale is None or ending is None or story.contest or story.dispute or story.challenge:
        return story
    if finale.clock is None:
        return record(
            replace(story, finale=replace(finale, clock=story.time_limit(ACCEPT_SECONDS))),
            {
                "key": f"ending-{finale.id}",
                "type": "ending",
                "seat": story.storyteller,
                "text": ending.text,
                "stands": False,
                "removed": False,
            },
        )
    awaited = set(story.present) - {story.storyteller, *finale.accepted}
    if (finale.accepted and not awaited) or finale.clock.until <= story.now:
        return stand(story)
    return story


def stand(story: Story) -> Story:
    assert story.finale
    return _finish(amend(story, f"ending-{story.finale.id}", stands=True), story.storyteller)


def reject(story: Story) -> Story:
    """A rejected ending goes under its deck and is replaced, and the turn passes."""
    rejected = story.players[story.storyteller].ending
    assert rejected
    fresh, *endings = (*story.endings, rejected)
    story = replace(story.with_player(story.storyteller, ending=fresh), endings=tuple(endings))
    return pass_on(story, "ending")


def close(story: Story) -> Story:
    """The host closes a story unfinished, with no bonus."""
    return _finish(withdraw_ending(story), None)


def _finish(story: Story, ender: Seat | None) -> Story:
    seats = range(len(story.players))
    scores = tuple(story.applause(seat) + BONUS * (seat == ender) for seat in seats)
    best = max((scores[seat] for seat in story.order), default=0)
    winners = tuple(seat for seat in sorted(story.order) if scores[seat] == best)
    if ender is not None and ender in winners:
        winners = (ender,)
    story, number = story.with_turn(flags=(), pause=None).numbered()
    story = replace(story, dispute=None, challenge=None, ovation=None, hold=None, contest=None)
    return record(
        replace(story, outcome=Outcome(scores, winners, story.turns)),
        {
            "key": f"end-{number}",
            "type": "end",
            "unfinished": ender is None,
            "scores": list(scores),
            "winners": list(winners),
        },
    )
