"""Turns a teller's spoken lines into written ones. It only removes words, and never adds any."""

import re
from collections.abc import Sequence, Set
from itertools import accumulate

from voice.text.disfluencies import Disfluency, find_disfluencies, habits
from voice.text.words import Break, folded_words, split_words

PAUSE = r"(?:[\s,;:…—–-]|\.\.+)*"  # What may stand around a disfluency.
LEADING_PAUSE, TRAILING_PAUSE = re.compile(PAUSE), re.compile(rf"(?<![\s,;:…—–-]){PAUSE}$")
CLOSED = re.compile(r"""[.!?…]["'»”’)\]]*$""")
DANGLING = re.compile(r"[,;:—–-]$")


def tidied(lines: Sequence[str], lang: str, names: Set[str] = frozenset()) -> list[str]:
    """Lines that one teller said in a row, so that a sentence may run from one into the next.

    `names` are the folded words that keep their capital in mid-sentence.
    """
    spaced = [("\n" if line[:1].isupper() else " ") + line for line in lines]
    found = find_disfluencies("".join(spaced), lang)
    results: list[str] = []
    continued = taken_back = False  # How the last line that kept any words ended.
    for n, (line, end) in enumerate(zip(lines, accumulate(map(len, spaced)), strict=True)):
        start = end - len(line)
        cuts = [
            Disfluency(each.kind, max(each.start - start, 0), min(each.end, end) - start)
            for each in found
            if each.start < end and each.end > start
        ]
        broken_off = any(c.kind != "filler" and not folded_words(line[c.end :]) for c in cuts)
        for cut in reversed(cuts):
            line = _without(line, cut, lang, names).rstrip()
        if not folded_words(line):
            results.append("" if cuts else line)
            continue
        line = _lowered(line, lang, names) if taken_back else line
        line = line if continued else _capitalised(line)
        taken_back = broken_off and not CLOSED.search(line)
        continued = taken_back or (n + 1 < len(lines) and _is_unfinished(line, lang))
        results.append(_with_capitals(line if continued else _closed(line), lang))
    return results


def finished(line: str) -> str:
    """With a capital and a full stop."""
    return _closed(_capitalised(line)) if folded_words(line) else line


def joined(first: str, second: str, lang: str, names: Set[str]) -> str:
    """One sentence out of two lines that a pause had cut apart."""
    if first.endswith(".") and not first.endswith(".."):
        return f"{first[:-1]} {_lowered(second, lang, names)}"
    return f"{first} {second}".strip()


def _without(line: str, cut: Disfluency, lang: str, names: Set[str]) -> str:
    before, after = line[: cut.start], line[cut.end :]
    pause = LEADING_PAUSE.match(after)
    after = after[pause.end() :] if pause else after
    opens = not folded_words(before) or bool(CLOSED.search(before.rstrip()))
    if opens and not before.rstrip().endswith(("..", "…")):
        return before + _capitalised(after.lstrip(".!? ")) if before else after.lstrip(".!? ")
    if cut.kind == "false_start" and after[:1] in (".", "!"):
        return before + _lowered(after.lstrip(".! "), lang, names)
    if cut.kind != "filler":
        return before + after
    kept = TRAILING_PAUSE.sub("", before)
    if not after[:1].isalnum() and not after.startswith(('"', "«", "“", "(")):
        return kept + after
    following, last = folded_words(after)[:1], folded_words(kept)[-1:]
    new_clause = habits(lang).clause_openers.intersection(following)
    if ":" in before[len(kept) :] or (new_clause and habits(lang).unfinished.isdisjoint(last)):
        return before + after
    return f"{kept} {after}"


def _is_unfinished(line: str, lang: str) -> bool:
    dangles = folded_words(line)[-1] in habits(lang).unfinished and line[-1].isalnum()
    return dangles or bool(DANGLING.search(line))


def _closed(line: str) -> str:
    line = line.rstrip()
    return line if CLOSED.search(line) else f"{line.rstrip(',;:—–- ')}."


def _capitalised(text: str) -> str:
    return re.sub(r"^(\W*)(\w)", lambda found: found[1] + found[2].upper(), text)


def _lowered(text: str, lang: str, names: Set[str]) -> str:
    first = folded_words(text)[:1]
    if names.isdisjoint(first) and not text[1:2].isupper():
        return _with_capitals(text[:1].lower() + text[1:], lang)
    return text


def _with_capitals(line: str, lang: str) -> str:
    """After each full stop, and in words such as "I"."""
    letters, words = list(line), split_words(line)
    for before, word in zip([None, *words], words, strict=False):
        stem = re.split("['’]", line[word.start : word.end])[0]
        abbreviated = before is None or before.end - before.start < 3 or word.gap != ". "
        after_stop = word.parted == Break.SENTENCE and not abbreviated
        if after_stop or (stem in habits(lang).capitals and line[word.end :][:1] != "."):
            letters[word.start] = letters[word.start].upper()
    return "".join(letters)
