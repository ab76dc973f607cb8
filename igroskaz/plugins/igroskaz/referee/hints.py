"""Mentions that are still fresh, and the prompts that they make for the cards in a hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from games.game import Json, Seat
from games.igroskaz.view import VoteEntry
from igroskaz.plugin_api.referee import Prompt, RefereeContext
from igroskaz.plugins.igroskaz.referee.utterance import view_of
from voice.matching import thresholds
from voice.matching.inflection import same_words
from voice.reading import Match

PROMPT_SECONDS = 10.0
EAGERNESS = {"normal": thresholds.NORMAL, "eager": thresholds.EAGER, "careful": thresholds.CAREFUL}
VOTED_DOWN = "voted_down"
"""The chronicle's entry for words that the table did not accept for a card."""


@dataclass
class Hint:
    phrase: str
    match: Match
    until: float


class Hints:
    def __init__(self, room: RefereeContext) -> None:
        self._room = room
        self._hints: list[Hint] = []
        self._used_phrases: set[str] = set()  # Phrases of this turn that a nudge has given a card.
        self._followed: tuple[Seat, Match] | None = None  # The latest prompted interruption.
        self._voted_down = [entry for entry in room.chronicle() if entry["type"] == VOTED_DOWN]

    def add(self, phrase: str, match: Match) -> None:
        if self._was_voted_down(match):
            return
        now = self._room.now()
        self.withdraw(phrase, match.card)
        self._hints = [hint for hint in self._hints if hint.until > now]
        self._hints.append(Hint(phrase, match, now + PROMPT_SECONDS))

    def withdraw(self, phrase: str, title: str) -> None:
        self._hints = [h for h in self._hints if (h.phrase, h.match.card) != (phrase, title)]

    def strike(self, phrase: str) -> None:
        self._hints = [hint for hint in self._hints if hint.phrase != phrase]

    def hold(self, said: float, seconds: float) -> None:
        """Keep the prompts that were live when a command was said."""
        now = self._room.now()
        for hint in self._hints:
            if hint.until > said:
                hint.until = max(hint.until, now + seconds)

    def new_turn(self) -> None:
        self._hints, self._used_phrases = [], set()

    def prompts(self, seat: Seat) -> Iterator[Prompt]:
        """The newest first."""
        unwanted = self._room.options["prompts"] == "off" or self._room.is_muted(seat)
        # A bot learns of mentions only by its prompts.
        if unwanted and not self._room.is_bot(seat):
            return
        view = view_of(self._room, seat)
        yield from self._mentioned(seat, "lay" if seat == view["storyteller"] else "interrupt")
        if window := view["challenge"]:
            for own in view["hand"]:
                if offer := self._room.offered(seat, "challenge", card=own["id"]):
                    until, laid = window["clock"]["until"], window["card"]["title"]
                    yield Prompt("challenge", until, offer, own["title"], own["id"], laid)

    def nudges(self, storyteller: Seat) -> Iterator[Prompt]:
        """The storyteller's own cards that they mentioned, whether or not prompts are shown."""
        return self._mentioned(storyteller, "lay")

    def follow_nudge(self, title: str) -> bool:
        """Whether laying this card follows a nudge. Its phrase then gives no second one."""
        hint = self._latest(title, nudges=True)
        if hint:
            self._used_phrases.add(hint.phrase)
        return hint is not None

    def follow_prompt(self, seat: Seat, title: str) -> None:
        hint = self._latest(title, nudges=False)
        self._followed = (seat, hint.match) if hint else None

    def learn(self, news: Sequence[Json]) -> None:
        """When a prompted interruption is voted down, its words stop prompting for that card."""
        for entry in news:
            if entry["type"] != "vote" or entry.get("kind") != "dispute" or not self._followed:
                continue
            vote, (seat, match) = cast(VoteEntry, entry), self._followed
            self._followed = None
            if vote["upheld"] and vote["against"] == seat:
                ruling = {"type": VOTED_DOWN, "title": match.card, "words": match.words}
                self._voted_down.append(ruling)
                self._room.note({"key": f"{VOTED_DOWN}-{vote['key']}", **ruling})

    def _mentioned(self, seat: Seat, move: str) -> Iterator[Prompt]:
        hand = {card["title"]: card["id"] for card in view_of(self._room, seat)["hand"]}
        for hint in self._fresh(nudges=move == "lay"):
            title = hint.match.card
            card = hand.pop(title, None)
            if card and (offer := self._room.offered(seat, move, card=card)):
                yield Prompt(move, hint.until, offer, title, card, hint.match.words)

    def _fresh(self, *, nudges: bool) -> list[Hint]:
        least = EAGERNESS.get(str(self._room.options["prompts"]), thresholds.NORMAL)
        phrases = view_of(self._room, None)["pace"]["phrases"]
        # A nudge toward a second card in one phrase would be a nudge toward a foul.
        full = self._used_phrases | {phrase["id"] for phrase in phrases if phrase["cards"]}
        now = self._room.now()
        return [
            hint
            for hint in reversed(self._hints)
            if hint.until > now
            and hint.match.score >= least
            and not (nudges and hint.phrase in full)
        ]

    def _latest(self, title: str, *, nudges: bool) -> Hint | None:
        return next((h for h in self._fresh(nudges=nudges) if h.match.card == title), None)

    def _was_voted_down(self, match: Match) -> bool:
        return any(
            ruling["title"] == match.card
            and same_words(ruling["words"], match.words, self._room.table.lang)
            for ruling in self._voted_down
        )
