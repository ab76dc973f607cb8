"""Records and steps as they are written in a saved game."""

import json
import zlib
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from igroskaz.catalogue import GAMES
from igroskaz.rooms.draft import Step
from igroskaz.rooms.record import Record

FASTEST = 1


def pack_record(record: Record) -> bytes:
    return zlib.compress(_adapter(Record).dump_json(record), FASTEST)


def unpack_record(packed: bytes) -> Record:
    record: Record = _adapter(Record).validate_json(zlib.decompress(packed))
    rules, guide = record.rules, record.guide
    return replace(
        record,
        guide=guide and replace(guide, deck=_typed(guide.deck, GAMES[guide.game].deck_type)),
        deck=_typed(record.deck, rules.deck_type),
        play=_typed(record.play, rules.state_type),
    )


def pack_steps(steps: list[Step]) -> str:
    return _adapter(list[Step]).dump_json(steps).decode()


def unpack_steps(packed: str) -> list[Step]:
    steps: list[Step] = _adapter(list[Step]).validate_json(packed)
    return steps


def _typed(plain: Any, shape: type) -> Any:
    return None if plain is None else _adapter(shape).validate_json(json.dumps(plain))


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
