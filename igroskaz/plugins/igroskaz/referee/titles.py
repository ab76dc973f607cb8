"""The titles that we know, and how they are found in what a player reads out."""

import re
from collections.abc import Collection, Iterator, Sequence

from games.igroskaz.cards import Card, Deck
from games.igroskaz.decks.builtin_decks import NAMES, builtin
from games.titles import plain
from voice.text.words import folded_words, split_words

BREAK = re.compile(r"[,.;:!?…\n]+")
TITLE_WORDS = 3  # More words than this, said without a pause, are several titles.


def known_cards(deck: Deck, lang: str) -> dict[str, Card]:
    """By plain title. The room's own deck comes before the other built-in ones."""
    known: dict[str, Card] = {}
    for each in (deck, *(builtin(lang, name) for name in NAMES)):
        for card in each.cards:
            known.setdefault(plain(card.title), card)
    return known


def read_titles(text: str, cards: Collection[Card], fillers: Collection[str]) -> list[Card | str]:
    """The known cards in a dictation, and the rest of its titles as they were heard."""
    spoken = {_key(part): card for card in cards for part in card.title.split("/")}
    spoken |= {_key(card.title): card for card in cards}
    found: list[Card | str] = []
    for piece in BREAK.split(text):
        words = list(_written_words(piece))
        while words and _key(" ".join(words)) not in spoken and plain(words[0]) in fillers:
            del words[0]
        parts = list(_split_into_titles(words, spoken, fillers))
        # "Magic Forest" is a title of its own, and not our Forest.
        whole = len(words) <= TITLE_WORDS and any(isinstance(part, str) for part in parts)
        found += [" ".join(words)] if whole else parts
    return found


def _split_into_titles(
    words: Sequence[str], spoken: dict[str, Card], fillers: Collection[str]
) -> Iterator[Card | str]:
    start, unknown = 0, list[str]()
    while start < len(words):
        ends = range(len(words), start, -1)
        end = next((end for end in ends if _key(" ".join(words[start:end])) in spoken), None)
        if end is None and plain(words[start]) not in fillers:
            unknown.append(words[start])
        elif unknown:
            yield " ".join(unknown)
            unknown = []
        if end is not None:
            yield spoken[_key(" ".join(words[start:end]))]
        start = end or start + 1
    if unknown:
        yield " ".join(unknown)


def _written_words(text: str) -> Iterator[str]:
    """The words as they are spelt, with their hyphens and without the marks around them."""
    for written in text.split():
        if parts := split_words(written):
            yield written[parts[0].start : parts[-1].end]


def _key(title: str) -> str:
    return " ".join(folded_words(title))
