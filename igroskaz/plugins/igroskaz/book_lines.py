"""The chronicle's phrases as the book prints them: tidied, unless somebody corrected them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from rapidfuzz import fuzz

from games.game import Json
from igroskaz.book import tidy
from igroskaz.book.misheard import Spellings
from igroskaz.plugin_api.tale import Phrase
from voice.commands.reader import CommandReader
from voice.matching.matcher import Matcher
from voice.reading import Command
from voice.table import CardText, Table
from voice.text.words import folded_words, split_words

LANGUAGES = Path(__file__).parent / "languages"
PART = "part"
"""The type of an entry for the second half of a phrase that was split in the book."""
ENDING_LINES = 3  # The ending may have been read aloud in this many of the last lines.
ENDING_WORDS = 3  # Fewer of its words may be chance.
ENDING_LIKENESS = 85  # Percent.


def in_order(entries: Sequence[Json]) -> list[Json]:
    """The chronicle, with each part of a split phrase as a phrase after its first half."""
    parts: dict[str, list[Json]] = defaultdict(list)
    for entry in entries:
        if entry["type"] == PART:
            parts[entry["after"]].insert(0, entry)

    def with_parts(entry: Json) -> Iterator[Json]:
        yield entry
        for part in parts.get(entry["key"], ()):
            yield from with_parts({**entry, "joined": False, **part, "type": "phrase"})

    return [each for entry in entries if entry["type"] != PART for each in with_parts(entry)]


def phrases(entries: Sequence[Json], lang: str) -> list[Phrase]:
    """`entries` are in order. Table talk is included, so that it can be brought back."""
    lines = [
        entry
        for entry in entries
        if entry["type"] == "phrase"
        and not any(entry.get(mark) for mark in ("rejected", "ending", "joined"))
    ]
    told = [line for line in lines if not line["struck"]]
    tidied = {line["key"]: line["text"] for line in lines}
    tidied.update(zip((line["key"] for line in told), _tidied(told, entries, lang), strict=True))
    return [
        Phrase(
            line["key"],
            line["seat"],
            line["text"] if _is_corrected(line) else tidied[line["key"]],
            _heard(line),
            tidied[line["key"]],
            doubtful=bool(line.get("doubtful")) and not _is_corrected(line),
            talk=line["struck"],
        )
        for line in lines
    ]


def _tidied(lines: Sequence[Json], entries: Sequence[Json], lang: str) -> list[str]:
    """Of the words as heard, even for a corrected line: one tap can bring this version back."""
    if not lines:
        return []
    cards = [entry for entry in entries if entry["type"] == "card"]
    titles = {card["card"]["title"] for card in cards}
    trusted = [line["text"] for line in lines if line.get("typed") or _is_corrected(line)]
    spellings = Spellings([line["text"] for line in lines], trusted, titles, lang)
    commands = LANGUAGES / lang / "speech" / "commands.toml"
    reader = CommandReader(Table(lang, (), tuple(map(CardText, titles)), commands=commands))
    texts: list[str] = []
    for (_, typed), group in groupby(lines, lambda line: (line["seat"], line.get("typed"))):
        run = list(group)
        if typed:
            texts += (tidy.finished(_heard(line)) for line in run)
            continue
        spoken = _without_commands([_heard(line) for line in run], reader)
        for line, text in zip(run, tidy.tidied(spoken, lang, spellings.names), strict=True):
            laid = {card["card"]["title"] for card in cards if card["phrase"] == line["key"]}
            texts.append(spellings.mended(text, partial(_lacks, text, laid, lang)))
    for ending in (entry for entry in entries if entry["type"] == "ending" and entry["stands"]):
        texts[-ENDING_LINES:] = [_without_ending(t, ending["text"]) for t in texts[-ENDING_LINES:]]
    return texts


def _without_commands(lines: Sequence[str], reader: CommandReader) -> list[str]:
    """A command that could not apply stays in the chronicle, since a character may have said it."""
    results = []
    for n, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        reading = reader.read(line)
        ours = [_is_a_players(command, opens_turn=not n) for command in reading.commands]
        left_over = ours and all(ours) and not reader.is_attribution(following)
        results.append(reading.narration if left_over else line)
    return results


def _is_a_players(command: Command, *, opens_turn: bool) -> bool:
    if command.command in ("interrupt", "challenge") and opens_turn:
        return True
    return bool(command.card) or command.command in ("claim_applause", "call_vote", "strike")


def _without_ending(line: str, ending: str) -> str:
    """The book prints the ending itself, so a reading of it is cut from the end of a line."""
    words, wanted = split_words(line), " ".join(folded_words(ending))
    tails = [" ".join(word.text for word in words[n:]) for n in range(len(words))]
    if len(words) >= ENDING_WORDS and len(tails[0]) <= len(wanted):
        return "" if fuzz.partial_ratio(tails[0], wanted) >= ENDING_LIKENESS else line
    likeness = [fuzz.ratio(tail, wanted) for tail in tails]
    if max(likeness, default=0) < ENDING_LIKENESS:
        return line
    start = likeness.index(max(likeness))
    return tidy.finished(line[: words[start].start].rstrip()) if start else ""


def _lacks(line: str, laid: set[str], lang: str, title: str) -> bool:
    return title in laid and not Matcher(lang, [CardText(title)], None).match(line)


def _is_corrected(line: Json) -> bool:
    return "heard" in line


def _heard(line: Json) -> str:
    return str(line.get("heard") or line["text"])
