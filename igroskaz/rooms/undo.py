"""Taking a move back: the game is rewound, and the moves made since are made again."""

from dataclasses import replace
from typing import Any

from games.game import Action, IllegalMove, Json, Offer
from igroskaz.refusal import Refusal
from igroskaz.rooms.record import Record
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.transaction import Step, Transaction, chance


def undo_offers(record: Record, log: Log) -> list[Offer]:
    move = record.last_move
    if move is None or move.event > log.length:
        return []
    try:
        _rewound(record, log, move.event, record.now, {})
    except IllegalMove:
        return []
    return [Offer("undo", {"move": move.type, "player": move.seat}, str(move.event))]


def undo(transaction: Transaction, log: Log, event: int, **args: object) -> None:
    """Take back the moves of an event. If that is refused, the transaction is as it was."""
    since = log.steps_after(event)
    same_game = log.record(event - 1).games_begun == transaction.record.games_begun
    if not same_game or any(step.action.type == "undo" for step in since):
        raise Refusal("cannot_undo")
    attempt = replace(transaction, steps=list(transaction.steps), news=list(transaction.news))
    later = [step.action for step in since if step.is_move]
    try:
        play = _rewound(transaction.record, log, event, transaction.at, args)
        attempt.change(play=play)
        attempt.steps.append(Step(Action("undo", args={"event": event}, at=transaction.at), False))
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


def _rewound(record: Record, log: Log, event: int, at: float, args: Json) -> Any:
    action = Action("undo", args=args, at=at, chance=chance())
    return record.rules.rewind(log.record(event - 1).play, record.play, action)
