"""Dispatches each action to its rule, after applying the deadlines that came before it."""

from dataclasses import replace

from games.args import Args
from games.game import Action, IllegalMove, Seat
from games.igroskaz.rules import (
    applause,
    clocks,
    contests,
    ending,
    lines,
    narration,
    pace,
    printed_cards,
    seats,
    telling,
    voting,
)
from games.igroskaz.story import Phrase, Request, Story

# The room may go on reporting these for a while after the end.
IDLE_FACTS = {
    *("tick", "away", "back", "leave"),
    *("hearing", "speech", "reaction", "phrase", "mentions", "hold", "backdate"),
}


def apply(story: Story, action: Action) -> Story:
    at = max(story.now, Args({"at": action.at}).seconds("at", 0))
    story = replace(story, news=())
    while (due := clocks.deadline(story)) is not None and due <= at:
        story = _review(clocks.run_out(replace(story, now=max(story.now, due))))
    story = replace(story, now=at)
    if story.outcome:
        if action.seat is None and action.type in IDLE_FACTS:
            return story
        raise IllegalMove("game_over")
    if action.seat is None:
        return _review(_of_table(story, action.type, Args(action.args)))
    if action.seat not in story.order:
        raise IllegalMove("no_such_player")
    return _review(_of_seat(story, action.seat, action.type, Args(action.args)))


def _review(story: Story) -> Story:
    """Close a decided vote, watch the pace, and let an ending go on."""
    for review in (voting.review, pace.review, ending.review):
        if not story.outcome:
            story = review(story)
    return printed_cards.review(story)


def _of_seat(story: Story, seat: Seat, move: str, args: Args) -> Story:
    match move:
        case "lay":
            card, nudged = args.one("card", str), args.flag("nudged")
            return telling.lay(story, seat, card, nudged=nudged, said=_said(args, story.now))
        case "pass":
            return telling.pass_turn(story, seat)
        case "interrupt":
            return telling.interrupt(story, seat, args.one("card", str))
        case "strike":
            return lines.strike(story, seat, args.one("phrase", str))
        case "move_line":
            return lines.give_to(story, args.one("phrase", str), seat)
        case "dispute":
            return contests.dispute(story, seat)
        case "challenge":
            card, against = args.one("card", str), args.maybe("against", str)
            return contests.challenge(story, seat, card, against)
        case "object":
            return contests.object_to(story, seat, args.many("cards", str))
        case "call":
            return contests.call(story, seat, args.maybe("flag", str), args.maybe("card", str))
        case "finish_version":
            return contests.finish_version(story, seat)
        case "ask_vote":
            return contests.ask_vote(story, seat)
        case "accept":
            return voting.accept_call(story, seat)
        case "concede":
            return voting.concede(story, seat)
        case "vote":
            return voting.vote(story, seat, args.values.get("choice"), args.maybe("card", str))
        case "applaud":
            return applause.applaud(story, seat, args.one("card", str), args.one("amount", int))
        case "claim_applause":
            return applause.claim(story, seat)
        case "ending":
            return ending.declare(story, seat)
        case "accept_ending":
            return ending.accept(story, seat)
        case "enter":
            return printed_cards.enter(story, seat, args)
        case "forgo":
            return printed_cards.forgo(story, seat)
        case "correct":
            return printed_cards.correct(story, seat, args)
        case "write_ending":
            return printed_cards.write_ending(story, seat, args.one("words", str))
    raise IllegalMove("unknown_move")


def _of_table(story: Story, move: str, args: Args) -> Story:
    match move:
        case "tick":
            return story
        case "join":
            return seats.join(story)
        case "away" | "back":
            return seats.set_away(story, args.one("player", int), move == "away")
        case "leave":
            return seats.leave(story, args.one("player", int))
        case "rejoin":
            return seats.rejoin(story, args.one("player", int))
        case "reorder":
            return seats.reorder(story, args.many("order", int))
        case "hearing":
            return narration.set_hearing(story, args.one("on", bool))
        case "speech":
            return narration.hear_speech(story, doubtful=args.flag("doubtful"))
        case "reaction":
            return narration.hear_reaction(story)
        case "phrase" if args.flag("typed"):
            return narration.type_phrase(story, _phrase(args, story.now), args.maybe("teller", int))
        case "phrase":
            voice, ruled_out = args.maybe("voice", int), args.many("ruled_out", int)
            return narration.hear_phrase(story, _phrase(args, story.now), voice, ruled_out)
        case "backdate":
            return lines.backdate(story, _said(args, story.now))
        case "strike":
            return lines.strike(story, None, args.one("phrase", str))
        case "move_line":
            return lines.give_to(story, args.one("phrase", str), args.one("player", int))
        case "mentions":
            return narration.hear_mentions(story, args.one("phrase", str), args.many("cards", str))
        case "dictation":
            return printed_cards.dictate(story, args.one("player", int), on=args.one("on", bool))
        case "hold":
            return clocks.hold(story, _request(args), _said(args, story.now))
        case "claim_applause":
            return applause.claim(story, None)
        case "finish_version":
            return contests.finish_version(story, None)
        case "skip":
            return telling.skip(story)
        case "close":
            return ending.close(story)
    raise IllegalMove("unknown_move")


def _said(args: Args, now: float) -> float:
    return min(args.seconds("said", now), now)


def _request(args: Args) -> Request:
    kind = args.maybe("kind", str) or "interrupt"
    if kind not in clocks.HOLD_SECONDS:
        raise IllegalMove("bad_argument", name="kind")
    return Request(kind, args.maybe("player", int))


def _phrase(args: Args, now: float) -> Phrase:
    end = min(args.seconds("end", now), now)
    mentions = args.many("mentions", str)
    return Phrase(
        args.one("phrase", str),
        args.one("text", str),
        start=min(args.seconds("start", end), end),
        end=end,
        mentions=mentions,
        matched=bool(mentions) or not args.flag("typed"),
        sure=not args.flag("doubtful"),
    )
