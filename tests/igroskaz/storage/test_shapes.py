"""Stored classes change only in ways that older saves can follow."""

from dataclasses import make_dataclass, replace
from typing import Literal

import pytest

from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.rooms.saves import codec, migrations
from tests.igroskaz.storage.stored_shape import NAMES, breaks, present, recorded, shape_of


@pytest.mark.parametrize("name", NAMES)
def test_the_stored_shape_changes_only_with_a_migration(name):
    assert breaks(recorded(name), present(name)) == [], "see docs/saved-games.md"
    command = f"python -m tests.igroskaz.storage.stored_shape {name}"
    assert recorded(name) == present(name), f"older saves still open; record it with: {command}"


def card_shape(*fields, migrations=0, name="Card"):
    return shape_of(migrations, hand=tuple[make_dataclass(name, fields), ...])


KIND = ("kind", Literal["place", "event"])


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ([KIND, ("title", str, ""), ("dark", bool, False)], []),
        ([("kind", Literal["place", "event", "state"]), ("title", str | None, "")], []),
        ([KIND, ("name", str, "")], ["hand[].title is gone"]),
        ([KIND, ("title", int, 0)], ["hand[].title has lost string"]),
        ([("kind", Literal["place"]), ("title", str, "")], ['hand[].kind has lost "event"']),
        ([KIND, ("id", str), ("title", str, "")], ["hand[].id is new and has no default"]),
    ],
)
def test_which_changes_need_a_migration(fields, found):
    old = card_shape(KIND, ("title", str, ""))
    assert breaks(old, card_shape(*fields, name="Renamed")) == found
    assert breaks(old, card_shape(*fields, migrations=1)) == []


def edited(record, edit):
    plain = codec.encode_record(record)
    edit(plain)
    return plain


def rename(old, new):
    return lambda part: part["play"].update({new: part["play"].pop(old)})


@pytest.fixture
def record(scene):
    petya, _ = scene.deal(Petya=["Knight", "Forest"], Lena=["Bird"])
    petya.do("lay")
    return scene.room.record


def test_a_stored_field_that_nothing_reads_is_refused(record):
    for edit in (rename("table", "laid"), lambda plain: plain["players"][0].update(age=5)):
        with pytest.raises(migrations.NewerShape):
            codec.decode_record(edited(record, edit))


def test_a_migration_runs_on_older_records_only(record, monkeypatch):
    older = edited(record, rename("table", "laid"))
    with monkeypatch.context() as patch:
        one_more = (*record.plugin.migrations, rename("laid", "table"))
        patch.setitem(PLUGINS, "igroskaz", replace(record.plugin, migrations=one_more))
        newer = codec.encode_record(record)
        for packed in (older, newer):
            assert codec.decode_record(packed).play.table == record.play.table != ()
    with pytest.raises(migrations.NewerShape):
        codec.decode_record(newer)
