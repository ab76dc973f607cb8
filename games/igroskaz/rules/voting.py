"""Who votes in a contest, and when its result can no longer change."""

from dataclasses import dataclass, replace

from games.game import IllegalMove, Seat
from games.igroskaz.chronicle import face
from games.igroskaz.rules import verdicts
from games.igroskaz.rules.contests import at_stage, open_vote
from games.igroskaz.story import Contest, Question, Story
from games.igroskaz.view import TallyView


@dataclass(frozen=True)
class Tally:
    yes: int  # For the storyteller.
    no: int
    stands: bool  # If no more votes come.
    certain: bool


def voters(story: Story, contest: Contest) -> tuple[Seat, ...]:
    """Players who are away do not count. With no neutral player, the storyteller votes too."""
    present, storyteller = story.present, story.storyteller
    if contest.kind == "challenge":
        neutral = tuple(seat for seat in present if seat not in (storyteller, contest.by))
        return neutral or tuple(seat for seat in present if seat == storyteller)
    return present if len(present) <= 2 else tuple(s for s in present if s != storyteller)


def choices(story: Story, contest: Contest) -> dict[bool, str | Seat]:
    """What a voter says for the storyteller (True), and against."""
    if contest.kind == "challenge":
        return {True: story.storyteller, False: contest.by}
    return {True: "yes", False: "no"}


def vote(story: Story, seat: Seat, choice: object, card: str | None = None) -> Story:
    contest = at_stage(story, "vote")
    if seat not in voters(story, contest):
        raise IllegalMove("not_a_voter")
    sides = [side for side, said in choices(story, contest).items() if said == choice]
    asked = [q for q in contest.questions if card is None or (q.card and q.card.id == card)]
    if not sides or isinstance(choice, bool) or not asked:
        raise IllegalMove("bad_choice")
    unanswered = [question for question in asked if question.choice(seat) is None]
    if not unanswered:
        raise IllegalMove("already_voted")
    questions = (q.cast(seat, sides[0]) if q in unanswered else q for q in contest.questions)
    return replace(story, contest=replace(contest, questions=tuple(questions)))


def can_concede(story: Story, contest: Contest, seat: Seat) -> bool:
    if contest.kind == "challenge":
        contender = seat in (story.storyteller, contest.by)
        return contender and contest.questions[0].choice(seat) is None
    return seat == story.storyteller and contest.kind != "call"


def concede(story: Story, seat: Seat) -> Story:
    """A contender's vote goes to the other version. Any other contest is lost at once."""
    contest = story.contest
    if contest is None or not can_concede(story, contest, seat):
        raise IllegalMove("cannot_concede")
    if contest.kind != "challenge":
        return forfeit(story, contest, stands=False)
    contest = replace(contest, questions=(contest.questions[0].cast(seat, seat == contest.by),))
    if seat == contest.by and contest.stage == "version":
        return open_vote(story, contest)
    return replace(story, contest=contest)


def accept_call(story: Story, seat: Seat) -> Story:
    contest = at_stage(story, "answer")
    if seat != story.storyteller:
        raise IllegalMove("not_storyteller")
    return forfeit(story, contest, stands=False)


def forfeit(story: Story, contest: Contest, *, stands: bool) -> Story:
    """End a contest with no count."""
    tallies = [_tally_view(question, Tally(0, 0, stands, True)) for question in contest.questions]
    return verdicts.decide(story, contest, tallies, conceded=not stands)


def review(story: Story) -> Story:
    """A vote closes as soon as its result cannot change, or when its time is up."""
    contest = story.contest
    if contest is None:
        return story
    late = contest.clock.until <= story.now
    if contest.stage != "vote":
        awaited = contest.by if contest.stage == "version" else story.storyteller
        return review(open_vote(story, contest)) if late or awaited not in story.present else story
    tallies = [_tally(story, contest, question) for question in contest.questions]
    if not late and not all(tally.certain for tally in tallies):
        return story
    return verdicts.decide(story, contest, list(map(_tally_view, contest.questions, tallies)))


def _tally(story: Story, contest: Contest, question: Question) -> Tally:
    ballots = {seat: question.choice(seat) for seat in voters(story, contest)}
    missing = list(ballots.values()).count(None)
    if contest.kind != "challenge":
        yes, no = list(ballots.values()).count(True), list(ballots.values()).count(False)
        needed = max(2, len(ballots) // 2 + 1)  # Nobody wins a vote alone.
        return Tally(yes, no, no < needed, no >= needed or no + missing < needed)
    # The two contenders count for their own versions unless they concede.
    may_concede = ballots.get(story.storyteller, True) is None
    for seat in {story.storyteller, contest.by} & set(story.present):
        choice = question.choice(seat)
        ballots[seat] = seat == story.storyteller if choice is None else choice
    yes, no = list(ballots.values()).count(True), list(ballots.values()).count(False)
    return Tally(yes, no, no <= yes, no > yes + missing or no + missing <= yes - may_concede)


def _tally_view(question: Question, tally: Tally) -> TallyView:
    card = face(question.card) if question.card else None
    return {"card": card, "yes": tally.yes, "no": tally.no, "stands": tally.stands}
