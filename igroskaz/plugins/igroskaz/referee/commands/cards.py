"""Commands that turn a secret card over: lay, interrupt, challenge, and the ending.

A card is played at once only for a player who surely asked for it, or on a live prompt. Otherwise
its holder confirms in private, and the table sees the same whether anyone holds it or not.
"""

from games.game import Offer, Seat
from games.igroskaz.view import CardView, HoldKind
from igroskaz.plugins.igroskaz.referee.commands.request import Request


def interrupt(request: Request) -> bool:
    return _take_over(request, "interrupt")


def challenge(request: Request) -> bool:
    return _take_over(request, "challenge")


def lay(request: Request) -> bool:
    view, title = request.view(), request.command.card
    storyteller = view["storyteller"]
    if view["contest"]:
        return False
    if any(card["title"] == title for card in view["laid"]):
        return True  # Saying its title, or a tap, has laid it already.
    if request.is_own and request.player != storyteller:
        return title is not None and interrupt(request)
    nudges = [prompt.card for prompt in request.hints.nudges(storyteller)]
    if title is None and request.is_own and len(nudges) == 1:
        title = nudges[0]
    for seat in request.seats:
        move = "lay" if seat == storyteller else "interrupt"
        for card, offer in _playable(request, seat, move):
            if card["title"] == title and move == "lay":
                request.play(seat, offer)
                return True
            if card["title"] == title:
                request.confirm(seat, offer, card)
    request.room.notify("lay_heard")
    return True


def ending(request: Request) -> bool:
    view = request.view()
    storyteller = view["storyteller"]
    if storyteller not in request.seats:
        return False
    offer = request.room.offered(storyteller, "ending")
    if offer is None:
        return view["finale"] is not None
    if request.ending.is_complete and (request.is_own or request.ending.by_known_voice):
        request.play(storyteller, offer)
    else:
        request.confirm(storyteller, offer)
        request.room.notify("confirm_heard")
    return True


def _take_over(request: Request, move: HoldKind) -> bool:
    seats = [seat for seat in request.seats if seat != request.view()["storyteller"]]
    if not seats or not request.hold(move):
        return False
    for seat in seats:
        if offer := _certain(request, seat, move):
            request.play(seat, offer)
            return True
    for seat in seats:
        _ask(request, seat, move)
    if request.player is None:
        request.room.notify(f"{move}_heard")
    return True


def _certain(request: Request, seat: Seat, move: str) -> Offer | None:
    """The one card that the words can mean, if it may be played with no question."""
    title = request.command.card
    cards = [each for each in _playable(request, seat, move) if title in (None, each[0]["title"])]
    if not request.is_own or (title is None and move == "interrupt"):
        prompted = _prompted(request, seat, move)
        cards = [each for each in cards if each[0]["title"] in prompted]
    return cards[0][1] if len(cards) == 1 and (title or request.is_own) else None


def _ask(request: Request, seat: Seat, move: str) -> None:
    title, prompted = request.command.card, _prompted(request, seat, move)
    named = False
    for card, offer in _playable(request, seat, move):
        unprompted_challenge = move == "challenge" and card["title"] not in prompted
        if card["title"] == title or (title is None and unprompted_challenge):
            request.confirm(seat, offer, card)
            named = True
    request.expect(seat, Offer(move), "which_card" if request.is_own and not named else None)


def _playable(request: Request, seat: Seat, move: str) -> list[tuple[CardView, Offer]]:
    hand = request.view(seat)["hand"]
    return [(card, o) for card in hand if (o := request.room.offered(seat, move, card=card["id"]))]


def _prompted(request: Request, seat: Seat, move: str) -> set[str | None]:
    return {prompt.card for prompt in request.hints.prompts(seat) if prompt.kind == move}
