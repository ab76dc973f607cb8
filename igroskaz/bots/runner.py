"""The bots of a room at work: they are shown their views, and tap when their time has come."""

import asyncio
import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from igroskaz.plugin_api.bot import Bot, PlannedMove
from igroskaz.refusal import Refusal
from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.party import Party
from igroskaz.rooms.record import Record
from igroskaz.rooms.room import Room

logger = logging.getLogger(__name__)

GLANCE_SECONDS = 0.2
RECOVERY_SECONDS = 5.0  # A bot that failed, or was refused, looks again after this long.


@dataclass
class Member:
    """One bot in one game. Times are game time."""

    bot: Bot
    noticed: dict[str, float] = field(default_factory=dict)  # When each occasion arose.
    done: set[str] = field(default_factory=set)
    next_look: float = 0.0

    def due(self, wishes: list[PlannedMove], now: float) -> PlannedMove | None:
        """The wish whose time has come, if there is one."""
        self.noticed = {wish.occasion: self.noticed.get(wish.occasion, now) for wish in wishes}
        self.done &= self.noticed.keys()
        waiting = [wish for wish in wishes if wish.occasion not in self.done]
        first = min(waiting, key=self._time, default=None)
        self.next_look = self._time(first) if first else float("inf")
        return first if self.next_look <= now else None

    def _time(self, wish: PlannedMove) -> float:
        time = self.noticed[wish.occasion] + wish.seconds
        return time if wish.by is None else min(time, wish.by)


class BotRunner:
    """The bots of one room. A fault of theirs is logged, and goes no further."""

    def __init__(self, seed: str | None = None) -> None:
        self._seed = secrets.token_hex(8) if seed is None else seed
        self._members: dict[int, Member] = {}  # By person.
        self._stirred: set[int] = set()  # Whose views may have changed.
        self._game = 0

    def play(self, room: Room) -> None:
        """Let each bot make at most one tap."""
        if not _has_work(room):
            self._members = {}
            return
        record = room.record
        numbers = [player.number for player in record.players if player.played_by_bot]
        room.watchers.add(self.stir)
        known = self._members if self._game == record.games_begun else {}
        self._members = {number: known[number] for number in numbers if number in known}
        self._game = record.games_begun
        for number in numbers:
            try:
                self._let_play(room, number)
            except Refusal as refusal:
                logger.warning("A bot was refused: %s", refusal.message("en"))
                self._rest(room, number)
            except Exception:
                logger.exception("A bot failed")
                self._rest(room, number)

    def stir(self) -> None:
        self._stirred = set(self._members)

    def _let_play(self, room: Room, number: int) -> None:
        if number not in self._members:
            record = room.record
            seed = f"{self._seed} {record.games_begun} {number}"
            self._members[number] = Member(_kind(record)(hosting.deck(record), seed))
        member, now = self._members[number], room.clock.now()
        if member.next_look > now and number not in self._stirred:
            return
        self._stirred.discard(number)
        view = room.view(number)
        wishes = list(member.bot.plan(view)) if view["phase"] == "playing" else []
        if wish := member.due(wishes, now):
            room.post(number, wish.ticket)
            member.done.add(wish.occasion)

    def _rest(self, room: Room, number: int) -> None:
        self._stirred.discard(number)
        if member := self._members.get(number):
            member.noticed.clear()
            member.next_look = room.clock.now() + RECOVERY_SECONDS


def _kind(record: Record) -> type[Bot]:
    plugin = record.plugin
    return plugin.lesson.tutor if record.guide and plugin.lesson else plugin.bot or Bot


async def run_bots(party: Party) -> None:
    """Each room with a game for bots gets one task, which ends with that game."""
    tasks: dict[Room, asyncio.Task[None]] = {}
    try:
        while True:
            tasks = {room: task for room, task in tasks.items() if not task.done()}
            for room in party.rooms:
                if room not in tasks and _has_work(room):
                    tasks[room] = asyncio.create_task(_play_one_game(room))
            await asyncio.sleep(GLANCE_SECONDS)
    finally:
        for task in tasks.values():
            task.cancel()


async def _play_one_game(room: Room) -> None:
    company, record = BotRunner(), room.record
    with suppress(Exception):  # The bots will meet the same fault, and report it.
        await asyncio.to_thread(_kind(record).prepare, hosting.deck(record), record.lang)
    try:
        while _has_work(room) and room.record.games_begun == record.games_begun:
            company.play(room)
            await asyncio.sleep(GLANCE_SECONDS)
    finally:
        room.watchers.discard(company.stir)


def _has_work(room: Room) -> bool:
    """Bots rest during a break and while nobody looks, so they never keep a room open."""
    record, live = room.record, room.live
    return (
        any(live.online.values())
        and any(player.played_by_bot for player in record.players)
        and not (live.closed or record.paused)
        and record.phase == "playing"
    )
