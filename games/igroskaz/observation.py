"""Builds the view of one seat. No other module decides which secrets a player sees."""

from games.game import Seat
from games.igroskaz import view as shown
from games.igroskaz.cards import Ending
from games.igroskaz.chronicle import face
from games.igroskaz.rules import applause, lines, narration, pace, voting
from games.igroskaz.rules.ending import BONUS
from games.igroskaz.story import Clock, Contest, Finale, Laid, Question, Story, Window


def view(story: Story, seat: Seat | None) -> shown.View:
    me = story.players[seat] if seat is not None and seat in story.order else None
    gifts = {laid.card.id: applause.gift_of(laid, seat) for laid in story.table if seat is not None}
    running = story.contest is None  # A contest stops the windows and flags, and hides them.
    return {
        "storyteller": story.storyteller,
        "speaker": narration.speaker(story),
        "tellers": lines.recent_tellers(story),
        "turn": story.turns,
        "reason": story.turn.reason,
        "order": list(story.order),
        "players": [_player(story, other) for other in range(len(story.players))],
        "deck": len(story.deck),
        "laid": [_laid(laid) for laid in story.table],
        "hand": [face(card) for card in me.hand] if me else [],
        "ending": _ending(me.ending) if me else None,
        "gifts": {card: gift.amount for card, gift in gifts.items() if gift},
        "hearing": story.hearing,
        "pace": _pace(story),
        "flags": [
            {"flag": flag.foul, "card": flag.card, "until": flag.until}
            for flag in story.turn.flags
            if running
        ],
        "dispute": _dispute(story) if running else None,
        "challenge": _window(story.challenge) if story.challenge and running else None,
        "contest": _contest(story, story.contest, seat) if story.contest else None,
        "finale": _finale(story, story.finale) if story.finale else None,
        "ovation": _window(story.ovation) if story.ovation else None,
        "hold": _clock(story.hold) if story.hold else None,
        "request": _request(story),
        "bonus": BONUS,
        "printed": story.rules.printed,
        "dictations": [
            {"seat": each.seat, "since": each.since, "until": each.until}
            for each in story.dictations
        ],
        "over": story.outcome is not None,
    }


def _player(story: Story, seat: Seat) -> shown.PlayerView:
    player = story.players[seat]
    return {
        "seat": seat,
        "cards": len(player.hand) + player.owed,
        "owed": player.owed,
        "applause": story.outcome.scores[seat] if story.outcome else story.applause(seat),
        "away": player.away,
        "left": seat not in story.order,
        "hand": [face(card) for card in player.hand] if story.rules.open_hands else None,
    }


def _laid(laid: Laid) -> shown.LaidView:
    return {
        **face(laid.card),
        "key": laid.key,
        "seat": laid.seat,
        "how": laid.how,
        "applause": laid.applause,
    }


def _pace(story: Story) -> shown.PaceView:
    turn = story.turn
    return {
        "mode": story.rules.pace,
        "cardless": pace.cardless(turn),
        "limit": pace.CARDLESS_LIMIT,
        "phrases": [
            {
                "id": phrase.id,
                "text": phrase.text,
                "cards": [play.card for play in turn.plays if play.phrase == phrase.id],
            }
            for phrase in turn.phrases
        ],
        "pause": _clock(turn.pause) if turn.pause and not (story.contest or story.finale) else None,
    }


def _request(story: Story) -> shown.RequestView | None:
    request = story.request
    return {"kind": request.kind, "seat": request.seat} if request and story.hold else None


def _dispute(story: Story) -> shown.DisputeView | None:
    if story.dispute is None or story.previous is None:
        return None
    return {**_window(story.dispute), "former": story.previous.seat}


def _contest(story: Story, contest: Contest, seat: Seat | None) -> shown.ContestView:
    voters = voting.voters(story, contest)

    def asked(question: Question) -> shown.QuestionView:
        mine = None if seat is None else question.choice(seat)
        return {
            "card": face(question.card) if question.card else None,
            "voted": [voter for voter in voters if question.choice(voter) is not None],
            "mine": None if mine is None else voting.choices(story, contest)[mine],
        }

    return {
        "kind": contest.kind,
        "stage": contest.stage,
        "by": contest.by,
        "against": story.storyteller,
        "flag": contest.foul,
        "card": face(contest.card) if contest.card else None,
        "ending": contest.ending,
        "questions": [asked(question) for question in contest.questions],
        "voters": list(voters),
        "clock": _clock(contest.clock),
    }


def _finale(story: Story, finale: Finale) -> shown.FinaleView:
    stopped = story.contest or story.outcome
    return {
        "seat": story.storyteller,
        "waiting": finale.clock is None,
        "ending": _ending(story.players[story.storyteller].ending) if finale.clock else None,
        "accepted": list(finale.accepted),
        "clock": _clock(finale.clock) if finale.clock and not stopped else None,
    }


def _window(window: Window) -> shown.ChallengeView:
    return {"seat": window.seat, "card": face(window.card), "clock": _clock(window.clock)}


def _ending(ending: Ending | None) -> shown.EndingView | None:
    return {"id": ending.id, "text": ending.text} if ending else None


def _clock(clock: Clock) -> shown.ClockView:
    return {"until": clock.until, "seconds": clock.seconds}
