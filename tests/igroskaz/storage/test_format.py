"""Format 2: its deltas, its size, and the migration to it."""

import json
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.saves.codec import encode_record
from igroskaz.rooms.saves.log import Log
from igroskaz.storage import deltas, room_file
from tests.igroskaz.playing import EVERY_GAME, NAMES, play_on
from tests.igroskaz.storage.test_saved_games import SAMPLES, SAVED

LEAVES = (None, True, False, 0, 1, 1.0, 0.5, "", "+", "я", [], {})


def random_json(dice, depth=3):
    if depth == 0 or dice.random() < 0.25:
        return dice.choice(LEAVES)
    items = [random_json(dice, depth - 1) for _ in range(dice.randrange(5))]
    return items if dice.random() < 0.5 else dict(zip(dice.sample("abc0+", 5), items, strict=False))


def mutated(value, dice):
    if dice.random() < 0.1:
        return random_json(dice, 2)
    if isinstance(value, dict):
        return {key: mutated(item, dice) for key, item in value.items() if dice.random() < 0.9}
    if isinstance(value, list):
        items = [mutated(item, dice) for item in value]
        return dice.sample(items, len(items)) if dice.random() < 0.3 else items
    return value


def everything(log):
    games = range(1, log.record(log.length).games_begun + 1)
    records = [log.record(number + 1) for number in range(log.length)]
    return records, [(log.news(g), log.last_of(g), log.begun_at(g)) for g in games]


def test_a_delta_rebuilds_any_value_exactly():
    dice = Random(0)
    for _ in range(3000):
        old = random_json(dice)
        new, text = mutated(old, dice), json.dumps(old)
        change = json.loads(json.dumps(deltas.delta(old, new)))
        assert json.dumps(old if change is None else deltas.apply(old, change)) == json.dumps(new)
        assert json.dumps(old) == text


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_record_is_read_back_as_it_was(stage, game):
    scene, seen = stage(game=game), {}
    scene.room.watchers.add(lambda: seen.update({scene.room.log.length: scene.room.record}))
    play_on(scene, scene.begin(*NAMES), Random(3), 25)
    scene.restart()
    for number, record in seen.items():
        stored = scene.room.log.record(number)
        assert encode_record(stored) == encode_record(record)


def test_a_large_deck_is_not_stored_again_with_each_move(scene):
    dice, deck = Random(0), hosting.deck(scene.room.record)
    cards = (
        replace(
            deck.cards[n % 50], id=f"c{n}", title=f"Card {n}", words=(dice.randbytes(40).hex(),)
        )
        for n in range(2000)
    )
    with scene.room.event() as transaction:
        transaction.change(deck=replace(deck, cards=tuple(cards)))
    petya, lena = scene.begin("Petya", "Lena")
    scene.restart()
    size = scene.room.log.path.stat().st_size
    for player in (petya, lena) * 5:
        player.do("lay")
        player.do("pass")
    scene.restart()
    assert scene.room.log.path.stat().st_size - size < 30_000 < size / 5


@pytest.mark.parametrize("sample", [s for s in SAMPLES if s.startswith("format-1")][::3])
def test_the_migration_keeps_every_record_and_all_the_news(tmp_path, sample):
    path = shutil.copyfile(SAVED / sample, tmp_path / "room.sqlite")
    before = everything(Log(path))
    Log(path).upgrade()
    assert (room_file.read(path).format, everything(Log(path))) == (room_file.FORMAT, before)


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")
def test_a_migration_killed_at_any_line_loses_nothing(tmp_path):
    """The old file's last event is only in its journal, as a killed first release leaves it."""
    source = shutil.copyfile(SAVED / "format-1" / "printed.sqlite", tmp_path / "source.sqlite")
    with closing(sqlite3.connect(source, isolation_level=None)) as db:
        last = "SELECT number + 1, game, saved, NULL, steps, '[]', record FROM events"
        db.execute(f"INSERT INTO events {last} ORDER BY number DESC LIMIT 1")
        files = {
            suffix: source.with_name(source.name + suffix).read_bytes() for suffix in ("", "-wal")
        }
    expected = everything(Log(source))

    killed, lines = True, 0
    while killed:
        lines += 1
        path = tmp_path / f"{lines}.sqlite"
        for suffix, content in files.items():
            path.with_name(path.name + suffix).write_bytes(content)
        killed = upgrade_and_die(path, lines)
        assert everything(Log(path)) == expected
        Log(path).upgrade()
        assert everything(Log(path)) == expected
    assert lines > 15


def upgrade_and_die(path, lines):
    """Whether the kill came before the end."""
    log, left = Log(path), iter(range(lines - 1, -1, -1))

    def trace(frame, event, _):
        if frame.f_code.co_name not in ("write", "absorb_journal", "_checkpoint_and_close"):
            return None
        if event == "line" and not next(left):
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    if child := os.fork():
        return os.WIFSIGNALED(os.waitpid(child, 0)[1])
    try:
        sys.settrace(trace)
        log.upgrade()
    finally:
        os._exit(0)
