"""Offers as they travel to a screen and back.

A ticket's id has two parts. The first names the offer and its moment, so the ticket is valid
exactly as long as the offer stands. The second counts the person's taps, so the same ticket posted
twice is one tap, while the same offer taken from a fresh view is another.
"""

import json
from collections.abc import Sequence
from hashlib import blake2b

from games.game import Json, Offer
from igroskaz.refusal import malformed
from igroskaz.rooms.record import Record
from igroskaz.text import clean_text


def tickets(record: Record, number: int, offers: Sequence[Offer]) -> list[Json]:
    whose, taps = _whose(record, number), record.taps.get(number, 0)
    return [
        {**offer.args, **offer.blanks, "type": offer.type, "id": f"{_name(whose, offer)}.{taps}"}
        for offer in offers
    ]


def receipt(number: int, posted: Json) -> str:
    """Identifies a tap. The same ticket with different text in its blanks is a different tap."""
    for field in ("id", "type"):
        if not isinstance(posted.get(field), str):
            raise malformed("bad_field", field=field)
    return _digest(json.dumps([number, posted], sort_keys=True))


def redeem(record: Record, number: int, posted: Json, offers: Sequence[Offer]) -> Offer | None:
    """The offer that a posted ticket stands for, unless its moment has passed."""
    name, whose = posted["id"].partition(".")[0], _whose(record, number)
    return next((offer for offer in offers if _name(whose, offer) == name), None)


def filled_in(offer: Offer, posted: Json) -> Json:
    """The offer's arguments, with what the player put into its blanks."""
    for field, value in {**offer.args, "type": offer.type}.items():
        if field in posted and json.dumps(posted[field]) != json.dumps(value):
            raise malformed("altered_action", field=field)
    args = dict(offer.args)
    for field, blank in offer.blanks.items():
        value = posted.get(field, blank)
        if blank is not None and _kind(value) is not _kind(blank):
            raise malformed("bad_field", field=field)
        args[field] = clean_text(value, field) if isinstance(value, str) else value
    return args


def _kind(value: object) -> type:
    # JSON has one kind of number, and no tuples.
    return {int: float, tuple: list}.get(type(value), type(value))


def _whose(record: Record, number: int) -> str:
    game = 0 if record.is_claiming(number) else record.games_begun  # A claimant may not know it.
    return f"{record.code} {game} {number}"


def _name(whose: str, offer: Offer) -> str:
    return _digest(f"{whose} {offer.type} {offer.moment} {offer.args}")


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=10).hexdigest()
