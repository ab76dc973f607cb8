"""The changes of one event, which are stored together or not at all."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import Any

from games.game import Action, IllegalMove, Json, Seat
from igroskaz.refusal import Refusal
from igroskaz.rooms.record import Move, Record


@dataclass(frozen=True)
class Step:
    """An action that the game took."""

    action: Action
    is_move: bool  # A player chose it. Otherwise it is a fact that the room reported.


@dataclass
class Transaction:
    record: Record
    number: int  # In the log.
    at: float  # Game time.
    steps: list[Step] = field(default_factory=list)
    news: list[Json] = field(default_factory=list)
    receipt: str | None = None  # Of the tap that caused it.
    earlier_game: int | None = None  # The news is about this earlier game, not the present one.

    def change(self, **fields: Any) -> None:
        self.record = replace(self.record, **fields)

    def move(self, seat: Seat | None, type: str, args: Mapping[str, Any], *, spoken: bool) -> None:
        rules, before = self.record.rules, self.record.play
        action = self._apply(seat, type, args)
        # An offer to undo a secret move would tell the table that it was made.
        in_the_open = rules.view(before, None) != rules.view(self.record.play, None)
        self.steps.append(Step(action, is_move=True))
        move = Move(self.number, type, seat, self.at)
        if in_the_open:
            self.change(last_move=move)
        if spoken:
            self.change(last_spoken=move)

    def fact(self, type: str, args: Mapping[str, Any]) -> None:
        self.steps.append(Step(self._apply(None, type, args), is_move=False))

    def _apply(self, seat: Seat | None, type: str, args: Mapping[str, Any]) -> Action:
        action = Action(type, seat, args, self.at, chance())
        rules = self.record.rules
        try:
            play = rules.apply(self.record.play, action)
        except IllegalMove as illegal:
            raise refused(illegal) from None
        self.change(play=play)
        self.news.extend(rules.news(play))
        return action


def chance() -> int:
    return secrets.randbits(63)


def refused(illegal: IllegalMove, status: int = HTTPStatus.CONFLICT) -> Refusal:
    return Refusal(illegal.code, status, **illegal.details)
