"""Goes back to an earlier state, so that nobody gains from the cards seen since."""

from dataclasses import replace
from random import Random

from games.game import Action, IllegalMove
from games.igroskaz.chronicle import amend, phrase_key
from games.igroskaz.rules import lines
from games.igroskaz.rules.clocks import postpone
from games.igroskaz.rules.ending import is_laid
from games.igroskaz.rules.turns import announce, restart_pause
from games.igroskaz.story import Story


def rewind(earlier: Story, present: Story, undo: Action) -> Story:
    """A counted vote and a shown ending cannot be taken back. The room repeats later moves.

    The exception is a misheard vote that its player disowns: that reopens the contest.
    """
    disowned = bool(undo.args.get("disowned"))
    ending_shown = is_laid(present) and not is_laid(earlier)
    counted = present.verdicts - earlier.verdicts
    if present.outcome or ending_shown or counted > (disowned and earlier.contest is not None):
        raise IllegalMove("cannot_undo")
    story = replace(
        earlier,
        hold=None,
        dictations=present.dictations,
        now=max(undo.at, present.now),
        serial=present.serial,
        era=present.era + 1,
        news=(),
    )
    if present.deck != earlier.deck:
        story = replace(story, deck=tuple(Random(undo.chance).sample(story.deck, len(story.deck))))
    story = _restart_clocks(story, story.now - earlier.now)
    if counted:
        story = _retract_verdict(story, present)
    return lines.rewind(_correct_chronicle(story, present), present, disowned=disowned)


def _retract_verdict(story: Story, present: Story) -> Story:
    assert story.contest
    for phrase in (*story.contest.phrases, *(told.id for told in story.turn.phrases)):
        story = amend(story, phrase_key(phrase), rejected=False)
    return amend(story, present.last_verdict, removed=True)


def _restart_clocks(story: Story, seconds: float) -> Story:
    """Give back the time that has passed since."""
    if ovation := story.ovation:
        story = replace(story, ovation=replace(ovation, clock=ovation.clock.later(seconds)))
    if contest := story.contest:  # The other clocks are postponed when the contest closes.
        return replace(story, contest=replace(contest, clock=contest.clock.later(seconds)))
    return restart_pause(postpone(story.with_turn(race=None), seconds))


def _correct_chronicle(story: Story, present: Story) -> Story:
    restored = {laid.key: laid.applause for laid in story.table}
    shown = {laid.key: laid.applause for laid in present.table}
    for key in {**restored, **shown}:
        if restored.get(key) != shown.get(key):
            story = amend(story, key, removed=key not in restored, applause=restored.get(key, 0))
    if story.finale and is_laid(story) and not is_laid(present):
        story = amend(story, f"ending-{story.finale.id}", removed=False)
    if story.storyteller != present.storyteller:
        story = announce(story, present.storyteller, "undo")
    return story
