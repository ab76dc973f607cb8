"""Recording the tellers' voices for the book: only when asked, and only what stays in the tale."""

from collections.abc import Iterator

from games.game import Json, Offer
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Transaction


def is_on(record: Record) -> bool:
    return record.recording and record.plugin.tale_reader is not None


def is_running(record: Record) -> bool:
    """The lobby's talk and the talk after the ending are never recorded."""
    return is_on(record) and record.phase == "playing"


def offers(record: Record) -> Iterator[Offer]:
    if record.plugin.tale_reader:
        yield Offer("stop_recording" if record.recording else "start_recording")


def start(transaction: Transaction, args: Json) -> None:
    transaction.change(recording=True)


def stop(transaction: Transaction, args: Json) -> None:
    transaction.change(recording=False)
