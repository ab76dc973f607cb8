"""Runs the bots of each room: shows them their views, and posts their moves after a delay."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from games.game import Json
from igroskaz.plugin_api.bot import Bot, PlannedMove
from igroskaz.refusal import Refusal
from igroskaz.rooms.chronicle import Chronicle
from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.party import Party
from igroskaz.rooms.record import Record
from igroskaz.rooms.room import Room

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
RECOVERY_SECONDS = 5.0  # A bot that failed, or was refused, tries again after this long.
GAMES_RECALLED = 2  # A bot is shown this many earlier games, so that it need not repeat itself.

Think = Callable[[Callable[[], list[PlannedMove]]], Awaitable[list[PlannedMove]]]


@dataclass
class SeatedBot:
    """One bot in one game. Times are game time."""

    bot: Bot
    noticed: dict[str, float] = field(default_factory=dict)  # When each occasion arose.
    done: set[str] = field(default_factory=set)
    next_check: float = 0.0

    def due(self, moves: list[PlannedMove], now: float) -> PlannedMove | None:
        """The move whose delay is over, if there is one."""
        self.noticed = {move.occasion: self.noticed.get(move.occasion, now) for move in moves}
        self.done &= self.noticed.keys()
        waiting = [move for move in moves if move.occasion not in self.done]
        first = min(waiting, key=self._time, default=None)
        self.next_check = self._time(first) if first else float("inf")
        return first if self.next_check <= now else None

    def _time(self, move: PlannedMove) -> float:
        time = self.noticed[move.occasion] + move.seconds
        return time if move.by is None else min(time, move.by)


class BotRunner:
    """The bots of one room. An exception in a bot is logged, and the game goes on."""

    def __init__(self, seed: str | None = None, think: Think = asyncio.to_thread) -> None:
        """`think` runs a bot's planning. By default that is in a thread, off the event loop."""
        self._think = think
        self._seed = secrets.token_hex(8) if seed is None else seed
        self._bots: dict[int, SeatedBot] = {}  # By the player's number in the room.
        self._stale: set[int] = set()  # The bots whose views may have changed.
        self._game = 0

    async def play(self, room: Room) -> None:
        """Let each bot make at most one move."""
        if not _has_work(room):
            self._bots = {}
            return
        record = room.record
        numbers = [player.number for player in record.players if player.played_by_bot]
        room.watchers.add(self.mark_stale)
        known = self._bots if self._game == record.games_begun else {}
        self._bots = {number: known[number] for number in numbers if number in known}
        self._game = record.games_begun
        for number in numbers:
            try:
                await self._let_play(room, number)
            except Refusal as refusal:
                logger.warning("A bot was refused: %s", refusal.message("en"))
                self._back_off(room, number)
            except Exception:
                logger.exception("A bot failed")
                self._back_off(room, number)

    def mark_stale(self) -> None:
        self._stale = set(self._bots)

    async def _let_play(self, room: Room, number: int) -> None:
        if not self._is_playing(room, number):
            return
        if number not in self._bots:
            record = room.record
            seed = f"{self._seed} {record.games_begun} {number}"
            self._bots[number] = SeatedBot(
                _bot_class(record)(hosting.deck(record), seed, _earlier_games(room))
            )
        seated, now = self._bots[number], room.clock.now()
        if seated.next_check > now and number not in self._stale:
            return
        self._stale.discard(number)
        view = {**room.view(number), "tale": room.chronicle.entries()}
        moves = await self._think(lambda: list(seated.bot.plan(view)))
        if (
            not self._is_playing(room, number)
            or room.record.versions.get(number, 0) != view["version"]
        ):
            self._stale.add(number)  # The game moved on while the bot was thinking.
        elif move := seated.due(moves, now):
            room.post(number, move.ticket)
            await room.saved()
            seated.done.add(move.occasion)

    def _is_playing(self, room: Room, number: int) -> bool:
        record = room.record
        seated = any(p.number == number and p.played_by_bot for p in record.players)
        return seated and _has_work(room) and record.games_begun == self._game

    def _back_off(self, room: Room, number: int) -> None:
        self._stale.discard(number)
        if seated := self._bots.get(number):
            seated.noticed.clear()
            seated.next_check = room.clock.now() + RECOVERY_SECONDS


def _earlier_games(room: Room) -> list[Json]:
    record, log = room.record, room.log
    numbers = range(max(record.games_begun - GAMES_RECALLED, 1), record.games_begun)
    same = (number for number in numbers if log.last_of(number).game == record.game)
    return [entry for number in same for entry in Chronicle(log.news(number)).entries()]


def _bot_class(record: Record) -> type[Bot]:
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
            await asyncio.sleep(POLL_SECONDS)
    finally:
        for task in tasks.values():
            task.cancel()


async def _play_one_game(room: Room) -> None:
    runner, record = BotRunner(), room.record
    with suppress(Exception):  # The bots will meet the same fault, and report it.
        await asyncio.to_thread(_bot_class(record).prepare, hosting.deck(record), record.lang)
    try:
        while _has_work(room) and room.record.games_begun == record.games_begun:
            await runner.play(room)
            await asyncio.sleep(POLL_SECONDS)
    finally:
        room.watchers.discard(runner.mark_stale)


def _has_work(room: Room) -> bool:
    """Bots stop during a break and while no screen is on, so they never keep a room open."""
    record, live = room.record, room.live
    return (
        any(live.online.values())
        and any(player.played_by_bot for player in record.players)
        and not (live.closed or record.paused)
        and record.phase == "playing"
    )
