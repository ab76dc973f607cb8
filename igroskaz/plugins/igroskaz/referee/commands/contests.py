"""Commands that start a contest or decide one: object, call a vote, and vote."""

from dataclasses import replace

from games.game import Offer, Seat
from games.igroskaz.view import ContestView
from igroskaz.plugins.igroskaz.referee.commands.request import Request
from voice.reading import Command

LATE_VOTE_SECONDS = 6.0  # A vote closes once it is decided, and the last voters still speak.
DECIDING_MOVES = ("vote", "accept", "concede")


def object_to(request: Request) -> bool:
    if contest := request.view()["contest"]:
        against = Command("vote", request.command.player, choice="no")
        return contest["stage"] == "vote" and vote(replace(request, command=against))
    able = {seat: offer for seat in request.seats if (offer := _protest(request, seat))}
    if len(able) == 1:
        request.play(*able.popitem())
    elif able and request.hold("object"):
        for seat, offer in able.items():
            request.expect(seat, offer, "confirm", public=True)
        request.room.notify("object_heard")
    else:
        return False
    return True


def call_vote(request: Request) -> bool:
    """It ends a challenger's version, or is the storyteller's answer to a called foul."""
    contest = request.view()["contest"]
    if contest is None:
        return False
    if contest["stage"] == "version":
        seat = contest["by"] if request.player == contest["by"] else None
        request.play(seat, Offer("finish_version"))
    elif contest["stage"] == "answer" and contest["against"] in request.seats:
        request.play(contest["against"], Offer("ask_vote"))
    return True


def vote(request: Request) -> bool:
    view, voter = request.view(), request.player
    contest, finale = view["contest"], view["finale"]
    if not contest and not (finale and finale["ending"]):
        since = request.said.start - LATE_VOTE_SECONDS
        return request.moves.latest(DECIDING_MOVES, since) is not None
    command = request.command
    if (
        contest
        and contest["kind"] == "challenge"
        and command.choice == "yes"
        and not command.player
    ):
        # "I vote for Lena" with a misheard name reads as a yes, which names no version.
        if contest["stage"] == "vote":
            request.room.notify("vote_needs_a_version")
        return contest["stage"] == "vote"
    if contest and contest["stage"] == "version":
        # A listener who has heard enough to choose opens the vote.
        if voter is None or voter not in contest["voters"] or _choice(request, contest) is None:
            return False
        request.play(None, Offer("finish_version"))
    if voter is not None:
        if offer := _ballot(request, voter):
            request.play(voter, offer)
        return offer is not None or voter != view["speaker"]
    for seat in request.seats:
        if offer := _ballot(request, seat):
            request.expect(seat, offer, None, public=True)
    request.room.notify("vote_needs_a_name")
    return True


def _protest(request: Request, seat: Seat) -> Offer | None:
    """What "I object" means at this moment."""
    room, view = request.room, request.view(seat)
    flags = view["flags"]
    call = room.offered(seat, "call", flag=flags[-1]["flag"]) if flags else None
    urgent = room.offered(seat, "dispute") or call
    twist = room.offered(seat, "object", cards=[])
    named = [card for card in view["laid"] if card["title"] == request.command.card]
    if view["finale"]:
        return urgent or twist
    cards = [card["id"] for card in named or view["laid"][-1:]]
    about_card = room.offered(seat, "object", cards=cards)
    phrases = view["pace"]["phrases"]
    # Once the tale has moved past the latest card, it is the twist that they mean.
    if not named and phrases and not phrases[-1]["cards"]:
        return urgent or twist or about_card
    return urgent or about_card or twist


def _ballot(request: Request, voter: Seat) -> Offer | None:
    """The move that these words are, from this player."""
    room, contest, said = request.room, request.view()["contest"], request.command.choice
    if contest is None:
        if said == "no":
            return room.offered(voter, "object", cards=[])
        return room.offered(voter, "accept_ending") if said == "yes" else None
    if contest["stage"] == "answer":
        return room.offered(voter, "accept" if said == "yes" else "ask_vote")
    choice = _choice(request, contest)
    offer = room.offered(voter, "vote", choice=choice)
    if offer is None:
        return None
    # With no card named, one word answers every open question.
    about = [question["card"] for question in contest["questions"] if question["card"]]
    card = next(({"card": c["id"]} for c in about if c["title"] == request.command.card), {})
    return replace(offer, args={"choice": choice, **card})


def _choice(request: Request, contest: ContestView) -> str | Seat | None:
    """A name and a yes or no each stand for a side. The result is what the game calls that side."""
    said = request.command.choice
    sides = {"yes": contest["against"], "no": contest["by"]}
    seat = sides[said] if said in sides else request.room.seat_of(said)
    side = next((side for side in sides if sides[side] == seat), None)
    return seat if side and contest["kind"] == "challenge" else side
