"""Tokens: a person's number, signed with the room's secret."""

import hmac
from http import HTTPStatus

from igroskaz.refusal import Refusal
from igroskaz.rooms.record import TABLE, Record

SIGNATURE_DIGITS = 32


def token(record: Record, number: int) -> str:
    signature = hmac.new(record.secret.encode(), str(number).encode(), "sha256").hexdigest()
    return f"{number}.{signature[:SIGNATURE_DIGITS]}"


def bearer(record: Record, given: str) -> int:
    """The number of the person whose token this is."""
    prefix = given.partition(".")[0]
    for number in (TABLE, *(person.number for person in record.people)):
        if prefix == str(number) and same_secret(given, token(record, number)):
            return number
    raise Refusal("bad_token", HTTPStatus.UNAUTHORIZED)


def same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
