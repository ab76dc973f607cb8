"""Measures the matcher and the spoken commands on labelled sentences, and lists the errors."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.embeddings.embedder import Embedder
from scripts.eval.tsv import read_rows
from voice.commands.reader import CommandReader
from voice.matching.custom import LexiconMaker
from voice.matching.language import language
from voice.matching.lexicon import lexicons
from voice.matching.matcher import Matcher
from voice.matching.semantic.senses import sense_space
from voice.matching.thresholds import NORMAL
from voice.matching.words import tokens_of
from voice.reading import Match
from voice.table import CardText, Table

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
OWN_PROBES = Path(__file__).with_name("matcher_probes.tsv")
OWN_TALES = Path(__file__).with_name("matcher_tales.tsv")  # Held out, and labelled for every card.
HELD_OUT = [
    f"{part}held-out" for part in ("", "kinds-", "final-", "decks-", "custom-", "unlisted-")
]
TIMED_PHRASES = 100
ALONE_NEARNESS = 0.4  # The least nearness to a card's topic that embeddings alone take for it.

Finder = Callable[[str], list[Match]]
Method = Callable[[Sequence[str], bool], Finder]  # From titles, and whether they are bare.


@dataclass(frozen=True)
class Case:
    """A sentence and a card, and whether a table would accept the one for the other."""

    text: str
    card: str
    mention: bool


def probes(path: Path, lang: str, part: str | None = None) -> list[Case]:
    rows = (row for row in read_rows(path) if row["lang"] == lang and row.get("part") == part)
    return [Case(row["text"], row["card"], row["mention"] == "1") for row in rows]


def tales(data: Path, lang: str) -> list[Case]:
    cards = sorted({case.card for case in probes(data / "mentions" / "probes.tsv", lang)})
    return labelled(read_rows(data / "mentions" / f"tales-{lang}.tsv"), cards)


def labelled(rows: Sequence[dict[str, str]], cards: Sequence[str]) -> list[Case]:
    return [
        Case(row["text"], card, card in row["must"].split(","))
        for row in rows
        for card in cards
        if card not in row["may"].split(",")
    ]


def matching(lang: str, embedder: Embedder | None) -> Method:
    return lambda titles, bare: (
        Matcher(lang, [CardText(title) for title in titles], embedder, bare=bare).match
    )


def embeddings_alone(lang: str, embedder: Embedder) -> Method:
    """The baseline: a sentence's nearness to the card's topic, and no look at its words."""
    word_rules = language(lang)
    known = sense_space(word_rules, embedder)

    def method(titles: Sequence[str], bare: bool) -> Finder:
        maker = LexiconMaker(word_rules, lexicons(word_rules), bare=bare)
        cards = [maker.lexicon_for(CardText(title)) for title in titles]
        topics = {t: sense.topic for t, sense in zip(titles, known.of(cards), strict=True)}

        def find(text: str) -> list[Match]:
            whole = known.read(text, tokens_of(text, word_rules)).whole
            return [
                Match(t, "", 1) for t, topic in topics.items() if topic @ whole > ALONE_NEARNESS
            ]

        return find

    return method


def judge(method: Method, cases: Sequence[Case], *, bare: bool) -> dict[Case, Match | None]:
    """What would prompt in each case. A bare card has no lexicon and no thesaurus entry."""
    find = method(sorted({case.card for case in cases}), bare)
    prompts = {
        (text, match.card): match
        for text in {case.text for case in cases}
        for match in find(text)
        if match.score >= NORMAL
    }
    return {case: prompts.get((case.text, case.card)) for case in cases}


def figures(verdicts: dict[Case, Match | None], *, precision: bool) -> str:
    found = [bool(match) for case, match in verdicts.items() if case.mention]
    taken = [bool(match) for case, match in verdicts.items() if not case.mention]
    recall = sum(found) / max(len(found), 1)
    if precision:
        return f"P {sum(found) / max(sum(found) + sum(taken), 1):.2f} R {recall:.2f}"
    return f"found {recall:.0%} traps {sum(taken) / max(len(taken), 1):.0%}"


def errors(verdicts: dict[Case, Match | None]) -> Iterator[str]:
    for case, match in verdicts.items():
        if match and not case.mention:
            yield f"wrong  {case.card} ({match.words}, {match.score:.2f}): {case.text}"
        elif case.mention and not match:
            yield f"missed {case.card}: {case.text}"


def commands(data: Path, lang: str) -> tuple[str, list[str]]:
    fields = ("command", "player", "amount", "card")
    right: dict[bool, list[bool]] = {True: [], False: []}
    mistakes = []
    for row in read_rows(data / "commands.tsv"):
        if row["lang"] != lang:
            continue
        cards = tuple(CardText(title) for title in row["cards"].split(","))
        players = tuple(row["players"].split(","))
        reader = CommandReader(Table(lang, players, cards, commands=PLUGIN.commands(lang)))
        first = next(iter(reader.read(row["text"]).commands), None)
        values = [getattr(first, name, None) for name in fields]
        read = ["" if value is None else str(value) for value in values]
        wanted = [row[name] or "" for name in fields]
        right[bool(row["command"])].append(read == wanted)
        if read != wanted:
            mistakes.append(f"commands: {read} for {wanted}: {row['text']}")
    good, quiet = statistics.mean(right[True]), statistics.mean(right[False])
    return f"right {good:.0%}, narration taken {1 - quiet:.0%}", mistakes


def median_milliseconds(find: Finder, texts: Sequence[str]) -> float:
    times = []
    for text in texts:
        start = time.perf_counter()
        find(text)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def report(lang: str, data: Path, methods: dict[str, Method]) -> list[str]:
    """Prints a language's figures, and returns the errors of the first method."""
    shared = probes(data / "mentions" / "probes.tsv", lang)
    told = tales(data, lang)
    deck = [card.title for card in builtin(lang).cards]
    retold = labelled([row for row in read_rows(OWN_TALES) if row["lang"] == lang], deck)
    sets = {  # The cases, and whether their cards are bare.
        "tales": (told, False),
        "probes": (shared, False),
        "tales, bare titles": (told, True),
        "probes, bare titles": (shared, True),
        "tales-held-out": (retold, False),
        **{part: (probes(OWN_PROBES, lang, part), False) for part in HELD_OUT},
        "custom-held-out, bare": (probes(OWN_PROBES, lang, "custom-held-out"), True),
        "rare-held-out, bare": (probes(OWN_PROBES, lang, "rare-held-out"), True),
    }
    mistakes = []
    print_row(lang, list(methods))
    for name, (cases, bare) in sets.items():
        results = [judge(each, cases, bare=bare) for each in methods.values()]
        print_row(name, [figures(each, precision="tales" in name) for each in results])
        # Whoever saw the held-out errors would mend them one by one.
        if "held-out" not in name and not bare:
            mistakes += [f"{name}: {error}" for error in errors(results[0])]
    texts = list(dict.fromkeys(case.text for case in told))[:TIMED_PHRASES]
    times = [median_milliseconds(each(deck, False), texts) for each in methods.values()]
    print_row("a phrase", [f"{each:.1f} ms" for each in times])
    summary, misread = commands(data, lang)
    print_row("commands", [summary])
    return [f"{lang} {mistake}" for mistake in (*mistakes, *misread)]


def print_row(name: str, cells: Sequence[str]) -> None:
    print(f"{name:24}" + "".join(f"{cell:24}" for cell in cells).rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", choices=("ru", "en"), help="default: both")
    parser.add_argument("--data", type=Path, default=DATA, help="holds mentions/ and commands.tsv")
    parser.add_argument("--keywords", action="store_true", help="keywords alone: fast, no torch")
    parser.add_argument("--brief", action="store_true", help="leave out the two baselines")
    args = parser.parse_args()
    if not (args.data / "mentions").is_dir():
        parser.error(f"{args.data} has no labelled sentences")
    embedder = None if args.keywords else Embedder.load()
    mistakes = []
    for lang in [args.lang] if args.lang else ["ru", "en"]:
        methods = {"matcher": matching(lang, embedder)} if embedder else {}
        if not (embedder and args.brief):
            methods["keywords alone"] = matching(lang, None)
        if embedder and not args.brief:
            methods["embeddings alone"] = embeddings_alone(lang, embedder)
        mistakes += report(lang, args.data, methods)
        print()
    print(*mistakes, sep="\n")


if __name__ == "__main__":
    main()
