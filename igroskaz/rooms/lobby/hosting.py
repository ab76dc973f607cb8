"""What the host does with a room: start a game, take a break, play again."""

import secrets
from typing import Any

from games.game import IllegalMove, Json, Seat, Setup
from igroskaz.refusal import Refusal
from igroskaz.rooms.lobby.choices import choose_first
from igroskaz.rooms.lobby.seating import reseat
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Transaction, chance, refused


def deck(record: Record) -> Any:
    if record.deck is None:
        return record.rules.deck(record.lang)
    source = record.plugin.decks
    return source.whole(record.deck, record.lang) if source else record.deck


def begin(transaction: Transaction, args: Json) -> None:
    """The table's start. A first player that it names is kept for a rematch."""
    if args["first"] is not None:
        choose_first(transaction, {"player": args["first"]})
    start(transaction, {"first": _who_begins(transaction.record)})


def _who_begins(record: Record) -> Seat | None:
    """None lets the game draw lots among everyone."""
    if record.first is not None and (seat := record.seat(record.first)) is not None:
        return seat
    present = [seat for seat, p in enumerate(record.players) if p.stand_in or not p.away]
    return secrets.choice(present) if 0 < len(present) < len(record.players) else None


def start(transaction: Transaction, args: Json) -> None:
    record, first = transaction.record, args["first"]
    if record.on_paper and any(player.bot for player in record.players):
        raise Refusal("bots_hold_no_paper")
    rules = record.rules
    options = {s.name: record.options.get(s.name, s.default) for s in rules.settings}
    setup = Setup(len(record.players), chance(), record.mode, options, first)
    try:
        play = rules.start(setup, deck(record))
    except IllegalMove as illegal:
        raise refused(illegal) from None
    transaction.at = 0.0
    transaction.change(play=play, games_begun=record.games_begun + 1)
    transaction.news += rules.news(play)
    for seat, player in enumerate(record.players):
        if player.away and not player.stand_in:
            transaction.fact("away", {"player": seat})


def again(transaction: Transaction, args: Json) -> None:
    """Back to the lobby, with the same people."""
    resume(transaction, args)
    transaction.change(play=None, last_move=None, last_spoken=None)
    transaction.record = reseat(transaction.record)


def rematch(transaction: Transaction, args: Json) -> None:
    """The same game once more, in one tap."""
    again(transaction, args)
    if can_start(transaction.record):
        begin(transaction, {"first": None})


def can_start(record: Record) -> bool:
    return len(record.players) in record.rules.players(record.mode)


def pause(transaction: Transaction, args: Json) -> None:
    transaction.change(paused=True)


def resume(transaction: Transaction, args: Json) -> None:
    transaction.change(paused=False, spoken_break=False)


def learn_voices(transaction: Transaction, args: Json) -> None:
    transaction.change(recognises_voices=True)


def forget_voices(transaction: Transaction, args: Json) -> None:
    transaction.change(recognises_voices=False)


def lock(transaction: Transaction, args: Json) -> None:
    transaction.change(locked=True)


def unlock(transaction: Transaction, args: Json) -> None:
    transaction.change(locked=False)
