"""Giving seats to bots: new ones in the lobby, and those of people who are not there."""

from collections.abc import Iterator
from dataclasses import replace

from games.game import Json, Offer
from igroskaz import limits
from igroskaz.refusal import Refusal
from igroskaz.rooms.lobby import seating
from igroskaz.rooms.record import Person, Record
from igroskaz.rooms.transaction import Transaction
from igroskaz.words import words


def table_offers(record: Record) -> Iterator[Offer]:
    free = len(record.players) < record.rules.players(record.mode)[-1]
    if record.phase == "lobby" and free and _takes_bots(record):
        yield Offer("add_bot")
    for seat, player in enumerate(record.players):
        if not player.left or not seating.namesake(record, player.name):
            yield from stand_in_offers(record, seat)


def stand_in_offers(record: Record, seat: int) -> Iterator[Offer]:
    player = record.players[seat]
    if not _takes_bots(record):
        return
    if record.phase == "playing" and not (player.bot or player.played_by_bot or record.guide):
        yield Offer("stand_in", {"player": seat}, str(player.number))


def add_bot(transaction: Transaction, args: Json) -> None:
    record = transaction.record
    free = (n for n in words(record.lang)["bots"]["names"] if not seating.namesake(record, n))
    if (name := next(free, None)) is None:
        raise Refusal("room_full", most=limits.PLAYERS)
    bot = Person(record.next_number, name, bot=True)
    transaction.change(players=(*record.players, bot), next_number=bot.number + 1)


def stand_in(transaction: Transaction, args: Json) -> None:
    """The room shows the person as away, while the game treats their seat as present."""
    record, seat = transaction.record, args["player"]
    player = record.players[seat]
    if player.left:
        transaction.fact("rejoin", {"player": seat})
        # Their old token stays invalid. They come back by their name, as from another device.
        player = replace(player, number=record.next_number, left=False)
        transaction.change(next_number=player.number + 1, last_move=None, last_spoken=None)
    elif player.away:
        seating.back(transaction, args)
    transaction.record = transaction.record.with_player(
        seat, replace(player, away=True, stand_in=True)
    )


def _takes_bots(record: Record) -> bool:
    return record.plugin.bot is not None and not record.on_paper
