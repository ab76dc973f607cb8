"""Someone on a new device asks for their old place, or to be let in, and the table decides.

Until it agrees they see nothing. Claims have places of their own, so they keep no guest out.
"""

from collections import Counter
from dataclasses import replace

from games.game import Json
from igroskaz import limits
from igroskaz.refusal import Refusal
from igroskaz.rooms.record import NOBODY, Person
from igroskaz.rooms.transaction import Transaction


def add(transaction: Transaction, person: Person, claimed: Person | None, origin: str) -> Person:
    """A claim is never refused. If there are too many, the origin with most loses its oldest."""
    person = replace(person, claims=claimed.number if claimed else NOBODY, origin=origin)
    transaction.change(guests=(*transaction.record.guests, person))
    claims = [guest for guest in transaction.record.guests if guest.claims is not None]
    if len(claims) > limits.CLAIMS:
        counts = Counter(claim.origin for claim in claims)
        oldest = max(claims, key=lambda claim: counts[claim.origin])
        transaction.record = transaction.record.without(oldest.number)
    return person


def grant(transaction: Transaction, args: Json) -> Person:
    """The claimant takes the person's place, and the old device's token stops working."""
    guest = transaction.record.person(args["guest"])
    assert guest and guest.claims is not None
    record = transaction.record.without(guest.number)
    former = record.person(guest.claims)
    if former is None:
        raise Refusal("moment_passed")
    returned = replace(former, number=guest.number, salt=guest.salt, bot=False)
    returned = replace(returned, local=guest.local, far=guest.far, lent=False)
    transaction.record = replace(
        record,
        players=tuple(returned if each is former else each for each in record.players),
        guests=tuple(
            returned if each is former else each
            for each in record.guests
            if each.claims != former.number
        ),
        first=guest.number if record.first == former.number else record.first,
    )
    return returned
