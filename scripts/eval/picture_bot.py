"""Measure how often an Imaginarium bot finds the leader's picture, against chance.

    python -m scripts.eval.picture_bot [--rounds N] [--seed S]

Clues are a bot's own, or those of `bot_clues.tsv`, which are written as a person would give them.
The other pictures on the table are drawn at random, or are each the best of a bot's hand.
"""

import argparse
from collections.abc import Callable
from math import sqrt
from pathlib import Path
from random import Random

from games.imaginarium.deck import Picture, builtin
from games.imaginarium.state import HAND
from igroskaz.plugins.imaginarium.bot import ImaginariumBot
from igroskaz.words import LANGUAGES
from scripts.eval.tsv import read_rows

CLUES = Path(__file__).with_name("bot_clues.tsv")
CHOICES = 4  # At a table of five, a voter chooses among the four pictures of the others.


def written_clues(lang: str) -> dict[str, str]:
    return {row["picture"]: row[lang] for row in read_rows(CLUES)}


def found(
    lang: str, clue_for: Callable[[Picture], str], hand: int, rounds: int, dice: Random
) -> list[float]:
    """For each picture, the share of its rounds in which the bot voted for it."""
    deck = builtin(lang)
    bot, shares = ImaginariumBot(deck, ""), []
    for picture in deck.pictures:
        others, hits = [other.id for other in deck.pictures if other != picture], 0
        for _ in range(rounds):
            clue, dealt = clue_for(picture), dice.sample(others, hand * (CHOICES - 1))
            hands = (dealt[start : start + hand] for start in range(0, len(dealt), hand))
            decoys = [bot.rank(clue, cards, lang, dice)[0] for cards in hands]
            hits += bot.rank(clue, [picture.id, *decoys], lang, dice)[0] == picture.id
        shares.append(hits / rounds)
    return shares


def with_margin(shares: list[float]) -> str:
    """The 95% margin is over pictures: more rounds with one clue are no new evidence."""
    mean = sum(shares) / len(shares)
    variance = sum((share - mean) ** 2 for share in shares) / (len(shares) - 1)
    return f"{mean:.0%} ± {1.96 * sqrt(variance / len(shares)):.0%}"


def report(lang: str, rounds: int, dice: Random) -> None:
    written = written_clues(lang)
    givers: dict[str, Callable[[Picture], str]] = {
        "a person's": lambda picture: written[picture.id],
        "a bot's": lambda picture: dice.choice(picture.themes),
        "another picture's": lambda picture: dice.choice(list(written.values())),
    }
    for whose, clue_for in givers.items():
        cells = (with_margin(found(lang, clue_for, hand, rounds, dice)) for hand in (1, HAND))
        print(f"{lang:<6}{whose:<20}", *(f"{cell:<18}" for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=40, help="for each picture")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print(f"Chance is {1 / CHOICES:.0%}.")
    print(f"{'':<6}{'clue':<20}", f"{'random decoys':<18}", "bots' decoys")
    for lang in LANGUAGES:
        report(lang, arguments.rounds, Random(arguments.seed))


if __name__ == "__main__":
    main()
