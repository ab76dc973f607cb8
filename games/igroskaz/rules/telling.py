"""Laying a card, passing, and interrupting with a mentioned card."""

from dataclasses import replace

from games.game import IllegalMove, Seat
from games.igroskaz.cards import Card
from games.igroskaz.rules import pace
from games.igroskaz.rules.piles import put_down
from games.igroskaz.rules.turns import accept_interruption, begin_turn, pass_on
from games.igroskaz.story import Play, Story, Window

WINDOW_SECONDS = 10
RACE_SECONDS = 1.5  # An interruption this soon after another was aimed at the same words.


def lay(story: Story, seat: Seat, card: str, *, nudged: bool, said: float) -> Story:
    """A card that was laid by voice counts for the pace from when that was said."""
    story.require_storyteller(seat)
    held = story.held(seat, card)
    story = put_down(accept_interruption(story), seat, held, "lay")
    story, window = _window(note_play(story, Play(card, said, nudged)), seat, held)
    return replace(story, challenge=window, lapsed=None)


def note_play(story: Story, play: Play) -> Story:
    """A card ends a pause, and a run of phrases that nobody has called."""
    story = story.with_turn(plays=(*story.turn.plays, play), begun=True, race=None)
    return pace.break_silence(pace.lower_flags(story, "pace", "pause"))


def pass_turn(story: Story, seat: Seat) -> Story:
    story.require_storyteller(seat)
    if story.finale:
        raise IllegalMove("ending_laid")
    return pass_on(story, "pass")


def skip(story: Story) -> Story:
    """The table passes for a storyteller who is away."""
    story.require_no_contest()
    if not can_skip(story):
        raise IllegalMove("not_away")
    return pass_on(story, "away")


def can_skip(story: Story) -> bool:
    return bool(story.present) and story.storyteller not in story.present and not story.finale


def interrupt(story: Story, seat: Seat, card: str) -> Story:
    """The turn changes at once, and can be disputed for a while."""
    story.require_listener(seat)
    if story.finale:
        raise IllegalMove("ending_laid")
    if story.turn.race is not None:
        raise IllegalMove("too_late", player=story.storyteller)
    held = story.held(seat, card)
    story = story.with_turn(plays=(*story.turn.plays, Play(card, story.now, guest=True)))
    story = put_down(
        begin_turn(accept_interruption(story), seat, "interrupt"), seat, held, "interrupt"
    )
    story, window = _window(story.with_turn(race=story.now + RACE_SECONDS), seat, held)
    return replace(story, dispute=window, challenge=window)


def _window(story: Story, seat: Seat, card: Card) -> tuple[Story, Window]:
    story, number = story.numbered()
    return story, Window(number, card, seat, story.clock(WINDOW_SECONDS))
