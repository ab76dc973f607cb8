"""Starts the guided first game from a lobby, and restores the lobby afterwards."""

from collections.abc import Iterator
from dataclasses import replace

from games.game import Json, Offer
from igroskaz.plugin_api.registry import default_plugin
from igroskaz.rooms.lobby import bots, choices, hosting
from igroskaz.rooms.record import Guide, Person, Record
from igroskaz.rooms.transaction import Transaction
from igroskaz.words import say


def offers(record: Record) -> Iterator[Offer]:
    """It is for one person: whoever sits alone in the lobby, or else somebody at this screen."""
    alone = len(record.players) <= 1 and not any(p.bot or p.away for p in record.players)
    if record.guide:
        yield Offer("end_guide")
    elif record.phase == "lobby" and alone and default_plugin().lesson:
        yield Offer("guide")


def begin(transaction: Transaction, args: Json) -> None:
    lobby, plugin = transaction.record, default_plugin()
    lesson = plugin.lesson
    assert lesson
    if not lobby.players:
        newcomer = Person(lobby.next_number, say(lobby.lang, "guide.newcomer"), local=True)
        transaction.change(players=(newcomer,), next_number=newcomer.number + 1)
    for _ in range(lesson.bots):
        bots.add_bot(transaction, {})
    cast = tuple(range(lobby.next_number, transaction.record.next_number))
    guide = Guide(cast, lobby.game, lobby.mode, lobby.options, lobby.deck)
    choice = choices.choice(plugin.name, lobby.lang, None, lesson.options)
    transaction.change(**choice, deck=None, guide=guide)
    hosting.start(transaction, {"first": 0})
    transaction.change(play=lesson.arrange(transaction.record.play))


def end(transaction: Transaction, args: Json) -> None:
    record, guide = transaction.record, transaction.record.guide
    assert guide
    for number in guide.cast:
        record = record.without(number)
    former = {"game": guide.game, "mode": guide.mode, "options": guide.options, "deck": guide.deck}
    transaction.record = replace(record, guide=None, **former)
    hosting.again(transaction, args)


def step(record: Record) -> Json | None:
    lesson = record.plugin.lesson
    if record.guide is None or lesson is None:
        return None
    return lesson.step(record.play, record.lang)
