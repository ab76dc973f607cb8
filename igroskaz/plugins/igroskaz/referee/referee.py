"""Turns what was heard, typed or tapped into the game's facts and moves, and into prompts."""

from collections.abc import Iterable, Iterator, Sequence

from games.game import Json, Offer, Seat, Setting
from games.igroskaz.cards import Deck
from igroskaz.plugin_api.referee import Prompt, Referee, RefereeContext
from igroskaz.plugins.igroskaz.referee import printed_hands
from igroskaz.plugins.igroskaz.referee.hints import EAGERNESS, Hints
from igroskaz.plugins.igroskaz.referee.listening import Listening
from igroskaz.plugins.igroskaz.referee.moves import Moves
from igroskaz.plugins.igroskaz.referee.narration import Narration
from igroskaz.plugins.igroskaz.referee.questions import Questions
from igroskaz.plugins.igroskaz.referee.utterance import speaker_of, view_of
from igroskaz.refusal import malformed
from voice.events import (
    Commanded,
    Heard,
    Level,
    Matched,
    Mention,
    Phrase,
    Preview,
    Reaction,
    Withdrawn,
)
from voice.table import CardText


class IgroskazReferee(Referee):
    settings = (
        Setting("prompts", "normal", (*EAGERNESS, "off")),
        Setting("auto_lay", False, (False, "known", True)),
        Setting("announcer", False, (False, True)),
    )
    races = frozenset({"interrupt", "challenge", "dispute", "object", "call"})

    def __init__(self, room: RefereeContext) -> None:
        super().__init__(room)
        self._hints = Hints(room)
        self._questions = Questions(room)
        self._moves = Moves(room, self._hints, self._questions)
        self._narration = Narration(room, self._hints)
        self._listening = Listening(
            room, self._hints, self._questions, self._moves, self._narration
        )
        self._printed = printed_hands.PrintedHands(room)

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

    def floor(self) -> Seat | None:
        return view_of(self.room, None)["speaker"]

    def offers(self, seat: Seat | None) -> Sequence[Offer]:
        view = view_of(self.room, None)
        offers = list(self._table_offers() if seat is None else self._own_offers(seat))
        if seat in (None, view["speaker"]):
            offers.append(Offer("say", blanks={"text": ""}))
        # Unlike `say`, this names its teller, so words typed while the turn changed stay theirs.
        for teller in view["tellers"]:
            if seat in (None, teller) and not self.room.is_bot(teller):
                offers.append(Offer("write", {"player": teller}, blanks={"words": ""}))
        return offers

    def take(self, seat: Seat | None, type: str, args: Json) -> None:
        if type == "say":
            if not args["text"]:
                raise malformed("empty_text")
            self._listening.type(args["text"], seat, None)
        elif type == "write":
            self._listening.type(args["words"], seat, args["player"])
        elif type == "identify":
            asked = next(q for q in self._questions.public() if q.seat == args["player"])
            self._moves.tap(asked.seat, asked.offer.type, dict(asked.offer.args))
        elif seat is not None and type == "confirm":
            asked = next(q for q in self._questions.of(seat) if q.offer.args == args)
            self._listening.confirm(asked)
        elif seat is not None and type == "disown":
            self._moves.disown(seat)
        elif seat is not None and type in printed_hands.MOVES:
            self._printed.take(seat, type, args)
        else:
            if seat is not None and type == "ending":
                self._printed.fill_ending(seat)
            self._moves.tap(seat, type, args)
            if type == "move_line" and (phrase := self._narration.listener_id(args["phrase"])):
                self.room.teach_voice(phrase, args["player"])

    def hear(self, event: Heard, speaker: Seat | None) -> None:
        teller = self.floor()
        # A listener's phone is open only for a command, and the table's microphone hears the rest.
        hears_the_tale = speaker in (None, teller)
        match event:
            case Phrase():
                self._listening.phrase(event, speaker)
            case Commanded():
                self._listening.command(event, speaker)
            case Matched():
                self._listening.typed_mentions(event)
            case Withdrawn():
                self._narration.withdraw(event.phrase, event.card)
            case Mention() if hears_the_tale:
                voice, at = speaker_of(self.room, event, speaker), self.room.game_time(event.at)
                self._narration.mention(event.phrase, event.match, voice, at)
            case Preview() if hears_the_tale:
                self._listening.preview(event, speaker)
            case Level() if hears_the_tale and (teller is None or not self.room.is_bot(teller)):
                self._narration.voice_heard()
            case Reaction():
                self._react(event)

    def hearing(self, on: bool) -> None:
        if on != view_of(self.room, None)["hearing"]:
            self.room.report("hearing", on=on)

    def changed(self, news: Sequence[Json]) -> None:
        self._hints.learn(news)
        self._narration.changed(news)
        if any(entry["type"] == "turn" for entry in news):
            self._listening.ending.forget()
        self._listening.ending.cut_from_tale()

    def prompts(self, seat: Seat) -> Sequence[Prompt]:
        asked = list(self._questions.prompts(seat))
        hints = [p for p in self._hints.prompts(seat) if all(p.offer != a.offer for a in asked)]
        prompts = [*asked, *hints, *self._moves.not_me_prompts(seat)]
        ovation = view_of(self.room, seat)["ovation"]
        if ovation and ovation["seat"] != seat:
            card, until = ovation["card"], ovation["clock"]["until"]
            prompts.append(Prompt("applause", until, None, card["title"], card["id"]))
        return [*prompts, *self._printed.prompts(seat)]

    def public_view(self) -> Json:
        asked = self._questions.public()
        unknown = {"words": asked[0].said.text, "until": asked[0].until} if asked else None
        return {"gifts": self._moves.gifts(), "who_was_it": unknown}

    def _table_offers(self) -> Iterator[Offer]:
        for question in self._questions.public():
            yield Offer("identify", {"player": question.seat}, question.said.id)

    def _own_offers(self, seat: Seat) -> Iterator[Offer]:
        yield from self._printed.offers(seat)
        yield from (question.offer for question in self._questions.of(seat) if question.command)
        yield from (prompt.offer for prompt in self._moves.not_me_prompts(seat) if prompt.offer)

    def _react(self, reaction: Reaction) -> None:
        """Both kinds hold the pause clock. Clapping opens the applause, but never scores."""
        self.room.report("reaction")
        if reaction.kind == "applause" and not view_of(self.room, None)["ovation"]:
            self.room.report("claim_applause")
