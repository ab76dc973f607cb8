"""A room whose link is sent to friends far away: who is let in, and the family filter."""

import secrets
from collections.abc import Iterator
from dataclasses import replace

from games.game import Json, Offer
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Transaction

INVITATION_BYTES = 12


def table_offers(record: Record) -> Iterator[Offer]:
    yield Offer("far_off" if record.far else "far_on")
    if record.far:
        yield Offer("renew_invitation")
    yield Offer("filter_off" if record.family_filter else "filter_on")


def invite(transaction: Transaction, args: Json) -> None:
    """From now on the code alone lets nobody in, and neither does an earlier invitation."""
    transaction.change(invitation=secrets.token_urlsafe(INVITATION_BYTES))


def stop_inviting(transaction: Transaction, args: Json) -> None:
    transaction.change(invitation=None)


def filter_on(transaction: Transaction, args: Json) -> None:
    transaction.change(filter_choice=True)


def filter_off(transaction: Transaction, args: Json) -> None:
    transaction.change(filter_choice=False)


def toggle_far(transaction: Transaction, args: Json) -> None:
    seat = args["player"]
    player = transaction.record.players[seat]
    transaction.record = transaction.record.with_player(seat, replace(player, far=not player.far))
