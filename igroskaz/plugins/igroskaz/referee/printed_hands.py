"""Hands that are on paper: typed titles, and dictated ones, which nobody else may learn."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from games.game import Json, Offer, Seat
from games.igroskaz.cards import Card
from games.igroskaz.chronicle import face
from games.titles import plain
from igroskaz.plugin_api.referee import Prompt, RefereeContext
from igroskaz.plugins.igroskaz.referee.titles import known_cards, read_titles
from igroskaz.plugins.igroskaz.referee.utterance import view_of
from igroskaz.refusal import Refusal
from igroskaz.words import say, words
from voice.events import Commanded, Heard, Mention, Phrase, Preview

MOVES = frozenset({"enter", "correct", "forgo", "write_ending", "dictate", "end_dictation"})
TAIL_SECONDS = 1.0  # The button is often released before the last word is over.
MENTION_LAG_SECONDS = 3.0  # A mention is dated by its preview, not by its word.
DRAFT_SECONDS = 300.0
DRAFTS_KEPT = 12
PHRASES_KEPT = 100


class PrintedHands:
    def __init__(self, room: RefereeContext) -> None:
        self._room = room
        self._drafts: dict[Seat, list[Prompt]] = {}  # Dictated titles that wait for a kind.
        self._secret: deque[tuple[Seat | None, str]] = deque(maxlen=PHRASES_KEPT)

    @cached_property
    def known(self) -> dict[str, Card]:
        return known_cards(self._room.deck, self._room.table.lang)

    def titles(self) -> list[Json]:
        """The titles offered as completions. They never include what a player has entered."""
        printed = view_of(self._room, None)["printed"]
        return [dict(face(card)) for card in self.known.values()] if printed else []

    def is_dictating(self, seat: Seat) -> bool:
        dictations, now = view_of(self._room, None)["dictations"], self._room.now()
        return any(each["seat"] == seat and each["until"] > now for each in dictations)

    def offers(self, seat: Seat) -> Iterator[Offer]:
        if self.is_dictating(seat):
            yield Offer("end_dictation")
        elif self._room.offered(seat, "enter"):
            yield Offer("dictate")

    def take(self, seat: Seat, type: str, args: Json) -> None:
        if type in ("dictate", "end_dictation"):
            self._room.report("dictation", player=seat, on=type == "dictate")
            return
        if title := args.get("title"):
            known = self.known.get(plain(title))
            args = {**args, "title": known.title if known else title[0].upper() + title[1:]}
        self._room.move(seat, type, args, spoken=False)
        owes = self._room.offered(seat, "enter")
        drafts = self._drafts.get(seat, ()) if owes else ()
        self._drafts[seat] = [d for d in drafts if plain(d.words) != plain(title or "")]
        if not owes and self.is_dictating(seat):
            self._room.report("dictation", player=seat, on=False)

    def fill_ending(self, seat: Seat) -> None:
        """An ending that was not typed is read aloud, and the tale says so."""
        ending = view_of(self._room, seat)["ending"]
        if ending and not ending["text"]:
            aloud = say(self._room.table.lang, "box.ending_aloud")
            self._room.move(seat, "write_ending", {"words": aloud}, spoken=False)

    def prompts(self, seat: Seat) -> Sequence[Prompt]:
        return [draft for draft in self._drafts.get(seat, ()) if draft.until > self._room.now()]

    def take_private(self, event: Heard, speaker: Seat | None) -> bool:
        """During a dictation, whatever any microphone hears is shown to its reader alone."""
        dictations = view_of(self._room, None)["dictations"]
        if not dictations or not isinstance(event, Preview | Phrase | Mention | Commanded):
            return False
        if isinstance(event, Preview | Phrase):
            start, end = event.start, event.end
        else:
            start, end = event.at - MENTION_LAG_SECONDS * isinstance(event, Mention), event.at
        start, end = self._room.game_time(start), self._room.game_time(end)
        readers = {
            each["seat"]
            for each in dictations
            if start <= each["until"] + TAIL_SECONDS and end >= each["since"]
        }
        if readers and not isinstance(event, Mention):
            self._secret.append((speaker, event.phrase))
        if isinstance(event, Phrase) and speaker is not None and speaker in readers:
            self._enter_dictated(speaker, event.text)
        return bool(readers) or (speaker, event.phrase) in self._secret

    def _enter_dictated(self, seat: Seat, text: str) -> None:
        fillers = words(self._room.table.lang)["box"]["fillers"]
        for found in read_titles(text, self.known.values(), fillers):
            if not self._room.offered(seat, "enter"):
                return
            if isinstance(found, str):
                others = [d for d in self._drafts.get(seat, ()) if plain(d.words) != plain(found)]
                draft = Prompt("dictated", self._room.now() + DRAFT_SECONDS, words=found)
                self._drafts[seat] = [*others, draft][-DRAFTS_KEPT:]
                continue
            card = {"title": found.title, "kind": found.kind, "interrupt": found.interrupt}
            with suppress(Refusal):  # It was read out twice.
                self.take(seat, "enter", card)
