"""The host's choice of game, mode and house rules. Each game keeps its own."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from games.game import Choice, IllegalMove, Json, chosen
from igroskaz.plugin_api import completeness
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.refusal import malformed
from igroskaz.rooms.lobby import children
from igroskaz.rooms.record import Choices, Record
from igroskaz.rooms.transaction import Transaction, refused
from igroskaz.words import LANGUAGES


def choice(
    game: str, lang: str, mode: str | None, options: Mapping[str, Choice], *, by_table: bool = False
) -> dict[str, Any]:
    """A checked choice of game, as fields of a `Record`.

    In a room made `by_table`, options that are not given come from the plugin's `lobby_options`.
    """
    if game not in PLUGINS:
        raise malformed("unknown_game", game=game, choices=", ".join(PLUGINS))
    if lang not in LANGUAGES:
        raise malformed("unknown_language", lang=lang, choices=", ".join(LANGUAGES))
    completeness.require(lang)
    plugin = PLUGINS[game]
    modes = plugin.rules.modes
    if mode is not None and mode not in modes:
        raise malformed("no_such_mode", mode=mode, choices=", ".join(modes))
    try:
        options = chosen(plugin.settings, {**(plugin.lobby_options if by_table else {}), **options})
    except IllegalMove as illegal:
        raise refused(illegal, HTTPStatus.BAD_REQUEST) from None
    return {"game": game, "lang": lang, "mode": mode or modes[0], "options": options}


def configure(transaction: Transaction, args: Json) -> None:
    record, game, mode, options = transaction.record, args["game"], args["mode"], args["options"]
    if game != record.game:
        earlier = _put_aside(transaction, game)
        # A mode or options that the host left unchanged belong to the former game.
        if not mode or mode == record.mode:
            mode = earlier and earlier.mode
        if not options or options == record.options:
            options = earlier.options if earlier else {}
    fields = choice(game, args["lang"], mode or None, options, by_table=record.made_by_table)
    transaction.change(**fields)
    children.hold(transaction)


def kept_for(record: Record, game: str) -> Choices | None:
    """What the host chose when this other game was last on the table."""
    return next((each for each in record.other_games if each.game == game), None)


def choose_first(transaction: Transaction, args: Json) -> None:
    """Who begins. With no player, lots are drawn."""
    seat, players = args["player"], transaction.record.players
    if seat is not None and (type(seat) is not int or seat not in range(len(players))):
        raise malformed("bad_field", field="first")
    transaction.change(first=None if seat is None else players[seat].number)


def _put_aside(transaction: Transaction, next_game: str) -> Choices | None:
    """Keep the present game's choices, and give those of the next."""
    children.release(transaction)
    record = transaction.record
    earlier = kept_for(record, next_game)
    others = (each for each in record.other_games if each is not earlier)
    present = Choices(record.game, record.mode, record.options, record.deck)
    transaction.change(other_games=(*others, present), deck=earlier and earlier.deck, first=None)
    return earlier
