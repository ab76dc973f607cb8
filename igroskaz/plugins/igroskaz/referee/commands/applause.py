"""Commands that ask for applause and give it."""

from games.game import Seat
from games.igroskaz.view import LaidView
from igroskaz.plugins.igroskaz.referee.commands.request import Request
from igroskaz.plugins.igroskaz.referee.questions import CARD_MOVES


def claim(request: Request) -> bool:
    if request.view()["laid"]:
        return request.room.report("claim_applause")
    request.room.notify("applause_needs_a_card")
    return True


def applaud(request: Request) -> bool:
    command, giver, view = request.command, request.player, request.view()
    amount = 1 if command.amount is None else command.amount
    if giver is None:
        for seat in () if command.cheer else request.seats:
            card = _card_for(request, seat)
            offer = card and request.room.offered(seat, "applaud", card=card["id"], amount=amount)
            if offer:
                request.expect(seat, offer, None, public=True)
        return claim(request)
    card = _card_for(request, giver)
    if giver == view["speaker"] and command.player is None:
        laid_the_last = not view["laid"] or view["laid"][-1]["seat"] == giver
        if card is None or (command.cheer and laid_the_last):
            return False  # It is a character who cheers.
    if card is None:
        request.room.notify("applause_needs_a_card")
        return True
    given = request.view(giver)["gifts"].get(card["id"], 0)
    offer = request.room.offered(giver, "applaud", card=card["id"], amount=amount)
    if offer and amount != given and not (command.cheer and amount < given):
        request.play(giver, offer)
    request.room.notify("applause_heard", name=request.room.name_of(giver), amount=amount)
    return True


def _card_for(request: Request, giver: Seat) -> LaidView | None:
    """The card that awaits applause, or the latest of another player when the words were said."""
    view = request.view()
    cards = [card for card in view["laid"] if card["seat"] != giver]
    if (ovation := view["ovation"]) and ovation["seat"] != giver:
        return next(card for card in cards if card["id"] == ovation["card"]["id"])
    if later := request.moves.latest(CARD_MOVES, request.said.end):
        cards = [card for card in cards if card["id"] != later.args["card"]] or cards
    return cards[-1] if cards else None
