"""Records and steps as the plain JSON that is stored, and back."""

import json
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from games.game import Json
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.rooms.record import Choices, Guide, Record, Upload
from igroskaz.rooms.saves import migrations
from igroskaz.rooms.transaction import Step

WithDeck = TypeVar("WithDeck", Record, Guide, Choices, Upload)

VERSIONS_KEY = "shape_versions"


def encode_record(record: Record, earlier: tuple[Record, Json] | None = None) -> Json:
    """Given an earlier record and its encoding, fields that they share are not encoded again."""
    before, plain = earlier or (None, {})
    changed: dict[str, Any] = dict.fromkeys(_changed_fields(record, before), True)
    earlier_play = before.play if before else None
    is_same_game = is_dataclass(record.play) and type(record.play) is type(earlier_play)
    if is_same_game:
        changed["play"] = _changed_fields(record.play, earlier_play)
    encoded: Json = _adapter(Record).dump_python(record, mode="json", include=changed)
    if is_same_game:
        encoded["play"] = plain["play"] | encoded["play"]
    plain = plain | encoded
    return plain | {VERSIONS_KEY: migrations.versions(plain)}


def decode_record(stored: Json) -> Record:
    plain = json.loads(to_json(stored))  # Migrations work in place.
    migrations.migrate(plain, plain.pop(VERSIONS_KEY, {}))
    record: Record = _typed(plain, Record)
    return replace(
        _with_typed_deck(record),
        play=_typed(record.play, record.rules.state_type),
        guide=record.guide and _with_typed_deck(record.guide),
        other_games=tuple(map(_with_typed_deck, record.other_games)),
        uploads=tuple(map(_with_typed_deck, record.uploads)),
    )


def encode_steps(steps: list[Step]) -> str:
    return _adapter(list[Step]).dump_json(steps).decode()


def decode_steps(stored: str) -> list[Step]:
    steps: list[Step] = _typed(json.loads(stored), list[Step])
    return steps


def _changed_fields(new: Any, old: Any) -> set[str]:
    names = (each.name for each in fields(new))
    return {name for name in names if old is None or getattr(new, name) is not getattr(old, name)}


def _with_typed_deck(part: WithDeck) -> WithDeck:
    return replace(part, deck=_typed(part.deck, PLUGINS[part.game].rules.deck_type))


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
