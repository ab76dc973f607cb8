"""Records and steps as they are written in a saved game."""

import json
import zlib
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.rooms.record import Choices, Guide, Record, Upload
from igroskaz.rooms.saves import migrations
from igroskaz.rooms.transaction import Step

WithDeck = TypeVar("WithDeck", Record, Guide, Choices, Upload)

FASTEST = 1
VERSIONS_KEY = "shape_versions"


def pack_record(record: Record) -> bytes:
    plain = _adapter(Record).dump_python(record, mode="json")
    return zlib.compress(to_json({**plain, VERSIONS_KEY: migrations.versions(plain)}), FASTEST)


def unpack_record(packed: bytes) -> Record:
    plain = dict(json.loads(zlib.decompress(packed)))
    migrations.migrate(plain, plain.pop(VERSIONS_KEY, {}))
    record: Record = _typed(plain, Record)
    return replace(
        _with_typed_deck(record),
        play=_typed(record.play, record.rules.state_type),
        guide=record.guide and _with_typed_deck(record.guide),
        other_games=tuple(map(_with_typed_deck, record.other_games)),
        uploads=tuple(map(_with_typed_deck, record.uploads)),
    )


def _with_typed_deck(part: WithDeck) -> WithDeck:
    return replace(part, deck=_typed(part.deck, PLUGINS[part.game].rules.deck_type))


def pack_steps(steps: list[Step]) -> str:
    return _adapter(list[Step]).dump_json(steps).decode()


def unpack_steps(packed: str) -> list[Step]:
    steps: list[Step] = _typed(json.loads(packed), list[Step])
    return steps


def _typed(plain: Any, shape: type) -> Any:
    """A stored field that no class reads is refused: to drop it would lose part of the game."""
    if plain is None:
        return None
    try:
        return _adapter(shape).validate_json(to_json(plain), extra="forbid")
    except ValidationError as error:
        if all(each["type"] == "unexpected_keyword_argument" for each in error.errors()):
            raise migrations.NewerShape from error
        raise


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
