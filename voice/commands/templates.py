"""Compiles templates into a graph of words, so that all of them are tried in one walk.

`(a|b)` is a choice, `[a]` is optional, `<rule>` stands for a named template, `{slot}` is filled
from the words, and `{slot=value}` is filled with no word said.
"""

import re
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from voice.languages import LanguageError
from voice.text.words import Break, fold_word

_PIECE = re.compile(r"<\w+>|\{[\w=]+\}|[()\[\]|]|[^\s()\[\]|]+")
_CLOSERS = {"(": ")", "[": "]"}
_SAID_SLOT = re.compile(r"\{(player|doer|giver|also|rival|addressed|unknown|card)\}")
_UNSAID_SLOT = re.compile(r"\{(start|stop|amount=[0-9]{1,6}|choice=\w+)\}")
# These bound the time and memory that a malformed file can take.
MOST_DEPTH = 30
MOST_PIECES = 100_000  # Of all the templates, with their rules spelt out.
MOST_WORDS, MOST_SLOTS = 50, 10  # On one way through a template.


@dataclass(frozen=True)
class Goal:
    """What a template means, and the least punctuation between it and narration on each side."""

    command: str | None = None
    before: Break = Break.NONE
    after: Break = Break.NONE
    amount: int | None = None  # When no number is said.
    doubtful: bool = False


@dataclass(eq=False)
class Node:
    """A place in a template."""

    steps: list[tuple[str, "Node"]] = field(default_factory=list)  # By a word or a {slot}.
    skips: list["Node"] = field(default_factory=list)  # Reached with nothing said.
    goal: Goal | None = None
    least_words: int = 0  # On the ways from the start to here.
    most_slots: int = 0

    @cached_property
    def exits(self) -> "Exits":
        """Every step that can follow. It is cached, so read it only after the last `add`."""
        words, slots, goals = defaultdict(list), defaultdict(list), []
        waiting, seen = deque([self]), {self}
        while waiting:
            node = waiting.popleft()
            if node.goal:
                goals.append(node.goal)
            for label, target in node.steps:
                if label.startswith("{"):
                    slots[label[1:-1]].append(target)
                else:
                    words[label].append(target)
            waiting.extend(skip for skip in node.skips if skip not in seen)
            seen.update(node.skips)
        # Templates that begin alike are walked together for as long as they agree.
        return Exits(
            {word: Node(skips=targets) for word, targets in words.items()},
            {slot: Node(skips=targets) for slot, targets in slots.items()},
            tuple(goals),
        )


@dataclass(frozen=True)
class Exits:
    words: Mapping[str, Node]
    slots: Mapping[str, Node]
    goals: tuple[Goal, ...]


class Graph:
    """A set of templates with one start."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        self.start = Node()
        self.vocabulary: set[str] = set()
        self._rules = rules
        self._pieces = 0

    def add(self, template: str, goal: Goal) -> None:
        """Raises `LanguageError` if the template is malformed or too large."""
        try:
            end = self._whole(template, self.start, 0)
            if goal.command and not end.least_words:
                raise LanguageError("it needs no word at all")
        except LanguageError as error:
            raise LanguageError(f"in the template {template[:80]!r}, {error}") from error
        end.skips.append(Node(goal=goal))

    def _whole(self, template: str, start: Node, depth: int) -> Node:
        pieces = deque(_PIECE.findall(template))
        end = self._choice(pieces, start, depth)
        if pieces:
            raise LanguageError(f"{pieces[0]} closes nothing")
        return end

    def _choice(self, pieces: deque[str], start: Node, depth: int) -> Node:
        if depth > MOST_DEPTH:
            raise LanguageError("a rule uses itself, or brackets are nested too deep")
        ends = [start]
        while pieces and pieces[0] not in _CLOSERS.values():
            self._pieces += 1
            if self._pieces > MOST_PIECES:
                raise LanguageError(f"the templates grow past {MOST_PIECES} words and signs")
            piece = pieces.popleft()
            if piece == "|":
                ends.append(start)
            else:
                ends[-1] = self._piece(piece, pieces, ends[-1], depth)
        return _joined(ends)

    def _piece(self, piece: str, pieces: deque[str], start: Node, depth: int) -> Node:
        if piece in _CLOSERS:
            end = self._choice(pieces, start, depth + 1)
            if not pieces or pieces.popleft() != _CLOSERS[piece]:
                raise LanguageError(f"{piece} is left open")
            return _joined([end, start]) if piece == "[" else end
        if piece.startswith("<"):
            if piece[1:-1] not in self._rules:
                raise LanguageError(f"there is no rule {piece}")
            return self._whole(self._rules[piece[1:-1]], start, depth + 1)
        is_slot = piece.startswith("{")
        if not is_slot:
            piece = fold_word(piece)
            self.vocabulary.add(piece)
        elif not (_SAID_SLOT.fullmatch(piece) or _UNSAID_SLOT.fullmatch(piece)):
            raise LanguageError(f"there is no slot {piece}")
        end = Node(
            least_words=start.least_words + (not _UNSAID_SLOT.fullmatch(piece)),
            most_slots=start.most_slots + is_slot,
        )
        if end.least_words > MOST_WORDS or end.most_slots > MOST_SLOTS:
            raise LanguageError(f"there are over {MOST_WORDS} words or {MOST_SLOTS} slots in a row")
        start.steps.append((piece, end))
        return end


def _joined(ends: list[Node]) -> Node:
    """A node that each of these leads to with nothing said."""
    joined = Node(
        least_words=min(end.least_words for end in ends),
        most_slots=max(end.most_slots for end in ends),
    )
    for end in ends:
        end.skips.append(joined)
    return joined
