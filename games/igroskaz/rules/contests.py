"""The four ways to stop a storyteller: dispute, challenge, objection and a called flag."""

from dataclasses import replace
from typing import Any

from games.game import IllegalMove, Seat
from games.igroskaz.rules import ending
from games.igroskaz.rules.piles import put_down
from games.igroskaz.rules.turns import accept_interruption, give_floor
from games.igroskaz.story import Contest, Flag, Laid, Question, Story
from games.igroskaz.view import ENDING, ContestKind, Stage

STAGE_SECONDS: dict[Stage, float] = {"version": 60, "answer": 15, "vote": 30}


def dispute(story: Story, seat: Seat) -> Story:
    """Say that the storyteller's card was never mentioned."""
    story.require_listener(seat)
    if story.dispute is None:
        raise IllegalMove("nothing_to_dispute")
    card = story.dispute.card
    question = Question(card).cast(seat, stands=False)
    return _open(_judge(story, (card.id,)), "dispute", seat, "vote", (question,))


def challenge(story: Story, seat: Seat, card: str, against: str | None = None) -> Story:
    """Offer another version of the card that was just laid."""
    story.require_listener(seat)
    window = story.challenge
    if window is None:
        raise IllegalMove("nothing_to_challenge")
    if against not in (None, window.card.id):
        raise IllegalMove("too_late", player=story.storyteller)
    held = story.held(seat, card)
    if not held.interrupt:
        raise IllegalMove("not_an_interrupt")
    if held.kind != window.card.kind:
        raise IllegalMove("wrong_kind", kind=window.card.kind)
    story = put_down(replace(accept_interruption(story), challenge=None), seat, held, "challenge")
    return _open(story, "challenge", seat, "version", (Question(window.card),), card=held)


def objectionable(story: Story) -> list[Laid]:
    """The cards of this turn that have not faced an objection."""
    if ending.is_laid(story):
        return []
    return [laid for laid in story.table if laid.turn == story.turn.id and not laid.judged]


def object_to(story: Story, seat: Seat, cards: tuple[str, ...]) -> Story:
    """Object to cards of this turn; with none, to the ending or else to the latest twist."""
    story.require_listener(seat)
    if story.dispute:
        raise IllegalMove("dispute_open")
    if not cards:
        return _object_with_no_card(story, seat)
    named = [laid.card for laid in objectionable(story) if laid.card.id in cards]
    if len(named) != len(cards):
        raise IllegalMove("cannot_object")
    questions = tuple(Question(card) for card in named)
    if len(questions) == 1:  # Of several, the objector too may let some stand.
        questions = (questions[0].cast(seat, stands=False),)
    return _open(_judge(story, cards), "objection", seat, "vote", questions)


def callable_flags(story: Story) -> tuple[Flag, ...]:
    """The flags that are up. With no phrases to go by, the players call pace themselves."""
    turn = story.turn
    if story.hearing or turn.phrases or story.rules.pace == "off":
        return turn.flags
    flags = []
    if not story.finale:
        flags.append(Flag(0, "pace"))
        if story.rules.pause:
            flags.append(Flag(0, "pause"))
    if len(turn.plays) > 1:
        flags.append(Flag(0, "second_card", turn.plays[-1].card))
    return tuple(flags)


def call(story: Story, seat: Seat, foul: str | None, card: str | None) -> Story:
    story.require_listener(seat)
    for flag in callable_flags(story):
        if foul in (None, flag.foul) and card in (None, flag.card):
            break
    else:
        raise IllegalMove("no_flag")
    laid = story.laid(flag.card) if flag.card else None
    question = Question(laid.card if laid else None).cast(seat, stands=False)
    about_ending = flag.card == ENDING
    return _open(story, "call", seat, "answer", (question,), foul=flag.foul, ending=about_ending)


def at_stage(story: Story, stage: Stage) -> Contest:
    if story.contest is None or story.contest.stage != stage:
        raise IllegalMove({"version": "no_version", "answer": "no_call", "vote": "no_vote"}[stage])
    return story.contest


def finish_version(story: Story, seat: Seat | None) -> Story:
    contest = at_stage(story, "version")
    if seat not in (None, contest.by):
        raise IllegalMove("not_challenger")
    return open_vote(story, contest)


def ask_vote(story: Story, seat: Seat) -> Story:
    contest = at_stage(story, "answer")
    if seat != story.storyteller:
        raise IllegalMove("not_storyteller")
    # Asking is disagreeing, which decides it when only two play.
    questions = tuple(question.cast(seat, stands=True) for question in contest.questions)
    return open_vote(story, replace(contest, questions=questions))


def open_vote(story: Story, contest: Contest) -> Story:
    contest = replace(contest, stage="vote", clock=story.time_limit(STAGE_SECONDS["vote"]))
    return give_floor(replace(story, contest=contest), story.storyteller, None, talk=True)


def _object_with_no_card(story: Story, seat: Seat) -> Story:
    questions = (Question(None).cast(seat, stands=False),)
    if story.finale and ending.is_laid(story):
        if seat in story.finale.accepted:
            raise IllegalMove("already_voted")
        return _open(story, "objection", seat, "vote", questions, ending=True)
    if seat in story.turn.twisters:
        raise IllegalMove("already_objected")
    twist = tuple(phrase.id for phrase in story.turn.phrases[-1:])
    story = story.with_turn(twisters=(*story.turn.twisters, seat))
    return _open(story, "objection", seat, "vote", questions, phrases=twist)


def _judge(story: Story, cards: tuple[str, ...]) -> Story:
    table = (replace(laid, judged=True) if laid.card.id in cards else laid for laid in story.table)
    return replace(story, table=tuple(table))


def _open(
    story: Story,
    kind: ContestKind,
    by: Seat,
    stage: Stage,
    questions: tuple[Question, ...],
    **details: Any,
) -> Story:
    story, number = story.with_turn(race=None).numbered()
    clock = story.time_limit(STAGE_SECONDS[stage])
    contest = Contest(number, kind, by, stage, story.now, clock, questions, **details)
    story = replace(story, contest=contest, hold=None, lapsed=None)
    if stage == "version":
        return give_floor(story, by, None)
    return give_floor(story, story.storyteller, None, talk=True)
