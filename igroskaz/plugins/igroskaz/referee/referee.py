"""Turns what was heard or typed into the game's facts and moves, and into prompts."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from games.game import Json, Offer, Seat, Setting
from games.igroskaz.cards import Deck
from igroskaz.plugin_api.referee import Prompt, Referee, RefereeContext
from igroskaz.plugins.igroskaz.referee import printed_hands
from igroskaz.plugins.igroskaz.referee.hints import EAGERNESS, Hints, view_of
from igroskaz.plugins.igroskaz.referee.spoken_commands import SpokenCommands
from igroskaz.refusal import malformed
from voice.commands.reader import CommandReader
from voice.events import (
    CardText,
    Commanded,
    Heard,
    Level,
    Match,
    Matched,
    Mention,
    Phrase,
    Preview,
    Reading,
    Table,
    Withdrawn,
)
from voice.matching.inflection import same_words
from voice.text.sentences import split_sentences

SPEECH_REPORT_SECONDS = 1.0  # How often a voice restarts the pause clock.
BEGUN_WORDS = 4  # A shorter preview may yet turn out to be a command or an exclamation.
PHRASES_KEPT = 50


class IgroskazReferee(Referee):
    settings = (
        Setting("prompts", "normal", (*EAGERNESS, "off")),
        Setting("auto_lay", False, (False, True)),
    )
    races = frozenset({"interrupt", "challenge", "dispute", "object", "call"})

    def __init__(self, room: RefereeContext) -> None:
        super().__init__(room)
        self._hints = Hints(room)
        self._printed = printed_hands.PrintedHands(room)
        self._commands = SpokenCommands(room, self._hints, self._play_spoken)
        self._prefix = secrets.token_hex(3)  # The worker's ids start over when it does.
        self._turn = self._whose_turn()
        self._turn_began = 0.0
        self._speech_reported = -SPEECH_REPORT_SECONDS
        self._begun: str | None = None  # The latest phrase that the game knows has begun.
        self._matches: dict[str, dict[str, Match]] = {}  # By phrase and title, until it is final.
        self._typed: dict[str, float] = {}  # When each was typed, until its mentions come.
        self._reader: tuple[Table, CommandReader] | None = None

    @classmethod
    def cards(cls, deck: Deck) -> tuple[CardText, ...]:
        return tuple(CardText(card.title, card.words) for card in deck.cards)

    @classmethod
    def extra_cards(cls, deck: Deck, views: Iterable[Json]) -> tuple[CardText, ...]:
        titles = {card["title"] for view in views for card in (*view["hand"], *view["laid"])}
        return tuple(map(CardText, sorted(titles - {card.title for card in deck.cards})))

    def titles(self) -> Sequence[Json]:
        return self._printed.titles()

    def is_dictating(self, seat: Seat) -> bool:
        return self._printed.is_dictating(seat)

    def take_private(self, event: Heard, speaker: Seat | None) -> bool:
        return self._printed.take_private(event, speaker)

    def offers(self, seat: Seat | None) -> Sequence[Offer]:
        offers = [] if seat is None else list(self._printed.offers(seat))
        if seat is None or seat == view_of(self.room, None)["speaker"]:
            offers.append(Offer("say", blanks={"text": ""}))
        return offers

    def take(self, seat: Seat | None, type: str, args: Json) -> None:
        if type == "say":
            self._say(args["text"])
            return
        if seat is not None and type in printed_hands.MOVES:
            self._printed.take(seat, type, args)
            return
        if seat is not None and type == "ending":
            self._printed.fill_ending(seat)
        self._move(seat, type, args, spoken=False)
        if seat is not None:
            self._commands.answered(seat, type)

    def hear(self, event: Heard, speaker: Seat | None) -> None:
        if isinstance(event, Commanded):
            self._commands.obey(event.command, speaker)
        elif isinstance(event, Matched):
            self._typed_mentions(event)
        elif self._is_talk_over_a_bot(event):
            return
        elif speaker is None or speaker == view_of(self.room, None)["speaker"]:
            self._narration(event)

    def hearing(self, on: bool) -> None:
        if on != view_of(self.room, None)["hearing"]:
            self.room.report("hearing", on=on)

    def changed(self, news: Sequence[Json]) -> None:
        self._hints.learn(news)
        if self._turn != self._whose_turn():
            self._turn, self._turn_began = self._whose_turn(), self.room.now()
            self._hints.new_turn()

    def prompts(self, seat: Seat) -> Sequence[Prompt]:
        asked = list(self._commands.prompts(seat))
        hints = [p for p in self._hints.prompts(seat) if all(p.offer != a.offer for a in asked)]
        prompts = sorted([*asked, *hints], key=lambda prompt: prompt.kind == "not_me")
        ovation = view_of(self.room, seat)["ovation"]
        if ovation and ovation["seat"] != seat:
            card, until = ovation["card"], ovation["clock"]["until"]
            prompts.append(Prompt("applause", until, None, card["title"], card["id"]))
        return [*prompts, *self._printed.prompts(seat)]

    def _is_talk_over_a_bot(self, event: Heard) -> bool:
        """Bots type, so a voice is table talk, unless it is finishing what a bot interrupted."""
        speaker = view_of(self.room, None)["speaker"]
        if speaker is None or not self.room.is_bot(speaker):
            return False
        return not isinstance(event, Phrase) or self.room.game_time(event.start) >= self._turn_began

    def _narration(self, event: Heard) -> None:
        match event:
            case Level():
                if self.room.now() - self._speech_reported >= SPEECH_REPORT_SECONDS:
                    self._speech_reported = self.room.now()
                    self.room.report("speech", doubtful=True)
            case Preview(doubtful=False) if event.phrase != self._begun:
                if len(self._read(event.text).narration.split()) >= BEGUN_WORDS:
                    self._begun = event.phrase
                    self.room.report("speech", doubtful=False)
            case Mention():
                self._matches.setdefault(event.phrase, {})[event.match.card] = event.match
                if len(self._matches) > PHRASES_KEPT:
                    del self._matches[next(iter(self._matches))]
                self._hint(event.phrase, event.match, self.room.game_time(event.at))
            case Withdrawn():
                self._matches.get(event.phrase, {}).pop(event.card, None)
                self._hints.withdraw(self._prefix + event.phrase, event.card)
            case Phrase():
                matches = list(self._matches.pop(event.phrase, {}).values())
                start, end = self.room.game_time(event.start), self.room.game_time(event.end)
                # What ended before the game began was the lobby's talk.
                if event.narration and end > 0:
                    self._tell(replace(event, start=start, end=end), matches, typed=False)
                    self._lay_by_title(matches)

    def _say(self, text: str) -> None:
        if not text:
            raise malformed("empty_text")
        reading, now = self._read(text), self.room.now()
        for sentence in split_sentences(reading.narration):
            phrase = secrets.token_hex(4)
            self._tell(Phrase(phrase, sentence, now, now, sentence), (), typed=True)
            self._typed[phrase] = now
            self.room.match(phrase, sentence)
        for command in reading.commands:
            self._commands.obey(command, None)

    def _typed_mentions(self, event: Matched) -> None:
        typed_at = self._typed.pop(event.phrase, None)
        if typed_at is None:
            return
        cards = self._ids(event.matches)
        self.room.report("mentions", phrase=self._prefix + event.phrase, cards=cards)
        for match in event.matches:
            self._hint(event.phrase, match, typed_at)
        self._lay_by_title(event.matches)

    def _tell(self, phrase: Phrase, matches: Sequence[Match], *, typed: bool) -> None:
        self.room.report(
            "phrase",
            phrase=self._prefix + phrase.phrase,
            text=phrase.narration,
            start=phrase.start,
            end=phrase.end,
            mentions=self._ids(matches),
            doubtful=phrase.doubtful,
            typed=typed,
        )

    def _hint(self, phrase: str, match: Match, said_at: float) -> None:
        """Only this storyteller's words prompt, and not those of a contest."""
        if said_at >= self._turn_began and not view_of(self.room, None)["contest"]:
            self._hints.add(self._prefix + phrase, match)

    def _lay_by_title(self, matches: Sequence[Match]) -> None:
        if not self.room.options["auto_lay"]:
            return
        storyteller, lang = view_of(self.room, None)["storyteller"], self.room.table.lang
        named = {
            match.card
            for match in matches
            if any(same_words(match.words, name, lang) for name in match.card.split("/"))
        }
        nudges = self._hints.nudges(storyteller)
        if offer := next((p.offer for p in nudges if p.card in named), None):
            self._play_spoken(storyteller, offer)

    def _play_spoken(self, seat: Seat, offer: Offer) -> None:
        self._move(seat, offer.type, dict(offer.args), spoken=True)

    def _move(self, seat: Seat | None, type: str, args: Json, *, spoken: bool) -> None:
        titles = {card["id"]: card["title"] for card in view_of(self.room, seat)["hand"]}
        if type == "lay" and self._hints.follow_nudge(titles[args["card"]]):
            args = {**args, "nudged": True}
        elif type == "interrupt" and seat is not None:
            self._hints.follow_prompt(seat, titles[args["card"]])
        self.room.move(seat, type, args, spoken=spoken)
        if type == "strike":
            self._hints.strike(args["phrase"])

    def _read(self, text: str) -> Reading:
        table = self.room.table
        if self._reader is None or self._reader[0] != table:
            self._reader = (table, CommandReader(table))
        return self._reader[1].read(text)

    def _ids(self, matches: Sequence[Match]) -> list[str]:
        titles = {match.card for match in matches}
        table = view_of(self.room, None)
        if not table["printed"]:
            return [card.id for card in self.room.deck.cards if card.title in titles]
        held = (card for seat in table["order"] for card in view_of(self.room, seat)["hand"])
        return sorted({card["id"] for card in (*held, *table["laid"]) if card["title"] in titles})

    def _whose_turn(self) -> tuple[int, Seat]:
        view = view_of(self.room, None)
        return view["turn"], view["storyteller"]
