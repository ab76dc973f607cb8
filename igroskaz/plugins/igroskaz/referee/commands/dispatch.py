"""Decides by the moment what a command does: who said it, and what they may do now.

Each function says whether the words were a command. If not, they stay in the tale.
"""

from collections.abc import Callable
from dataclasses import replace

from games.game import Offer, Seat
from igroskaz.plugins.igroskaz.referee.commands import applause, cards, contests
from igroskaz.plugins.igroskaz.referee.commands.request import Request
from igroskaz.plugins.igroskaz.referee.moves import FLOOR_MOVES
from igroskaz.plugins.igroskaz.referee.questions import Question
from igroskaz.refusal import Refusal
from voice.reading import Command

TAP_AHEAD_SECONDS = 2.5  # A player may tap this long before saying the same aloud.
AGREE_SECONDS = 15.0  # "Me too" repeats a gift or a vote of at most this age.
TAKEOVERS = ("interrupt", "challenge")
PROTESTS = ("dispute", "object", "call")
# By command: the moves after which it has nothing left to do.
DONE_BY = {
    "interrupt": TAKEOVERS,
    "challenge": TAKEOVERS,
    "object": PROTESTS,
    "pass": ("pass", "finish_version"),
    "ending": ("finish_version",),
    "call_vote": ("finish_version", "ask_vote"),
}
# By command: the moves that it can become. A command that is not here needs none.
BECOMES = {
    **{name: (name,) for name in (*TAKEOVERS, "lay", "applaud", "claim_applause", "strike")},
    "object": PROTESTS,
    "pass": ("pass", "finish_version"),
    "ending": ("ending", "finish_version"),
    "call_vote": ("finish_version", "ask_vote"),
    "vote": ("vote", "accept_ending", "accept"),
}
OF_LISTENERS = frozenset({*TAKEOVERS, "object", "applaud", "vote", "agree", "undo"})


def obey(request: Request) -> bool:
    name, speaker = request.command.command, request.said.speaker
    if speaker.by_open_phone and name in OF_LISTENERS:
        request = replace(request, said=replace(request.said, speaker=replace(speaker, seat=None)))
    if _is_done(request):
        return True
    if request.command.doubtful and not _is_awaited(request):
        _ask_if_meant(request)
        return False
    try:
        applies = name in COMMANDS and COMMANDS[name](request)
    except Refusal:
        applies = False
    from_teller = speaker.seat is not None and speaker.seat == request.view()["speaker"]
    if not applies and not from_teller and name not in ("vote", "agree", "resume"):
        request.room.notify("not_now")
    return applies


def _is_done(request: Request) -> bool:
    """Whether a tap, or another player, was quicker than the recogniser."""
    name, said = request.command.command, request.said
    made = request.moves.latest(DONE_BY.get(name, ()), said.start - TAP_AHEAD_SECONDS)
    if made is None or said.typed:
        return False
    if request.player is None or made.seat in (request.player, None):
        if made.said is None and request.moves.latest(FLOOR_MOVES, made.at) == made:
            request.moves.backdate(said)
        return True
    if name in TAKEOVERS and made.seat is not None:
        request.room.notify("was_first", name=request.room.name_of(made.seat))
    return name in TAKEOVERS


def _is_awaited(request: Request) -> bool:
    """While the table is applauding, a listener's doubtful praise is applause."""
    listens = request.is_own and request.player != request.view()["speaker"]
    return request.command.command == "applaud" and listens and bool(request.view()["ovation"])


def _ask_if_meant(request: Request) -> None:
    """A doubtful reading asks one player: its speaker, or else the teller if it may be theirs."""
    name, seat = request.command.command, request.player
    if seat is None and (teller := request.view()["speaker"]) in request.seats:
        seat = teller
    if seat is not None and _can(request, seat):
        offer = Offer("confirm", {"command": name}, request.said.id)
        until = request.questions.deadline()
        request.questions.ask(Question(seat, request.said, until, offer, command=request.command))


def _can(request: Request, seat: Seat) -> bool:
    name = request.command.command
    if name == "undo":
        return request.moves.undoable(seat) is not None
    moves = BECOMES.get(name, ())
    return name == "pause" or any(request.room.offered(seat, move) for move in moves)


def _pass(request: Request) -> bool:
    storyteller = request.view()["storyteller"]
    offer = request.room.offered(storyteller, "pass")
    if offer is None or storyteller not in request.seats:
        return _ends_version(request)
    if request.is_own:
        request.play(storyteller, offer)
    else:
        request.confirm(storyteller, offer)
        request.room.notify("confirm_heard")
    return True


def _ends_version(request: Request) -> bool:
    contest = request.view()["contest"]
    if contest is None or contest["stage"] != "version" or contest["by"] not in request.seats:
        return False
    return contests.call_vote(request)


def _agree(request: Request) -> bool:
    """Repeat the latest spoken gift or vote, for "Me too"."""
    since = request.said.start - AGREE_SECONDS
    made = request.moves.latest(("applaud", "vote", "accept_ending", *PROTESTS), since)
    if made is None or made.said is None or made.seat == request.player:
        return False  # A tapped gift or vote is secret, and nobody can know it to agree with it.
    player = request.command.player
    if made.type == "applaud":
        gift = Command("applaud", player, amount=made.args["amount"])
        return applause.applaud(replace(request, command=gift))
    choice = made.args.get("choice", "no" if made.type in PROTESTS else "yes")
    choice = choice if isinstance(choice, str) else request.room.name_of(choice)
    return contests.vote(replace(request, command=Command("vote", player, choice=choice)))


def _strike(request: Request) -> bool:
    """Strike the latest line, unless that is surely another player's."""
    lines = (entry for entry in reversed(request.room.chronicle()) if entry["type"] == "phrase")
    line, speaker = next(lines, None), request.player
    if line is None:
        return False
    offer = request.room.offered(None, "strike", phrase=line["id"])
    if offer and (speaker in (None, line["seat"]) or line.get("voice") is None):
        own = speaker if request.room.offered(speaker, "strike", phrase=line["id"]) else None
        request.play(own, offer)
    return True


def _undo(request: Request) -> bool:
    made = request.moves.undoable(request.player)
    if made is None or (made.seat is not None and made.seat not in request.seats):
        return False
    request.moves.undo(made)
    request.room.notify("undone")
    return True


def _pause(request: Request) -> bool:
    request.room.take_break()
    return True


COMMANDS: dict[str, Callable[[Request], bool]] = {
    "interrupt": cards.interrupt,
    "challenge": cards.challenge,
    "lay": cards.lay,
    "ending": lambda request: _ends_version(request) or cards.ending(request),
    "pass": _pass,
    "applaud": applause.applaud,
    "claim_applause": applause.claim,
    "object": contests.object_to,
    "call_vote": contests.call_vote,
    "vote": contests.vote,
    "agree": _agree,
    "strike": _strike,
    "undo": _undo,
    "pause": _pause,
}
