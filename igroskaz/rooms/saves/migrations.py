"""Brings stored JSON up to the shape that today's classes read.

The room and each game have a list of migrations of their own. A stored record says how many of
each list it has been through, so only the later ones run when it is read.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from games.game import Json
from igroskaz.plugin_api.registry import PLUGINS

Migration: TypeAlias = Callable[[Json], None]
"""Changes stored JSON in place. The room's get the whole record. A game's get an object with that
game's `mode`, `options`, `deck` and `play`, any of which may be None or absent."""

ROOM = "room"


def _add_empty_salts(record: Json) -> None:
    """The tokens that these people hold were signed with no salt."""
    for person in (*record.get("players", ()), *record.get("guests", ())):
        person["salt"] = ""


OF_THE_ROOM: Sequence[Migration] = (_add_empty_salts,)
"""Oldest first, like a plugin's `migrations`. A released list only ever grows."""


class NewerShape(Exception):
    """The record was written by a later release."""


def of(name: str) -> Sequence[Migration]:
    """The migrations of `ROOM` or of a game."""
    return OF_THE_ROOM if name == ROOM else PLUGINS[name].migrations


def versions(record: Json) -> dict[str, int]:
    """How many migrations there are today for each part of this record."""
    names = (ROOM, *(part["game"] for part in _game_parts(record)))
    return {name: len(of(name)) for name in names}


def migrate(record: Json, stored_versions: Mapping[str, int]) -> None:
    _run(ROOM, record, stored_versions)
    for part in _game_parts(record):
        _run(part["game"], part, stored_versions)


def _run(name: str, part: Json, stored_versions: Mapping[str, int]) -> None:
    migrations, done = of(name), stored_versions.get(name, 0)
    if done > len(migrations):
        raise NewerShape
    for migration in migrations[done:]:
        migration(part)


def _game_parts(record: Json) -> list[Json]:
    kept = (record.get("guide"), *record.get("other_games", ()), *record.get("uploads", ()))
    return [record, *filter(None, kept)]
