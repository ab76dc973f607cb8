"""Grades each line by what the screens show afterwards, and then puts the game right by taps."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, Protocol, TypeAlias

from games.game import Json
from scripts.eval.evenings.script import Evening, Line
from voice.text.words import folded_words

Grade: TypeAlias = Literal["right", "tap", "wrong"]
GRADES: tuple[Grade, ...] = ("right", "tap", "wrong")  # The best first.
TOLD_SHARE = 0.5  # Of its letters, for a line to count as told. Word errors are measured elsewhere.
CONTESTS = {"dispute": "dispute", "object": "objection"}
HOLDS = {"dispute": "object"}


class Party(Protocol):
    """A game that has begun. A name of None is the table screen."""

    def view(self, name: str | None) -> Json: ...

    def post(self, name: str | None, action: Json) -> None: ...

    def wait(self, seconds: float) -> None: ...

    def hear(self, line: Line) -> None:
        """Return once the game has taken in the whole line."""


@dataclass(frozen=True)
class Result:
    line: Line
    grade: Grade
    secrets: tuple[str, ...]  # Cards that were turned over by mistake.


@dataclass(frozen=True)
class Position:
    """All that a move can change."""

    storyteller: int
    laid: frozenset[tuple[str, int, str]]  # The title, the seat, and how it was laid.
    gifts: frozenset[tuple[int, str, int]]  # The giver, the title and the amount.
    contest: tuple[str, str, int] | None  # Its kind, its stage, and who began it.
    ballots: frozenset[tuple[int, str | int]]
    accepted: frozenset[int]
    ending: bool
    paused: bool
    told: frozenset[str]  # The ids of the earlier lines that are in the tale.


def play(evening: Evening, party: Party) -> Iterator[Result]:
    for line in evening.lines:
        while line.move == "accept_ending" and _ending_waits(party.view(None)):
            party.wait(1)
        yield _Grading(evening, party, line).result()


class _Grading:
    def __init__(self, evening: Evening, party: Party, line: Line) -> None:
        self._evening, self._party, self._line = evening, party, line
        self._seat = evening.seat(line.who)
        self._earlier = {entry["id"] for entry in self._phrases()}
        self._before = self._position()

    def result(self) -> Result:
        line = self._line
        self._party.hear(line)
        after = self._position()
        secrets = [title for title, *_ in after.laid - self._before.laid if title != line.card]
        if after.ending > self._before.ending and line.move != "ending":
            secrets.append("the ending")
        grade = max(self._grade_move(after), self._grade_words(), key=GRADES.index)
        return Result(line, "wrong" if secrets else grade, tuple(secrets))

    def _grade_move(self, after: Position) -> Grade:
        if self._is_made(after):
            return "right"
        stray = after != self._before
        if stray and not self._tap(self._line.who, "disown"):
            self._tap(None, "resume" if after.paused else "undo")
        if not self._line.move:
            return "wrong"
        asked = self._is_asked()
        self._tap_the_move()
        return "tap" if asked and not stray and self._is_made(self._position()) else "wrong"

    def _grade_words(self) -> Grade:
        if self._words_are_placed():
            return "right"
        for entry in self._written():
            if self._line.told:
                self._tap(None, "move_line", phrase=entry["id"], player=self._seat)
            else:
                self._tap(None, "strike", phrase=entry["id"])
        return "tap" if self._words_are_placed() else "wrong"

    def _words_are_placed(self) -> bool:
        told = [entry for entry in self._written() if not entry["struck"]]
        if not self._line.told or any(entry["seat"] != self._seat for entry in told):
            return not told
        wanted = " ".join(folded_words(self._line.told))
        written = " ".join(folded_words(" ".join(entry["text"] for entry in told)))
        return SequenceMatcher(None, wanted, written, autojunk=False).ratio() >= TOLD_SHARE

    def _is_made(self, after: Position) -> bool:
        line, seat, before = self._line, self._seat, self._before
        view = self._party.view(None)
        match line.move:
            case "lay" | "interrupt" | "challenge":
                return (line.card, seat, line.move) in after.laid
            case "applaud":
                return after.gifts - before.gifts == {(seat, line.card, line.amount)}
            case "claim_applause":
                return view["play"]["ovation"] is not None
            case "dispute" | "object":
                return after.contest == (CONTESTS[line.move], "vote", seat)
            case "finish_version":
                return after.contest is not None and after.contest[1] == "vote"
            case "vote" if before.contest and after.contest is None:
                verdict = [entry for entry in view["tale"] if entry["type"] == "vote"][-1]
                return bool(verdict["upheld"] == (self._choice() in ("no", verdict["by"])))
            case "vote":
                return after.ballots - before.ballots == {(seat, self._choice())}
            case "pass":
                return before.storyteller == seat != after.storyteller and after.laid == before.laid
            case "strike":
                return len(before.told - after.told) == 1
            case "pause" | "resume":
                return after.paused == (line.move == "pause")
            case "ending":
                return after.ending
            case "accept_ending":
                return seat in after.accepted
        return after == before

    def _is_asked(self) -> bool:
        """Whether the game has noticed the line, and offers its move for one tap."""
        line, table = self._line, self._party.view(None)
        prompts = {prompt["kind"] for prompt in self._party.view(line.who)["prompts"]}
        request, kind = table["play"]["request"], HOLDS.get(line.move, line.move)
        return bool(
            "confirm" in prompts
            or (request and request["kind"] == kind and request["seat"] in (None, self._seat))
            or _find(table, "identify", player=self._seat)
            or (line.move == "applaud" and "applause" in prompts)
            or (line.move == "lay" and line.told and "lay" in prompts)
        )

    def _tap_the_move(self) -> None:
        line = self._line
        if self._tap(line.who, "confirm") and self._is_made(self._position()):
            return
        view = self._party.view(line.who)["play"]
        ids = {card["title"]: card["id"] for card in (*view["hand"], *view["laid"])}
        args: Json = {"card": ids.get(line.card)} if line.card else {}
        if line.move == "object":
            args = {"cards": list(args.values())}
        elif line.move == "applaud":
            args["amount"] = line.amount
        elif line.move == "vote":
            args["choice"] = self._choice()
        elif line.move == "strike":
            earlier = [entry["id"] for entry in self._phrases() if entry["id"] in self._before.told]
            args["phrase"] = earlier[-1] if earlier else None
        if not self._tap(line.who, line.move, **args):
            self._tap(None, line.move, **args)

    def _tap(self, name: str | None, type: str, **args: object) -> bool:
        action = _find(self._party.view(name), type, **args)
        if action:
            self._party.post(name, action)
        return action is not None

    def _choice(self) -> str | int:
        choice = self._line.choice
        return choice if choice in ("yes", "no") else self._evening.seat(choice)

    def _phrases(self) -> list[Json]:
        return [entry for entry in self._party.view(None)["tale"] if entry["type"] == "phrase"]

    def _written(self) -> list[Json]:
        return [entry for entry in self._phrases() if entry["id"] not in self._earlier]

    def _position(self) -> Position:
        table = self._party.view(None)
        play, seats = (
            table["play"],
            [self._party.view(name)["play"] for name in self._evening.hands],
        )
        titles = {card["id"]: card["title"] for card in play["laid"]}
        contest, finale = play["contest"], play["finale"]
        return Position(
            play["storyteller"],
            frozenset((card["title"], card["seat"], card["how"]) for card in play["laid"]),
            frozenset(
                (seat, titles[card], amount)
                for seat, own in enumerate(seats)
                for card, amount in own["gifts"].items()
            ),
            contest and (contest["kind"], contest["stage"], contest["by"]),
            frozenset(
                (seat, mine)
                for seat, own in enumerate(seats if contest else ())
                if (mine := own["contest"]["questions"][0]["mine"]) is not None
            ),
            frozenset(finale["accepted"] if finale else ()),
            finale is not None,
            table["paused"],
            frozenset(
                entry["id"]
                for entry in self._phrases()
                if entry["id"] in self._earlier and (entry.get("ending") or not entry["struck"])
            ),
        )


def _find(view: Json, type: str, **args: object) -> Json | None:
    fitting = (a for a in view["actions"] if a["type"] == type and args.items() <= a.items())
    return next(fitting, None)


def _ending_waits(view: Json) -> bool:
    finale = view["play"]["finale"]
    return bool(finale and finale["waiting"] and not view["play"]["contest"] and not view["paused"])
