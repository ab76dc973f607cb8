"""The deck of a room: choosing one in the lobby, and how little of it the screens are told."""

from collections.abc import Callable
from typing import Any

from games.deck_source import Shelf
from games.game import IllegalMove, Json
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import TABLE, Record
from igroskaz.rooms.transaction import Draft, refused


def shelf_of(record: Record) -> Shelf[Any]:
    """The decks that the host may choose from now."""
    if record.phase != "lobby":
        raise Refusal("deck_in_play")
    if record.plugin.decks is None:
        raise Refusal("deck_not_for_game")
    return record.plugin.decks


def choose(draft: Draft, builtin: str | None, own: Any) -> None:
    record = draft.record
    shelf = shelf_of(record)
    if builtin is not None and builtin not in shelf.names:
        raise malformed("deck_unknown", name=builtin[:40], choices=", ".join(shelf.names))
    deck = shelf.choose(builtin, own)
    try:
        shelf.check(shelf.whole(deck, record.lang), len(record.players))
    except IllegalMove as illegal:
        raise refused(illegal) from None
    draft.change(deck=deck)


def summary(record: Record) -> Json | None:
    """The name and size of the deck, while it can be changed."""
    shelf = record.plugin.decks
    if shelf is None or record.play is not None:
        return None
    return shelf.summary(record.deck or shelf.choose(shelf.names[0], None), record.lang)


def choices(record: Record, default_deck: Callable[[str], Any], number: int) -> Json | None:
    """What the table screen offers: the built-in decks, and the one that the host started with."""
    shelf = record.plugin.decks
    if shelf is None or record.play is not None or number != TABLE:
        return None
    deck = default_deck(record.game)
    return {"builtin": list(shelf.names), "default": deck and shelf.summary(deck, record.lang)}
