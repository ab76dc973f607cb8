"""Compiles templates into a graph of words, so that all of them are tried in one walk.

`(a|b)` is a choice, `[a]` is optional, `<rule>` stands for a named template, `{slot}` is filled
from the words, and `{slot=value}` is filled with no word said.
"""

import re
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from voice.text.words import Break, fold_word

_PIECE = re.compile(r"<\w+>|\{[\w=]+\}|[()\[\]|]|[^\s()\[\]|]+")
_CLOSERS = {"(": ")", "[": "]"}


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

    def add(self, template: str, goal: Goal) -> None:
        self._whole(template, self.start).skips.append(Node(goal=goal))

    def _whole(self, template: str, start: Node) -> Node:
        pieces = deque(_PIECE.findall(template))
        end = self._choice(pieces, start)
        if pieces:
            raise ValueError(f"A stray {pieces[0]} in the template: {template}")
        return end

    def _choice(self, pieces: deque[str], start: Node) -> Node:
        end, node = Node(), start
        while pieces and pieces[0] not in _CLOSERS.values():
            piece = pieces.popleft()
            if piece == "|":
                node.skips.append(end)
                node = start
            else:
                node = self._piece(piece, pieces, node)
        node.skips.append(end)
        return end

    def _piece(self, piece: str, pieces: deque[str], start: Node) -> Node:
        if piece in _CLOSERS:
            end = self._choice(pieces, start)
            if not pieces or pieces.popleft() != _CLOSERS[piece]:
                raise ValueError(f"A template leaves {piece} open")
            if piece == "[":
                start.skips.append(end)
            return end
        if piece.startswith("<"):
            return self._whole(self._rules[piece[1:-1]], start)
        if not piece.startswith("{"):
            piece = fold_word(piece)
            self.vocabulary.add(piece)
        end = Node()
        start.steps.append((piece, end))
        return end
