"""Reports heard and typed words to the game, and raises prompts for those that are in the tale."""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

from games.game import Json, Seat
from games.igroskaz.chronicle import phrase_key
from igroskaz.plugin_api.referee import RefereeContext
from igroskaz.plugins.igroskaz.referee.hints import Hints
from igroskaz.plugins.igroskaz.referee.utterance import Speaker, Utterance, view_of
from voice.reading import Match
from voice.text.disfluencies import without_false_starts
from voice.text.sentences import split_sentences

SPEECH_REPORT_SECONDS = 1.0  # How often a voice restarts the pause clock.
PHRASES_KEPT = 50
TELLERS_KEPT = 8


@dataclass
class Mentions:
    """The cards that one phrase touches."""

    matches: dict[str, Match] = field(default_factory=dict)  # By title.
    prompted: bool = False


class Narration:
    def __init__(self, room: RefereeContext, hints: Hints) -> None:
        self._room = room
        self._hints = hints
        self._prefix = secrets.token_hex(3)  # The worker's ids start over when it does.
        self._mentions: dict[str, Mentions] = {}  # By the game's id of the phrase.
        self._speech_reported = -inf
        self._turn = self._whose_turn()
        self._turn_began = 0.0
        # Who had the floor, and since when.
        self._tellers = deque([(view_of(room, None)["speaker"], -inf)], maxlen=TELLERS_KEPT)

    def game_id(self, phrase: str) -> str:
        return self._prefix + phrase

    def listener_id(self, phrase: str) -> str | None:
        """The reverse of `game_id`. None for a phrase from before a restart."""
        return phrase.removeprefix(self._prefix) if phrase.startswith(self._prefix) else None

    def teller_at(self, time: float) -> Seat | None:
        return next((seat for seat, since in reversed(self._tellers) if since <= time), None)

    def is_teller(self, speaker: Speaker) -> bool:
        """Whether these may be the words of whoever has the floor."""
        teller = self.teller_at(inf)
        return teller is not None and teller not in speaker.ruled_out

    def is_in_this_turn(self, phrase: str) -> bool:
        return any(told["id"] == phrase for told in view_of(self._room, None)["pace"]["phrases"])

    def voice_heard(self) -> None:
        if self._room.now() - self._speech_reported >= SPEECH_REPORT_SECONDS:
            self._speech_reported = self._room.now()
            self._room.report("speech", doubtful=True)

    def mention(self, phrase: str, match: Match, speaker: Speaker, at: float) -> None:
        """It prompts at once, while its phrase is still being spoken."""
        mentions = self._mentions_of(self.game_id(phrase))
        mentions.matches[match.card] = match
        in_time = at >= self._turn_began and not view_of(self._room, None)["contest"]
        if in_time and self.is_teller(speaker):
            mentions.prompted = True
            self._hints.add(self.game_id(phrase), match)

    def withdraw(self, phrase: str, title: str) -> None:
        self._mentions_of(self.game_id(phrase)).matches.pop(title, None)
        self._hints.withdraw(self.game_id(phrase), title)

    def matches(self, phrase: str) -> list[Match]:
        return list(self._mentions_of(self.game_id(phrase)).matches.values())

    def tell(self, said: Utterance, text: str) -> None:
        self._room.report(
            "phrase",
            phrase=self.game_id(said.id),
            text=text,
            start=said.start,
            end=said.end,
            mentions=self._card_ids(self.matches(said.id)),
            doubtful=said.doubtful,
            voice=said.speaker.seat,
            ruled_out=sorted(said.speaker.ruled_out),
        )
        self._withdraw_taken_back()

    def rewrite(self, said: Utterance, text: str) -> None:
        self._room.note({"key": phrase_key(self.game_id(said.id)), "type": "phrase", "text": text})

    def drop_words(self, said: Utterance) -> None:
        """Words that were kept in doubt have proved to be a command."""
        if len(split_sentences(said.narration)) == 1:
            self._room.report("strike", phrase=self.game_id(said.id))

    def type(self, phrase: str, text: str, teller: Seat | None) -> None:
        self._room.report(
            "phrase", phrase=self.game_id(phrase), text=text, typed=True, teller=teller
        )
        self._room.match(phrase, text)

    def typed_mentions(self, phrase: str, matches: Sequence[Match]) -> None:
        told = self.game_id(phrase)
        self._room.report("mentions", phrase=told, cards=self._card_ids(matches))
        self._mentions[told] = Mentions({match.card: match for match in matches})
        self.follow(told)

    def changed(self, news: Sequence[Json]) -> None:
        view, now = view_of(self._room, None), self._room.now()
        if self.teller_at(inf) != view["speaker"]:
            self._tellers.append((view["speaker"], now))
        if self._turn != self._whose_turn():
            self._turn, self._turn_began = self._whose_turn(), now
            self._hints.new_turn()
            for mentions in self._mentions.values():
                mentions.prompted = False
        for entry in news:
            if entry["type"] == "phrase" and "struck" in entry:
                self.follow(entry["key"].removeprefix(phrase_key("")))

    def follow(self, phrase: str) -> None:
        """Only this storyteller's narration prompts, also when a phrase has been moved."""
        mentions = self._mentions_of(phrase)
        narrated = self.is_in_this_turn(phrase)
        if narrated and not mentions.prompted and not view_of(self._room, None)["contest"]:
            for match in mentions.matches.values():
                self._hints.add(phrase, match)
        elif not narrated:
            self._hints.strike(phrase)
        mentions.prompted = narrated

    def _withdraw_taken_back(self) -> None:
        """A phrase such as "No, sorry, a fish" takes back words of the phrase before it."""
        for first, second in pairwise(view_of(self._room, None)["pace"]["phrases"][-2:]):
            both = without_false_starts(f"{first['text']} {second['text']}", self._room.table.lang)
            for match in self._mentions_of(first["id"]).matches.values():
                if match.words in first["text"] and match.words not in both[: len(first["text"])]:
                    self._hints.withdraw(first["id"], match.card)

    def _mentions_of(self, phrase: str) -> Mentions:
        while len(self._mentions) > PHRASES_KEPT:
            del self._mentions[next(iter(self._mentions))]
        return self._mentions.setdefault(phrase, Mentions())

    def _card_ids(self, matches: Sequence[Match]) -> list[str]:
        titles = {match.card for match in matches}
        table = view_of(self._room, None)
        if not table["printed"]:
            return [card.id for card in self._room.deck.cards if card.title in titles]
        held = (card for seat in table["order"] for card in view_of(self._room, seat)["hand"])
        return sorted({card["id"] for card in (*held, *table["laid"]) if card["title"] in titles})

    def _whose_turn(self) -> tuple[int, Seat]:
        view = view_of(self._room, None)
        return view["turn"], view["storyteller"]
