"""Tokens: a person's number and salt, signed with the room's secret."""

import hmac
from http import HTTPStatus

from igroskaz.refusal import Refusal
from igroskaz.rooms.record import TABLE, Record

SIGNATURE_DIGITS = 32
ORIGIN_DIGITS = 8


def token(record: Record, number: int) -> str:
    person = record.person(number)
    salt = f" {person.salt}" if person and person.salt else ""
    return f"{number}.{_signature(record, f'{number}{salt}')}"


def origin(record: Record, address: str) -> str:
    """Tells addresses apart without storing them."""
    return _signature(record, f"address {address}")[:ORIGIN_DIGITS]


def bearer(record: Record, given: str) -> int:
    """The number of the person whose token this is."""
    prefix = given.partition(".")[0]
    for number in (TABLE, *(person.number for person in record.people)):
        if prefix == str(number) and same_secret(given, token(record, number)):
            return number
    raise Refusal("bad_token", HTTPStatus.UNAUTHORIZED)


def same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _signature(record: Record, text: str) -> str:
    return hmac.new(record.secret.encode(), text.encode(), "sha256").hexdigest()[:SIGNATURE_DIGITS]
