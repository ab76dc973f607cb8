"""What the host does with a room: choose a game, start it, take a break, play again."""

from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from games.game import Choice, IllegalMove, Json, Setup, chosen
from igroskaz.plugin_api import completeness
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.lobby import children
from igroskaz.rooms.lobby.seating import reseat
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Transaction, chance, refused
from igroskaz.words import LANGUAGES


def choice(game: str, lang: str, mode: str | None, options: Mapping[str, Choice]) -> dict[str, Any]:
    """A checked choice of game, as fields of a `Record`."""
    if game not in PLUGINS:
        raise malformed("unknown_game", game=game, choices=", ".join(PLUGINS))
    if lang not in LANGUAGES:
        raise malformed("unknown_language", lang=lang, choices=", ".join(LANGUAGES))
    completeness.require(lang)
    modes = PLUGINS[game].rules.modes
    if mode is not None and mode not in modes:
        raise malformed("no_such_mode", mode=mode, choices=", ".join(modes))
    try:
        options = chosen(PLUGINS[game].settings, options)
    except IllegalMove as illegal:
        raise refused(illegal, HTTPStatus.BAD_REQUEST) from None
    return {"game": game, "lang": lang, "mode": mode or modes[0], "options": options}


def configure(transaction: Transaction, args: Json) -> None:
    record, mode, options = transaction.record, args["mode"], args["options"]
    if args["game"] != record.game:
        # A mode or options that the host left unchanged belong to the former game.
        mode = None if mode == record.mode else mode
        options = {} if options == record.options else options
        transaction.change(deck=None)
    transaction.change(**choice(args["game"], args["lang"], mode or None, options))
    children.hold(transaction)


def deck(record: Record) -> Any:
    if record.deck is None:
        return record.rules.deck(record.lang)
    source = record.plugin.decks
    return source.whole(record.deck, record.lang) if source else record.deck


def start(transaction: Transaction, args: Json) -> None:
    record, first = transaction.record, args["first"]
    if first is not None and (type(first) is not int or first not in range(len(record.players))):
        raise malformed("bad_field", field="first")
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
    lobby = replace(transaction.record, play=None, paused=False, last_move=None, last_spoken=None)
    transaction.record = reseat(lobby)


def rematch(transaction: Transaction, args: Json) -> None:
    """The same game once more, in one tap."""
    again(transaction, args)
    if can_start(transaction.record):
        start(transaction, {"first": None})


def can_start(record: Record) -> bool:
    return len(record.players) in record.rules.players(record.mode)


def pause(transaction: Transaction, args: Json) -> None:
    transaction.change(paused=True)


def resume(transaction: Transaction, args: Json) -> None:
    transaction.change(paused=False)


def lock(transaction: Transaction, args: Json) -> None:
    transaction.change(locked=True)


def unlock(transaction: Transaction, args: Json) -> None:
    transaction.change(locked=False)
