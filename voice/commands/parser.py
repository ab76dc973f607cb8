"""Walks the templates over a phrase, and lists every command that its words could be."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from voice.commands.grammar import Grammar
from voice.commands.language import Language
from voice.commands.names import FAR, GUESSED, NEAR, Named, Names
from voice.commands.templates import Goal, Graph, Node
from voice.reading import Command
from voice.text.words import Break, Word, break_before

UNKNOWN_NAME = 2.0  # The doubt of a name that is nobody's at this table.
MOST_JOINED_WORDS = 3  # A recogniser may cut one long word into this many.
MOST_FILLER_WORDS = 12
LEAST_GLUED_LETTERS = 2
Slots = Mapping[str, str | None]


@dataclass(frozen=True)
class Candidate:
    """Words that fit a template. What stands around them decides whether they are a command."""

    command: Command
    also: tuple[Command, ...]  # The same from other players: "Bravo from Lena and Peter".
    start: int  # Of the command's own words.
    end: int
    before: Break  # The least punctuation between it and narration.
    after: Break
    doubt: float


class Parser:
    """The commands that could begin at each word of one phrase."""

    def __init__(
        self, words: list[Word], language: Language, grammar: Grammar, players: Names, cards: Names
    ) -> None:
        self._words = words
        self._language = language
        self._grammar = grammar
        self._players = players
        self._cards = cards
        self._found: dict[tuple[int, bool], list[Candidate]] = {}

    def candidates(self, start: int, *, midway: bool = False) -> list[Candidate]:
        """What begins at this word; `midway` through a clause, only what is unmistakable."""
        if (start, midway) not in self._found:
            graph = self._grammar.unmistakable if midway else self._grammar.commands
            walks = self._walk(graph.start, start, {}, 0, begun=False)
            found = (_candidate(start, *walk) for walk in walks)
            self._found[start, midway] = [each for each in found if each.start < each.end]
        return self._found[start, midway]

    def skip(self, fillers: Graph, start: int, most: int = MOST_FILLER_WORDS) -> list[int]:
        """Every place that a run of these fillers could end, the empty run included."""
        ends, waiting = {start}, [(fillers.start, start)]
        while waiting:
            node, at = waiting.pop()
            if node.exits.goals and at not in ends:
                ends.add(at)
                waiting.append((fillers.start, at))
            if at < min(len(self._words), start + most):
                text = self._words[at].text
                if text in node.exits.words:
                    waiting.append((node.exits.words[text], at + 1))
                if text in self._language.hesitations and at + 1 not in ends:
                    ends.add(at + 1)
                    waiting.append((fillers.start, at + 1))
        return sorted(ends)

    def _walk(
        self, node: Node, at: int, slots: Slots, doubt: float, *, begun: bool = True
    ) -> Iterator[tuple[Goal, int, Slots, float]]:
        exits = node.exits
        for goal in exits.goals:
            yield goal, at, slots, doubt
        for slot, target in exits.slots.items():
            for filled, end, added in self._fill(slot, at):
                yield from self._walk(target, end, {**slots, **filled}, doubt + added)
        if at == len(self._words):
            return
        if exits.words:
            for text, end, added in self._spellings(at):
                if text in exits.words:
                    yield from self._walk(exits.words[text], end, slots, doubt + added)
        if begun and (exits.words or exits.slots):
            end = at
            while end < len(self._words) and self._words[end].text in self._language.hesitations:
                end += 1
            if end > at:
                yield from (w for w in self._walk(node, end, slots, doubt) if w[1] > end)

    def _spellings(self, at: int) -> Iterator[tuple[str, int, float]]:
        """The words of the templates that the word here, or a few joined, could be."""
        known = self._grammar.commands.vocabulary
        texts = self._run(at, MOST_JOINED_WORDS, Break.COMMA)
        yield texts[0], at + 1, 0
        for length in range(1, len(texts) + 1):
            text = "".join(texts[:length])
            if length > 1 and text in known and min(map(len, texts[:length])) > 1:
                yield text, at + length, GUESSED / 2
            elif not known.issuperset(texts[:length]) and not self._hides_a_word(texts[:length]):
                for keyword in self._grammar.keywords_like(text):
                    yield keyword, at + length, GUESSED * length

    def _hides_a_word(self, texts: list[str]) -> bool:
        """Whether joining these would swallow a word that counts, as in "he interrupts"."""
        return len(texts) > 1 and any(
            text in self._language.not_names or text in self._grammar.keywords for text in texts
        )

    def _fill(self, slot: str, at: int) -> Iterator[tuple[Slots, int, float]]:
        name, _, value = slot.partition("=")
        if value or name in ("start", "stop"):
            yield {name: value or str(at)}, at, 0
        elif at < len(self._words):
            field = {
                "giver": "player",
                "doer": "player",
                "rival": "choice",
                "also": f"also {at}",
            }.get(name, name)
            for named in self._named(name, at):
                yield {field: named.label}, at + named.length, named.doubt

    def _named(self, slot: str, at: int) -> list[Named]:
        if slot == "unknown":
            return [Named(None, 1, UNKNOWN_NAME)]
        if slot == "card":
            words = self._run(at, self._cards.longest, Break.SENTENCE)
            return self._cards.find(words, declined=False, reach=NEAR)
        return self._players.find(
            self._run(at, self._players.longest, Break.COMMA),
            declined=slot not in ("player", "doer"),
            reach=FAR if slot in ("giver", "doer") else NEAR,
        )

    def _run(self, at: int, most: int, until: Break) -> list[str]:
        end = at + 1
        while end - at < most and break_before(self._words, end) < until:
            end += 1
        return [word.text for word in self._words[at:end]]


def _candidate(start: int, goal: Goal, end: int, slots: Slots, doubt: float) -> Candidate:
    assert goal.command
    number = slots.get("amount")
    command = Command(
        goal.command,
        slots.get("player"),
        int(number) if number else goal.amount,
        slots.get("card"),
        slots.get("choice"),
        doubtful=goal.doubtful,
        cheer=goal.amount is not None and not number,
    )
    # A guess must not take words out of the middle of a sentence.
    least = Break.SENTENCE if doubt >= GUESSED else Break.NONE
    before = goal.before if goal.before == Break.NONE else max(goal.before, least)
    start, end = int(slots.get("start") or start), int(slots.get("stop") or end)
    also = tuple(replace(command, player=slots[slot]) for slot in slots if slot.startswith("also"))
    return Candidate(command, also, start, end, before, max(goal.after, least), doubt)


def unglue(words: list[Word], heads: tuple[str, ...]) -> list[Word]:
    """Splits each word that begins with one of `heads`: a recogniser wrote two words as one."""
    parted = []
    for word in words:
        head = next((head for head in heads if word.text.startswith(head)), "")
        tail = word.text.removeprefix(head)
        if head and len(tail) >= LEAST_GLUED_LETTERS:
            cut = word.start + len(head)
            parted.append(replace(word, text=head, end=cut))
            parted.append(Word(tail, cut, word.end, "", Break.NONE, word.quoted, capital=False))
        else:
            parted.append(word)
    return parted
