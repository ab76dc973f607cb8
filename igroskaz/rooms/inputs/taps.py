"""What each person is offered, and what happens when they tap an offer."""

from games.game import Json, Offer
from igroskaz.refusal import Refusal
from igroskaz.rooms.inputs import tickets
from igroskaz.rooms.lobby import choices, seating
from igroskaz.rooms.lobby.offers import CHANGES, room_offers
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.transaction import Transaction
from igroskaz.rooms.undo import undo, undo_offers

RACE_SECONDS = 5.0  # A tap refused this soon after another player's like move lost a race to it.


def offers(room: RoomState, number: int) -> list[Offer]:
    record, seat = room.record, room.record.seat(number)
    found: list[Offer] = []
    if number == TABLE or seat is not None:
        found += room.views.offers(seat)
        found += room.referee.offers(seat) if room.referee else ()
    if number == TABLE:
        found += undo_offers(record, room.log)
    return found + room_offers(record, number)


def post(room: RoomState, number: int, posted: Json) -> None:
    """Carry out a ticket from this person's view. One that was posted before does nothing."""
    receipt = tickets.receipt(number, posted)
    if room.log.has(receipt):
        return
    room.tick()
    offer = tickets.redeem(room.record, number, posted, offers(room, number))
    if offer is None:
        raise _too_late(room, number, posted["type"])
    args = tickets.filled_in(offer, posted)
    with room.event() as transaction:
        taps = transaction.record.taps
        transaction.receipt = receipt
        transaction.change(taps={**taps, number: taps.get(number, 0) + 1})
        if number == TABLE:
            transaction.change(moved_to=None)  # The table is here after all.
        _dispatch(room, transaction, number, offer.type, args)


def _dispatch(
    room: RoomState, transaction: Transaction, number: int, type: str, args: Json
) -> None:
    seat = transaction.record.seat(number)
    if type in CHANGES:
        _change_room(room, transaction, type, args)
    elif type == "microphone":
        room.surroundings.choose_microphone(room, args["source"])
    elif type == "undo" and transaction.record.last_move:
        undo(transaction, room.log, transaction.record.last_move.event)
    elif referee := room.referee:
        referee.take(seat, type, args)
    else:
        transaction.move(seat, type, args, spoken=False)


def _change_room(room: RoomState, transaction: Transaction, type: str, args: Json) -> None:
    before = transaction.record
    CHANGES[type](transaction, args)
    game = transaction.record.game
    if type == "configure" and game != before.game and not choices.kept_for(before, game):
        transaction.change(deck=room.surroundings.default_deck(game))
    elif type == "to_table":
        room.notify("hand_on_table", name=before.players[args["player"]].name)
    if transaction.record.play is None:
        # A seat may have come free, or a game for more players may have been chosen.
        transaction.record = seating.reseat(transaction.record)


def _too_late(room: RoomState, number: int, type: str) -> Refusal:
    record, move = room.record, room.record.last_move
    if (
        move is not None
        and {type, move.type} <= record.plugin.referee.races
        and move.seat is not None
        and move.seat != record.seat(number)
        and room.clock.now() - move.at < RACE_SECONDS
    ):
        return Refusal("someone_was_first", name=record.players[move.seat].name)
    return Refusal("on_a_break" if record.paused else "moment_passed")
