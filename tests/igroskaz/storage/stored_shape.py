"""The shape of stored JSON, as one line for each field. No class or module is named in it.

To record new fields: python -m tests.igroskaz.storage.stored_shape [NAME ...]
It refuses a change that older saves cannot follow, unless a migration was added.
"""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.rooms.record import Record
from igroskaz.rooms.saves.migrations import ROOM
from igroskaz.rooms.saves.migrations import of as migrations_of
from igroskaz.rooms.transaction import Step

SHAPES = Path(__file__).with_name("shapes")
NAMES = (ROOM, *PLUGINS)
HAS_DEFAULT = "default"


@dataclass
class Shape:
    migrations: int
    # The kinds of value that each path takes, and HAS_DEFAULT if it may be absent.
    fields: dict[str, set[str]] = field(default_factory=dict)


def shape_of(migrations=0, **roots):
    shape = Shape(migrations)
    for path, root in roots.items():
        schema = TypeAdapter(root).json_schema()
        _walk(schema, path, schema.get("$defs", {}), shape.fields)
    return shape


def present(name):
    migrations = len(migrations_of(name))
    if name == ROOM:
        return shape_of(migrations, record=Record, step=Step)
    return shape_of(
        migrations, play=PLUGINS[name].rules.state_type, deck=PLUGINS[name].rules.deck_type
    )


def recorded(name):
    head, *lines = (SHAPES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    fields = {path: set(kinds.split(" | ")) for path, kinds in (x.split(": ", 1) for x in lines)}
    return Shape(int(head.split()[-1]), fields)


def breaks(old, new):
    """The changes that keep JSON of the old shape from being read whole."""
    if new.migrations > old.migrations:
        return []
    found = ["a migration is gone"] if new.migrations < old.migrations else []
    for path, kinds in old.fields.items():
        if path not in new.fields:
            found.append(f"{path} is gone")
        elif "any" not in new.fields[path] and (lost := kinds - new.fields[path]):
            found.append(f"{path} has lost {', '.join(sorted(lost))}")
    for path, kinds in new.fields.items():
        parent = old.fields.get(path.rpartition(".")[0], ())
        is_field = not path.endswith(("]", "}"))
        if path not in old.fields and is_field and "object" in parent and HAS_DEFAULT not in kinds:
            found.append(f"{path} is new and has no default")
    return found


def record(name):
    shape, path = present(name), SHAPES / f"{name}.txt"
    if path.exists() and (found := breaks(recorded(name), shape)):
        sys.exit("\n".join([f"{name} needs a migration:", *found]))
    lines = [f"{path}: {' | '.join(sorted(kinds))}" for path, kinds in sorted(shape.fields.items())]
    path.write_text("\n".join([f"# migrations: {shape.migrations}", *lines, ""]), encoding="utf-8")


def _walk(schema, path, definitions, fields):
    kinds = fields.setdefault(path, set())
    if "$ref" in schema:
        _walk(definitions[schema["$ref"].rpartition("/")[2]], path, definitions, fields)
    elif "anyOf" in schema:
        for alternative in schema["anyOf"]:
            _walk(alternative, path, definitions, fields)
    elif "enum" in schema or "const" in schema:
        kinds.update(map(json.dumps, schema.get("enum") or [schema["const"]]))
    else:
        kinds.add(schema.get("type", "any"))
        parts = {f".{name}": part for name, part in schema.get("properties", {}).items()}
        parts |= {f"[{index}]": part for index, part in enumerate(schema.get("prefixItems", ()))}
        parts |= {"[]": schema.get("items"), "{}": schema.get("additionalProperties")}
        for suffix, part in parts.items():
            if isinstance(part, dict):
                _walk(part, path + suffix, definitions, fields)
        for name in schema.get("properties", {}).keys() - schema.get("required", ()):
            fields[f"{path}.{name}"].add(HAS_DEFAULT)


if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        record(name)
