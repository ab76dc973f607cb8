"""Reads a tale out of Igroskaz's chronicle."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from games.game import Json, Seat
from igroskaz.book import tidy
from igroskaz.plugin_api.tale import Card, Passage, Phrase, Scene, Tale
from igroskaz.plugins.igroskaz.book_lines import PART, in_order, phrases
from igroskaz.words import say, words

PHRASES_BESIDE_A_CARD = 3  # Earlier ones make a paragraph of their own.
PHRASES_IN_A_PARAGRAPH = 6
NAMEABLE = ("character", "object", "place")  # Events and states make poor titles.
OPENING_WORDS = 5
OPENING_CHARACTERS = 48


class IgroskazTaleReader:
    """See `igroskaz.plugin_api.tale.TaleReader`."""

    def read(self, entries: Sequence[Json], lang: str) -> Tale:
        ordered = in_order(entries)
        lines = {phrase.key: phrase for phrase in phrases(ordered, lang)}
        standing = [
            {**entry, "text": lines[entry["key"]].text, "line": lines[entry["key"]]}
            if entry["key"] in lines
            else entry
            for entry in ordered
            if not self.retracts(entry)
        ]
        parts = list(_in_reading_order(standing))
        turns = groupby(parts, key=lambda part: part["seat"])
        passages = (_passage(list(turn), first=not n) for n, (_, turn) in enumerate(turns))
        ending = next((entry for entry in _of(standing, "ending") if entry["stands"]), {})
        end = next(_of(standing, "end"), {})
        return Tale(
            self.title(entries, lang) or say(lang, "book.titles.none"),
            tuple(passages),
            tuple(lines.values()),
            ending.get("text"),
            ending.get("seat"),
            tuple(end.get("scores", ())),
            tuple(end.get("winners", ())),
        )

    def title(self, entries: Sequence[Json], lang: str) -> str | None:
        standing = [entry for entry in entries if not self.retracts(entry)]
        told = any(entry["type"] in ("phrase", "card") for entry in standing)
        return _title(standing, lang) if told else None

    def rewritten(self, phrase: Phrase, text: str, heard: str) -> Json:
        return _news(phrase, text=text, heard=heard)

    def moved(self, phrase: Phrase, seat: Seat) -> Json:
        return _news(phrase, seat=seat, struck=False)

    def absorbed(self, phrase: Phrase) -> Json:
        return _news(phrase, text="", joined=True)

    def continued(self, phrase: Phrase, text: str, heard: str) -> Json:
        place = {"key": f"{PART}-{secrets.token_hex(4)}", "type": PART, "after": phrase.key}
        return {**place, "seat": phrase.seat, "text": text, "heard": heard}

    def retracts(self, news: Json) -> bool:
        return any(news.get(mark) for mark in ("struck", "rejected", "removed"))

    def key_of(self, entries: Sequence[Json], heard: str) -> str | None:
        # The referee puts a prefix of its own before the id.
        latest = (e for e in _of(entries[::-1], "phrase") if e["id"].endswith(heard))
        entry = next(latest, None)
        return entry["key"] if entry and not self.retracts(entry) else None


def _of(entries: Sequence[Json], type: str) -> Iterator[Json]:
    return (entry for entry in entries if entry["type"] == type)


def _in_reading_order(entries: Sequence[Json]) -> Iterator[Json]:
    """Phrases and cards. A card follows its phrase, even if it was laid before that was heard."""
    tellers = {entry["key"]: entry["seat"] for entry in _of(entries, "phrase") if entry["text"]}
    cards: dict[str, list[Json]] = defaultdict(list)  # By the entry in whose place they stand.
    for card in _of(entries, "card"):
        belongs = tellers.get(card["phrase"]) == card["seat"]
        cards[card["phrase"] if belongs else card["key"]].append(card)
    for entry in entries:
        if entry["key"] in tellers:
            yield entry
        yield from cards.get(entry["key"], ())


def _passage(parts: Sequence[Json], *, first: bool) -> Passage:
    how = next((card["how"] for card in _of(parts, "card")), "lay")
    entrance = "begins" if first else "continues" if how == "lay" else how
    return Passage(parts[0]["seat"], entrance, tuple(_scenes(parts)))


def _scenes(parts: Sequence[Json]) -> Iterator[Scene]:
    # The card that won the turn was laid before any words, and stands beside the first of them.
    if opening := next(_of(parts, "phrase"), None):
        parts = [opening, *(part for part in parts if part is not opening)]
    phrases: tuple[Phrase, ...] = ()
    for type, run in groupby(parts, key=lambda part: part["type"]):
        if type == "phrase":
            phrases = tuple(part["line"] for part in run)
            continue
        yield from _paragraphs(phrases[:-PHRASES_BESIDE_A_CARD])
        yield Scene(phrases[-PHRASES_BESIDE_A_CARD:], tuple(map(_card, run)))
        phrases = ()
    yield from _paragraphs(phrases)


def _paragraphs(phrases: tuple[Phrase, ...]) -> Iterator[Scene]:
    for start in range(0, len(phrases), PHRASES_IN_A_PARAGRAPH):
        yield Scene(phrases[start : start + PHRASES_IN_A_PARAGRAPH], ())


def _news(phrase: Phrase, **changes: object) -> Json:
    return {"key": phrase.key, "type": phrase.key.partition("-")[0], **changes}


def _card(entry: Json) -> Card:
    face = entry["card"]
    return Card(face["id"], face["title"], face["kind"], entry["applause"])


def _title(parts: Sequence[Json], lang: str) -> str:
    """The most applauded character and one other card, or else the tale's first words."""
    cards = [card for card in map(_card, _of(parts, "card")) if card.kind in NAMEABLE]
    cards.sort(key=lambda card: -card.applause)
    if cards:
        hero = next((card for card in cards if card.kind == "character"), cards[0])
        other = next((card for card in cards if card is not hero), None)
        if other is None:
            return say(lang, "book.titles.one", first=_name(hero, lang))
        return say(lang, "book.titles.two", first=_name(hero, lang), second=_name(other, lang))
    lines = (tidy.tidied([line["text"]], lang)[0] for line in _of(parts, "phrase"))
    if opening := next(filter(None, lines), None):
        first = " ".join(opening.split()[:OPENING_WORDS])[:OPENING_CHARACTERS]
        return say(lang, "book.titles.opening", words=first.rstrip(" .,:;!?…—-"))
    return say(lang, "book.titles.none")


def _name(card: Card, lang: str) -> str:
    name = card.title.partition("/")[0].strip()
    article, _, rest = name.partition(" ")
    return rest if rest and article.lower() in words(lang)["book"]["titles"]["articles"] else name
