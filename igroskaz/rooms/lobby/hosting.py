"""What the host does with a room: choose a game, start it, take a break, play again."""

from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from games.game import Choice, IllegalMove, Json, Setup, chosen
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.lobby import children
from igroskaz.rooms.lobby.seating import reseat
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Draft, chance, refused
from igroskaz.words import LANGUAGES


def choice(game: str, lang: str, mode: str | None, options: Mapping[str, Choice]) -> dict[str, Any]:
    """A checked choice of game, as fields of a `Record`."""
    if game not in PLUGINS:
        raise malformed("unknown_game", game=game, choices=", ".join(PLUGINS))
    if lang not in LANGUAGES:
        raise malformed("unknown_language", lang=lang, choices=", ".join(LANGUAGES))
    modes = PLUGINS[game].rules.modes
    if mode is not None and mode not in modes:
        raise malformed("no_such_mode", mode=mode, choices=", ".join(modes))
    try:
        options = chosen(PLUGINS[game].settings, options)
    except IllegalMove as illegal:
        raise refused(illegal, HTTPStatus.BAD_REQUEST) from None
    return {"game": game, "lang": lang, "mode": mode or modes[0], "options": options}


def configure(draft: Draft, args: Json) -> None:
    record, mode, options = draft.record, args["mode"], args["options"]
    if args["game"] != record.game:
        # What came back untouched in the blanks was about the former game.
        mode = None if mode == record.mode else mode
        options = {} if options == record.options else options
        draft.change(deck=None)
    draft.change(**choice(args["game"], args["lang"], mode or None, options))
    children.hold(draft)


def deck(record: Record) -> Any:
    if record.deck is None:
        return record.rules.deck(record.lang)
    shelf = record.plugin.decks
    return shelf.whole(record.deck, record.lang) if shelf else record.deck


def start(draft: Draft, args: Json) -> None:
    record, first = draft.record, args["first"]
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
    draft.at = 0.0
    draft.change(play=play, games_begun=record.games_begun + 1)
    draft.news += rules.news(play)
    for seat, player in enumerate(record.players):
        if player.away and not player.stand_in:
            draft.fact("away", {"player": seat})


def again(draft: Draft, args: Json) -> None:
    """Back to the lobby, with the same people."""
    lobby = replace(draft.record, play=None, paused=False, last_move=None, last_spoken=None)
    draft.record = reseat(lobby)


def rematch(draft: Draft, args: Json) -> None:
    """The same game once more, in one tap."""
    again(draft, args)
    if can_start(draft.record):
        start(draft, {"first": None})


def can_start(record: Record) -> bool:
    return len(record.players) in record.rules.players(record.mode)


def pause(draft: Draft, args: Json) -> None:
    draft.change(paused=True)


def resume(draft: Draft, args: Json) -> None:
    draft.change(paused=False)


def lock(draft: Draft, args: Json) -> None:
    draft.change(locked=True)


def unlock(draft: Draft, args: Json) -> None:
    draft.change(locked=False)
