"""Spells out a game's `intents.toml` as labelled sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.plugins.igroskaz.plugin import PLUGIN
from scripts.train.example_regression import written_examples
from voice.commands.intent_model import TALE, Sentence, sentence_of
from voice.commands.language import language_of
from voice.commands.names import names_of
from voice.languages import read_toml
from voice.text.words import split_words

LEAST_VARIANTS, MOST_VARIANTS = 3, 50  # Of one line.
DRAWS = 400
NARRATION_SENTENCES = 700  # Of the matcher's examples, in each language.
NARRATION_WORDS = 12
BEFORE_SHARE, AFTER_SHARE, UNMARKED_SHARE = 0.3, 0.1, 0.25
PLAYER = "Zed"  # The classifier never sees which name was said.
_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


@dataclass(frozen=True)
class Example:
    lang: str
    label: str
    sentence: Sentence


def commands_file(lang: str) -> Path:
    path = PLUGIN.commands(lang)
    if path is None:
        raise SystemExit(f"Igroskaz has no spoken commands in {lang!r}")
    return path


def examples_of(lang: str) -> Iterator[Example]:
    titles = tuple(card.title for card in builtin(lang).cards)
    players = names_of(language_of(lang), (PLAYER,), people=True)
    cards = names_of(language_of(lang), titles, people=False)
    for label, text in _texts(lang, titles):
        yield Example(lang, label, sentence_of(text, split_words(text), players, cards))


def _texts(lang: str, titles: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    data = read_toml(commands_file(lang).with_name("intents.toml"))
    for label, lines in data["examples"].items():
        for line in lines.strip().splitlines():
            dice = Random(line)  # So a change to one line leaves the others' variants as they are.
            variants = list(dict.fromkeys(_choose(line, dice) for _ in range(DRAWS)))
            # A line with many choices gets more variants, but not in proportion.
            count = min(len(variants), round(2.5 * len(variants) ** 0.5), MOST_VARIANTS)
            for text in (variants * LEAST_VARIANTS)[: max(LEAST_VARIANTS, count)]:
                text = re.sub(r"\{player~?\}", PLAYER, text.replace("{card}", dice.choice(titles)))
                if dice.random() < UNMARKED_SHARE:  # Recognisers often miss a question.
                    text = text.replace("?", ".")
                if dice.random() < BEFORE_SHARE:
                    text = f"{_choose(data['before'], dice)} {text}"
                if dice.random() < AFTER_SHARE:
                    text = f"{text.rstrip('.!?')}, {_choose(data['after'], dice)}"
                yield label, text
    told = [each.text for each in written_examples() if each.lang == lang]
    short = [text for text in told if len(text.split()) <= NARRATION_WORDS]
    for text in short[:: len(short) // NARRATION_SENTENCES + 1]:
        yield TALE, text


def _choose(line: str, dice: Random) -> str:
    """One way to say a line."""
    while found := _GROUP.search(line):
        choices = found[1].split("|") if found[1] is not None else ["", *found[2].split("|")]
        line = line[: found.start()] + dice.choice(choices) + line[found.end() :]
    return re.sub(r" (?=[.,!?'])", "", " ".join(line.split()))
