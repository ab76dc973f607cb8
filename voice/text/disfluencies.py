"""Finds the fillers, stutters and false starts in a transcript. In doubt, it finds nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from voice.languages import folder_of, read_toml
from voice.text.words import Break, Word, break_before, split_words

REPEAT_WORDS = 5  # The longest run that is taken for a stutter.
RESTART_WORDS = 8  # How far back a broken-off clause may have begun.
STRONG_EDIT_WORDS = 6  # How many words "no, sorry" can take back.
WEAK_EDIT_WORDS = 3  # The same for a bare "no".
SPEECH_VERB_WORDS = 2  # "Well, said the king": how far the verb may stand.
BREAK_OFF = re.compile(r"--|-\s|[—–…]|\.\.")

Kind = Literal["filler", "stutter", "false_start"]
Phrases = frozenset[tuple[str, ...]]


@dataclass(frozen=True)
class Habits:
    """A language's `disfluencies.toml`, where each field is explained."""

    hesitations: re.Pattern[str]
    fillers: Phrases
    strong_edits: Phrases
    weak_edits: Phrases
    unpaused_edits: Phrases
    groups: tuple[frozenset[str], ...]
    endings: bool
    unfinished: frozenset[str]
    unfinished_without_comma: frozenset[str]
    conjunctions: frozenset[str]
    prefixes: frozenset[str]
    capitals: frozenset[str]
    clause_openers: frozenset[str]
    speech_verbs: frozenset[str]


@dataclass(frozen=True)
class Disfluency:
    kind: Kind
    start: int  # In the text.
    end: int


@cache
def habits(lang: str) -> Habits:
    """A language without the file has no disfluencies."""
    path = folder_of(lang) / "disfluencies.toml"
    data = read_toml(path) if path.is_file() else {}

    def phrases(key: str) -> Phrases:
        return frozenset(tuple(phrase.split()) for phrase in data.get(key, ()))

    def words(key: str) -> frozenset[str]:
        return frozenset(data.get(key, "").split())

    return Habits(
        re.compile(data.get("hesitations", "")),
        phrases("fillers"),
        phrases("strong_edits"),
        phrases("weak_edits"),
        phrases("unpaused_edits"),
        tuple(frozenset(group.split()) for group in data.get("groups", ())),
        data.get("endings", False),
        words("unfinished"),
        words("unfinished_without_comma"),
        words("conjunctions"),
        words("prefixes"),
        words("capitals"),
        words("clause_openers"),
        words("speech_verbs"),
    )


def find_disfluencies(text: str, lang: str) -> list[Disfluency]:
    """In the order of the text. Words in quotation marks are a character's, and are left alone."""
    finder, found = _Finder(split_words(text), habits(lang)), []
    steps: tuple[tuple[Kind, Iterator[range]], ...] = (
        ("filler", finder.hesitations()),
        ("stutter", finder.fragments()),
        ("stutter", finder.repeats()),
        ("false_start", finder.edits()),
        ("filler", finder.fillers()),
        ("stutter", finder.repeats()),
        ("false_start", finder.restarts()),
    )
    for kind, runs in steps:  # Each step sees only the words that the earlier ones left.
        spoken = [run for run in runs if not any(finder.words[n].quoted for n in run)]
        found += [
            Disfluency(kind, finder.words[r[0]].start, finder.words[r[-1]].end) for r in spoken
        ]
        finder.drop({n for run in spoken for n in run})
    merged: list[Disfluency] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if merged and each.start < merged[-1].end:  # A filler inside a false start, for one.
            merged[-1] = replace(merged[-1], end=max(each.end, merged[-1].end))
        else:
            merged.append(each)
    return merged


def without_false_starts(text: str, lang: str) -> str:
    """The words that the speaker took back become spaces, so the others keep their places."""
    for each in find_disfluencies(text, lang):
        if each.kind == "false_start":
            text = text[: each.start] + " " * (each.end - each.start) + text[each.end :]
    return text


