"""The deck of a room: choosing one in the lobby, and the summary that the screens get."""

from collections.abc import Callable
from typing import Any

from games.deck_source import DeckSource
from games.game import IllegalMove, Json
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import TABLE, Record, Upload
from igroskaz.rooms.transaction import Transaction, refused


def deck_source(record: Record) -> DeckSource[Any]:
    """The decks that the host may choose from now."""
    if record.phase != "lobby":
        raise Refusal("deck_in_play")
    if record.plugin.decks is None:
        raise Refusal("deck_not_for_game")
    return record.plugin.decks


def choose(transaction: Transaction, builtin: str | None, own: Any) -> None:
    record = transaction.record
    source = deck_source(record)
    if builtin is not None and builtin not in source.names:
        raise malformed("deck_unknown", name=builtin[:40], choices=", ".join(source.names))
    deck = source.choose(builtin, own)
    try:
        source.check(source.whole(deck, record.lang), len(record.players))
    except IllegalMove as illegal:
        raise refused(illegal) from None
    transaction.change(deck=deck)
    if own is not None:
        keep_upload(transaction, own)


def keep_upload(transaction: Transaction, deck: Any) -> None:
    """It can be chosen again after another deck, or another game."""
    record = transaction.record
    others = (each for each in record.uploads if each.game != record.game)
    transaction.change(uploads=(*others, Upload(record.game, deck)))


def uploaded(record: Record) -> Any:
    """The latest deck that the host brought for this game, or None."""
    return next((each.deck for each in record.uploads if each.game == record.game), None)


def summary(record: Record) -> Json | None:
    """The name and size of the deck, while it can be changed."""
    source = record.plugin.decks
    if source is None or record.play is not None:
        return None
    return source.summary(record.deck or source.choose(source.names[0], None), record.lang)


def choices(record: Record, default_deck: Callable[[str], Any], number: int) -> Json | None:
    """What the table offers: built-in decks, the host's first one, and their latest upload."""
    source = record.plugin.decks
    if source is None or record.play is not None or number != TABLE:
        return None
    own = {"default": default_deck(record.game), "uploaded": uploaded(record)}
    summaries = {name: deck and source.summary(deck, record.lang) for name, deck in own.items()}
    return {"builtin": list(source.names), **summaries}
