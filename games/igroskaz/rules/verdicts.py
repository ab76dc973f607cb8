"""What follows from each kind of contest."""

from dataclasses import replace

from games.igroskaz.cards import Card
from games.igroskaz.chronicle import record, reject_phrases
from games.igroskaz.rules import ending, pace
from games.igroskaz.rules.clocks import postpone
from games.igroskaz.rules.piles import bury, draw, take_back
from games.igroskaz.rules.turns import (
    accept_interruption,
    give_back,
    give_floor,
    hand_over,
    pass_on,
    restart_pause,
)
from games.igroskaz.story import Contest, Story
from games.igroskaz.view import ENDING, TallyView

FAILURE_CARDS = 2  # What a failed interruption or challenge costs.


def decide(
    story: Story, contest: Contest, tallies: list[TallyView], *, conceded: bool = False
) -> Story:
    """Close a contest, carry out its result, and let the clocks run again."""
    pairs = zip(contest.questions, tallies, strict=True)
    lost = [question for question, tally in pairs if not tally["stands"]]
    story, number = replace(story, contest=None, verdicts=story.verdicts + 1).numbered()
    key = f"vote-{number}"
    story = record(
        replace(story, last_verdict=key),
        {
            "key": key,
            "type": "vote",
            "kind": contest.kind,
            "by": contest.by,
            "against": story.storyteller,
            "flag": contest.foul,
            "ending": contest.ending,
            "conceded": conceded,
            "upheld": bool(lost),
            "tallies": tallies,
        },
    )
    story = give_floor(story, story.storyteller, story.turn.id)
    story = pace.lower_flags(postpone(story, story.now - contest.opened), "pause")
    story = restart_pause(story)
    cards = [question.card for question in lost if question.card]
    match contest.kind:
        case "dispute":
            return _fail_interruption(story, cards[0]) if lost else accept_interruption(story)
        case "challenge":
            return (
                hand_over(story, contest.by, "challenge")
                if lost
                else _fail_challenge(story, contest)
            )
        case "objection" if contest.ending:
            return ending.reject(story) if lost else ending.stand(story)
        case "objection":
            return _uphold_objection(story, contest, cards) if lost else story
        case "call":
            assert contest.foul
            called = contest.questions[0].card
            card = called.id if called else ENDING if contest.ending else None
            return (pace.penalise if lost else pace.pardon)(story, contest.foul, card)


def _fail_interruption(story: Story, card: Card) -> Story:
    return give_back(draw(take_back(story, card), story.storyteller, FAILURE_CARDS))


def _fail_challenge(story: Story, challenge: Contest) -> Story:
    assert challenge.card
    version = story.latest_version
    floor = (replace(p, rejected=True) if p == version else p for p in story.floor)
    story = replace(reject_phrases(story, challenge.phrases), floor=tuple(floor))
    # Drawing first keeps an empty deck from handing the same card straight back.
    return bury(draw(story, challenge.by, FAILURE_CARDS), challenge.card)


def _uphold_objection(story: Story, objection: Contest, cards: list[Card]) -> Story:
    """One card is drawn however many return."""
    returning = {card.id for card in cards}
    plays = story.turn.plays
    kept = {play.phrase for play in plays if play.card not in returning}
    phrases = dict.fromkeys(p.phrase for p in plays if p.phrase and p.phrase not in kept)
    story = reject_phrases(story, (*objection.phrases, *phrases))
    for card in cards:
        story = take_back(story, card)
    return pass_on(story, "objection")
