"""Phrase boundaries, and the pace flags that the referee raises from them."""

import tempfile
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from igroskaz import plugins
from igroskaz.rooms.lobby import choices
from igroskaz.rooms.record import TABLE, Record
from igroskaz.rooms.room import Room
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.transaction import Transaction
from models.whisper.transcript import SAMPLE_RATE
from scripts.eval.party import sound
from scripts.eval.party.table import Options, hear, sentences, tale
from scripts.eval.speech import PLAYERS
from voice.events import Heard, Level, Phrase
from voice.sound.frames import Framer

LEAST_F1 = 0.9
TOLERANCE_SECONDS = 0.5
TELLINGS = 4  # In two orders. Each sentence has a hesitation in half of them.
BACKGROUND_DECIBELS = 10
FLAG_EVERY_SECONDS = 300  # At most.
SENTENCES_PER_CARD = 3  # The slowest pace that the rules allow.


def boundaries(options: Options) -> bool:
    met = True
    for lang in PLAYERS:
        tallies = (_boundaries_in(lang, telling, options) for telling in range(TELLINGS))
        true, found, right = map(sum, zip(*tallies, strict=True))
        f1 = 2 * right / (true + found)
        print(f"boundaries, {lang}: F1 {f1:.2f} ({right} of {true} found, {found - right} false)")
        met &= f1 >= LEAST_F1
    return met


def _boundaries_in(lang: str, telling: int, options: Options) -> tuple[int, int, int]:
    """How many boundaries there are, how many were found, and how many of those are right."""
    parts = list(sentences(options.data, lang))[:: options.every]
    Random(telling // 2).shuffle(parts)
    samples, spans = tale(parts, hesitant=True, seed=telling)
    phrases = [event for _, event in hear(samples, lang, options) if isinstance(event, Phrase)]
    true = [(first[1], second[0]) for first, second in pairwise(spans)]
    found = [(first.end, second.start) for first, second in pairwise(phrases)]
    options.note(np.round(spans, 1).tolist())
    for phrase in phrases:
        options.note(f"{phrase.start:.1f} {phrase.end:.1f}", phrase.doubtful, phrase.text)
    return len(true), len(found), sum(any(_is_near(gap, other) for other in found) for gap in true)


def background(options: Options) -> bool:
    """The other half of the recordings plays, without a break, under the storyteller's half."""
    flags, seconds = 0, 0.0
    for lang in PLAYERS:
        parts = list(sentences(options.data, lang))
        half = len(parts) // 2
        for teller, others in ((parts[:half], parts[half:]), (parts[half:], parts[:half])):
            # A storyteller does stop to think, and then the others are heard.
            told, spans = tale(teller[:: options.every], hesitant=False, longest_gap=3)
            samples = sound.mixed(told, tale(others, hesitant=False)[0], BACKGROUND_DECIBELS)
            events: list[tuple[float, Heard]] = [*hear(samples, lang, options)]
            frames = Framer()(samples, len(samples) / SAMPLE_RATE)[::3]
            events += [(frame.at, Level(frame.at, 0.5, True)) for frame in frames if frame.voiced]
            raised = _flags(lang, spans, events)
            options.note(np.round(spans, 1).tolist(), "flags:", raised)
            for phrase in (event for _, event in events if isinstance(event, Phrase)):
                options.note(f"{phrase.start:.1f} {phrase.end:.1f}", phrase.doubtful, phrase.text)
            flags, seconds = flags + len(raised), seconds + len(samples) / SAMPLE_RATE
    print(f"background talk: {flags} false flags in {seconds / 60:.1f} minutes")
    return flags <= max(1, seconds / FLAG_EVERY_SECONDS)


class _Host:
    """A room's surroundings, which nothing here needs."""

    def changed(self, room: RoomState) -> None:
        pass

    def match(self, room: RoomState, phrase: str, text: str) -> None:
        pass

    def teach_voice(self, room: RoomState, phrase: str, seat: int, spoke: bool) -> None:
        pass

    def choose_microphone(self, room: RoomState, source: str) -> None:
        pass

    def default_deck(self, game: str) -> None:
        pass


def _flags(
    lang: str, spans: list[tuple[float, float]], events: list[tuple[float, Heard]]
) -> list[tuple[float, str]]:
    """The flags that a real room raises while its storyteller lays cards in time."""
    plugins.load()
    carded = spans[SENTENCES_PER_CARD - 1 :: SENTENCES_PER_CARD]
    moments: list[tuple[float, Heard | None]] = [((start + end) / 2, None) for start, end in carded]
    now = 0.0
    raised: dict[str, tuple[float, str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        log = Log(Path(folder) / "room", create=True)
        with closing(log):
            log.append(
                Transaction(
                    Record("PARTY", "s", **choices.choice("igroskaz", lang, None, {})), 1, 0
                )
            )
            room = Room(log, _Host(), lambda: now)
            teller = _begin(room, cards=len(carded) + 1)
            for now, event in sorted([*moments, *events], key=lambda moment: moment[0]):
                room.tick()
                if event is None:
                    room.post(teller, _action(room, teller, "lay"))
                else:
                    room.hear(event)
                story: Any = room.record.play
                for flag in story.turn.flags:
                    raised.setdefault(flag.id, (round(now, 1), flag.foul))
    return list(raised.values())


def _begin(room: Room, cards: int) -> int:
    """Start a game in which the storyteller, whose number this gives, has enough cards."""
    teller, *_ = (int(room.join(name).partition(".")[0]) for name in ("A", "B", "C"))
    room.post(TABLE, {**_action(room, TABLE, "start"), "first": 0})
    story: Any = room.record.play
    first = replace(story.players[0], hand=story.deck[:cards])
    with room.event() as draft:
        draft.change(
            play=replace(story, players=(first, *story.players[1:]), deck=story.deck[cards:])
        )
    room.set_hearing(True)
    return teller


def _action(room: Room, number: int, kind: str) -> dict[str, Any]:
    actions: list[dict[str, Any]] = room.view(number)["actions"]
    return next(action for action in actions if action["type"] == kind)


def _is_near(gap: tuple[float, float], other: tuple[float, float]) -> bool:
    return min(other) - TOLERANCE_SECONDS <= gap[1] and gap[0] <= max(other) + TOLERANCE_SECONDS