class _Finder:
    """Each public method gives the runs of words of one kind, as ranges of indexes."""

    def __init__(self, words: list[Word], habits: Habits) -> None:
        self.words, self._habits = words, habits

    def drop(self, indexes: set[int]) -> None:
        """The word after a dropped run takes over the stronger punctuation of its two ends."""
        kept: list[Word] = []
        first: Word | None = None
        for n, word in enumerate(self.words):
            if n in indexes:
                first = first or word
                continue
            if first and first.parted > word.parted:
                word = replace(word, gap=first.gap, parted=first.parted)
            kept.append(word)
            first = None
        self.words = kept

    def hesitations(self) -> Iterator[range]:
        """Whole hyphenated runs: «э-э-э» and "mm-hmm" go, while "uh-oh" stays."""
        words, start = self.words, 0
        for end in range(1, len(words) + 1):
            if end < len(words) and words[end].gap == "-":
                continue
            parts = [word.text for word in words[start:end]]
            joined = "".join(parts)
            is_sound = self._habits.hesitations.fullmatch
            is_unit = start > 0 and words[start - 1].text.isdigit() and not words[start].parted
            hesitates = is_sound(joined) or all(map(is_sound, parts))
            if hesitates and not is_unit and not self._is_speech(start, end):
                yield range(start, end)
            start = end

    def fillers(self) -> Iterator[range]:
        for start, end in self._set_off(self._habits.fillers):
            before, after = self.words[start].parted, break_before(self.words, end)
            doubled = self.words[start].text in self._texts(start - 1, start) + self._texts(
                end, end + 1
            )
            closes = after and before == Break.COMMA and end - start > 1
            if (after == Break.COMMA or closes) and not doubled:  # «Ну, ну» is a character's.
                yield range(start, end)

    def edits(self) -> Iterator[range]:
        """The words that were taken back, with the "no, sorry" that took them."""
        strong = self._habits.strong_edits
        for start, end in self._set_off(
            strong | self._habits.weak_edits | self._habits.unpaused_edits
        ):
            if not start or end == len(self.words):
                continue
            is_strong = self._texts(start, end) in strong
            within = self.words[start].parted == Break.COMMA >= self.words[end].parted
            paused = (
                self.words[end].parted or self._texts(start, end) in self._habits.unpaused_edits
            )
            if is_strong or (within and paused and ";" not in self.words[start].gap):
                first = self._taken_back(start, end, is_strong)
                if first is not None:
                    yield range(first, end)

    def fragments(self) -> Iterator[range]:
        """The beginnings in "b-b-bear" and "dra... dragon"."""
        habits, words = self._habits, self.words
        real = habits.unfinished | habits.unfinished_without_comma | habits.prefixes
        for n in range(len(words) - 1):
            part, gap = words[n].text, words[n + 1].gap
            whole = next((word.text for word in words[n + 1 :] if word.text != part), part)
            if not part.isalpha() or whole == part or not whole.startswith(part):
                continue
            if gap == "-":
                broken = len(part) <= 2 and part not in habits.prefixes
            else:
                broken = bool(BREAK_OFF.search(gap)) and part not in real and len(part) <= 4
            if broken and len(whole) > len(part) + 1:
                yield range(n, n + 1)

    def repeats(self) -> Iterator[range]:
        """Only words that cannot end a sentence: "in a, in a" goes, and "well, well" stays."""
        words, start = self.words, 0
        while start < len(words):
            lengths = range(min(REPEAT_WORDS, (len(words) - start) // 2), 0, -1)
            length = next((n for n in lengths if self._is_stutter(start, start + n)), 0)
            if length:
                yield range(start, start + length)
            start += length or 1

    def restarts(self) -> Iterator[range]:
        """A clause that breaks off and is begun again with the same words."""
        words = self.words
        for again in range(1, len(words) - 1):
            if not BREAK_OFF.search(words[again].gap):
                continue
            unfinished = words[again - 1].text in self._habits.unfinished
            if not unfinished and "--" not in words[again].gap:
                continue
            shared = 1 if unfinished else 2
            for start in self._back_from(again, RESTART_WORDS):
                if self._texts(start, start + shared) == self._texts(again, again + shared):
                    yield range(start, again)
                    break

    def _is_stutter(self, start: int, end: int) -> bool:
        words, habits = self.words, self._habits
        if self._texts(start, end) != self._texts(end, 2 * end - start):
            return False
        last, between = words[end - 1].text, words[end]
        if any(word.parted >= Break.SENTENCE for word in words[start + 1 : end]):
            return False
        if between.gap == "-" and end - start == 1 and len(last) > 1:
            return False
        if last in habits.conjunctions and end - start > 1:
            return False
        if between.parted and not BREAK_OFF.search(between.gap):
            opens_clause = bool(words[start].parted) and last in habits.unfinished_without_comma
            return between.parted == Break.COMMA and (
                last in habits.unfinished or (opens_clause and end - start == 1)
            )
        return last in habits.unfinished | habits.unfinished_without_comma

    def _taken_back(self, edit: int, new: int, is_strong: bool) -> int | None:
        """Where the words begin that those from `new` on replace."""
        words, habits = self.words, self._habits
        first = words[new].text
        reach = list(self._back_from(edit, STRONG_EDIT_WORDS if is_strong else WEAK_EDIT_WORDS))
        group = next((group for group in habits.groups if first in group), frozenset())
        same = [n for n in reach if words[n].text == first]
        alike = [n for n in reach if words[n].text in group]
        if mirrored := alike or (same if is_strong or len(reach) > 1 else []):
            return (same or mirrored)[0]
        if group or first in habits.unfinished | habits.unfinished_without_comma:
            return None
        if habits.endings:
            for letters in (2, 1):
                if ends := [n for n in reach[:2] if words[n].text[-letters:] == first[-letters:]]:
                    return ends[0]
        in_clause = words[edit].parted == Break.COMMA and not words[edit - 1].parted
        return edit - 1 if is_strong and in_clause else None  # Not the "oh" of "oh, no, sorry".

    def _set_off(self, phrases: Phrases) -> Iterator[tuple[int, int]]:
        """The longest of these phrases at each place that follows punctuation."""
        start, longest = 0, max(map(len, phrases), default=0)
        while start < len(self.words):
            ends = range(min(start + longest, len(self.words)), start, -1)
            end = next((end for end in ends if self._texts(start, end) in phrases), None)
            if end and self.words[start].parted and not self._is_speech(start, end):
                yield start, end
            start = end or start + 1

    def _back_from(self, index: int, count: int) -> Iterator[int]:
        """The indexes before this one, nearest first, within one sentence."""
        for n in range(index - 1, max(index - count, 0) - 1, -1):
            yield n
            if self.words[n].parted >= Break.SENTENCE:
                return

    def _is_speech(self, start: int, end: int) -> bool:
        """Whether a character says these words, though no quotation marks were written."""
        opens = self.words[start].parted
        before = self.words[start - 1 : start] if opens == Break.COMMA else []
        after = self.words[end : end + SPEECH_VERB_WORDS] if opens >= Break.SENTENCE else []
        return any(word.text in self._habits.speech_verbs for word in (*before, *after))

    def _texts(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(word.text for word in self.words[start:end])
