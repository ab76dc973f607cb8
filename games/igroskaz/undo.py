"""Goes back to an earlier state, with nothing gained from what was seen since."""

from dataclasses import replace
from random import Random

from games.game import Action, IllegalMove
from games.igroskaz.chronicle import amend, phrase_key
from games.igroskaz.clocks import postpone
from games.igroskaz.ending import is_laid
from games.igroskaz.story import Story
from games.igroskaz.turns import announce, give_floor, restart_pause


def rewind(earlier: Story, present: Story, undo: Action) -> Story:
    """The rules go back. Who is away, the microphone and what was said stay as they are now."""
    if (
        present.outcome
        or present.verdicts != earlier.verdicts
        or (is_laid(present) and not is_laid(earlier))
        or len(present.players) != len(earlier.players)
        or sorted(present.order) != sorted(earlier.order)
    ):
        raise IllegalMove("cannot_undo")
    players = zip(earlier.players, present.players, strict=True)
    story = replace(
        earlier,
        players=tuple(replace(then, away=now.away) for then, now in players),
        order=present.order,
        hearing=present.hearing,
        floor=present.floor,
        early=present.early,
        hold=None,
        now=max(undo.at, present.now),
        serial=present.serial,
        era=present.era + 1,
        news=(),
    )
    if present.deck != earlier.deck:
        story = replace(story, deck=tuple(Random(undo.chance).sample(story.deck, len(story.deck))))
    story = _restart_clocks(_keep_phrases(story, present), story.now - earlier.now)
    return _correct_chronicle(story, present)


def _keep_phrases(story: Story, present: Story) -> Story:
    then = story.turn
    now = next((t for t in (present.turn, present.previous) if t and t.id == then.id), then)
    known = {phrase.id for phrase in then.phrases}
    # Nobody is accused by what they said while the game stood otherwise.
    said = tuple(replace(phrase, sure=False) for phrase in now.phrases if phrase.id not in known)
    for phrase in then.phrases:
        if phrase.id not in {kept.id for kept in now.phrases}:
            story = amend(story, phrase_key(phrase.id), struck=False)
    return story.with_turn(phrases=then.phrases + said, race=None)


def _restart_clocks(story: Story, seconds: float) -> Story:
    if ovation := story.ovation:
        story = replace(story, ovation=replace(ovation, clock=ovation.clock.later(seconds)))
    contest = story.contest
    if contest is None:
        story = give_floor(postpone(story, seconds), story.storyteller, story.turn.id)
        return restart_pause(story)
    # The other clocks make up for the whole contest when it closes.
    story = replace(story, contest=replace(contest, clock=contest.clock.later(seconds)))
    if contest.stage == "version":
        return give_floor(story, contest.by, None)
    return give_floor(story, story.storyteller, None, talk=True)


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
