"""Taking a move back: the game is rewound, and the moves made since are made again."""

from dataclasses import replace
from typing import Any

from games.game import Action, IllegalMove, Offer
from igroskaz.refusal import Refusal
from igroskaz.rooms.record import Move, Record
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.transaction import Step, Transaction, chance


def undo_offers(record: Record, log: Log) -> list[Offer]:
    move = record.last_move
    if move is None or move.event > log.length:
        return []
    try:
        _rewound(record, log, move, record.now)
    except IllegalMove:
        return []
    return [Offer("undo", {"move": move.type, "player": move.seat}, str(move.event))]


def undo(transaction: Transaction, log: Log, move: Move) -> None:
    """If it is refused, the transaction is as it was."""
    attempt = replace(transaction, steps=list(transaction.steps), news=list(transaction.news))
    later = [step.action for step in log.steps_after(move.event) if step.is_move]
    try:
        play = _rewound(transaction.record, log, move, transaction.at)
        attempt.change(play=play)
        attempt.steps.append(
            Step(Action("undo", args={"event": move.event}, at=transaction.at), False)
        )
        attempt.news.extend(transaction.record.rules.news(play))
        for action in later:
            attempt.move(action.seat, action.type, action.args, spoken=False)
    except (IllegalMove, Refusal):
        raise Refusal("cannot_undo") from None
    transaction.record, transaction.steps, transaction.news = (
        attempt.record,
        attempt.steps,
        attempt.news,
    )
    transaction.change(last_move=None, last_spoken=None)


def _rewound(record: Record, log: Log, move: Move, at: float) -> Any:
    earlier = log.record(move.event - 1).play
    return record.rules.rewind(earlier, record.play, Action("undo", at=at, chance=chance()))
