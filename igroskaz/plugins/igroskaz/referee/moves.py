"""Makes the players' moves, tapped or spoken, and takes back those that were misheard."""

from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from games.game import Json, Offer, Seat
from igroskaz.plugin_api.referee import Prompt, RefereeContext
from igroskaz.plugins.igroskaz.referee.hints import Hints
from igroskaz.plugins.igroskaz.referee.questions import Questions
from igroskaz.plugins.igroskaz.referee.utterance import Utterance, view_of
from igroskaz.refusal import Refusal

NOT_ME_SECONDS = 15.0
UNDO_SECONDS = 10.0
MOVES_KEPT = 40
GIFTS_SHOWN = 6
# These give the floor to another player, or to nobody.
FLOOR_MOVES = frozenset(
    {"interrupt", "challenge", "pass", "finish_version", "dispute", "object", "call"}
)


@dataclass(frozen=True)
class Made:
    """A recent move."""

    event: int  # Its number in the room's log.
    seat: Seat | None
    type: str
    args: Json
    at: float  # When the game took it.
    said: Utterance | None  # The words that asked for it.
    spoken: bool  # It was made on those words alone, with no tap.
    card: str | None = None  # The title of its card.
    former_gift: int = 0  # Of applause: what the player had given that card before.

    @property
    def asked_at(self) -> float:
        return self.said.start if self.said else self.at

    @property
    def name(self) -> str:
        return f"{self.event} {self.type}"


class Moves:
    def __init__(self, room: RefereeContext, hints: Hints, questions: Questions) -> None:
        self._room = room
        self._hints = hints
        self._questions = questions
        self._made: deque[Made] = deque(maxlen=MOVES_KEPT)

    def tap(self, seat: Seat | None, type: str, args: Json) -> None:
        """A tap that answers a spoken request counts from when that was said."""
        answered = [] if seat is None else self._questions.answer(seat, type, args)
        self._make(seat, type, args, answered[0] if answered else None, spoken=False)
        if seat is not None and len(answered) == 1 and not answered[0].typed:
            self._room.teach_voice(answered[0].id, seat)

    def play(self, seat: Seat | None, offer: Offer, said: Utterance) -> None:
        """Make a move on somebody's words."""
        args = dict(offer.args)
        answered = [] if seat is None else self._questions.answer(seat, offer.type, args)
        asked = answered[0] if answered and offer.type in FLOOR_MOVES else said
        self._make(seat, offer.type, args, asked, spoken=True)

    def latest(self, types: Collection[str], since: float) -> Made | None:
        recent = (made for made in reversed(self._made) if made.asked_at >= since)
        return next((made for made in recent if made.type in types), None)

    def backdate(self, said: Utterance) -> None:
        """The floor changed hands when these words were said."""
        self._room.report("backdate", said=said.end if said.narration_comes_first else said.start)

    def undoable(self, seat: Seat | None) -> Made | None:
        """The latest spoken move of this player, or with None of anyone, while it can be undone."""
        recent = (made for made in self._spoken(UNDO_SECONDS) if seat in (None, made.seat))
        return next(recent, None)

    def undo(self, made: Made) -> None:
        if made.type == "applaud":
            gift = {**made.args, "amount": made.former_gift}
            self._room.move(made.seat, "applaud", gift, spoken=False)
            self._made.remove(made)
        else:
            self._room.take_back(made.event)
            # Later moves were made again under other numbers, so their own no longer hold.
            kept = [m for m in self._made if m.event < made.event or m.type == "applaud"]
            self._made = deque(kept, maxlen=MOVES_KEPT)

    def retract(self, said: Utterance) -> None:
        """Undo whatever was done on these words, if that is still possible."""
        for made in list(self._spoken(UNDO_SECONDS)):
            if made.said == said:
                with suppress(Refusal):
                    self.undo(made)

    def disown(self, seat: Seat) -> None:
        """Take back, with no penalty, a spoken move that its player says was not theirs."""
        made = self._disownable(seat)
        assert made and made.said
        said = made.said
        if said.speaker.seat == seat and not said.typed:
            self._room.unteach_voice(said.id, seat)
        try:
            self.undo(made)
        except Refusal:
            self._made.remove(made)
            self._room.notify("too_late_to_undo")

    def not_me_prompts(self, seat: Seat) -> Iterator[Prompt]:
        if made := self._disownable(seat):
            offer = Offer("disown", {"move": made.type}, made.name)
            until = made.at + NOT_ME_SECONDS
            yield Prompt("not_me", until, offer, made.card, made.args.get("card"))

    def gifts(self) -> list[Json]:
        """The latest applause, for the table to celebrate. Whoever gave none is never shown."""
        owners = {card["id"]: card["seat"] for card in view_of(self._room, None)["laid"]}
        gifts = [
            {
                "giver": m.seat,
                "seat": owners[m.args["card"]],
                "amount": m.args["amount"],
                "at": m.at,
            }
            for m in self._made
            if m.type == "applaud" and m.args["amount"] > m.former_gift and m.args["card"] in owners
        ]
        return gifts[-GIFTS_SHOWN:]

    def _spoken(self, seconds: float) -> Iterator[Made]:
        since = self._room.now() - seconds
        return (made for made in reversed(self._made) if made.spoken and made.at > since)

    def _disownable(self, seat: Seat) -> Made | None:
        """Their latest spoken move, unless they have tapped a later one themselves."""
        own = next((made for made in reversed(self._made) if made.seat == seat), None)
        return next((made for made in self._spoken(NOT_ME_SECONDS) if made is own), None)

    def _make(
        self, seat: Seat | None, type: str, args: Json, said: Utterance | None, *, spoken: bool
    ) -> None:
        view, card = view_of(self._room, seat), args.get("card")
        title = next((c["title"] for c in (*view["hand"], *view["laid"]) if c["id"] == card), None)
        if type == "lay" and title:
            args = {**args, "said": said.end} if said else args
            args = {**args, "nudged": True} if self._hints.follow_nudge(title) else args
        elif type == "interrupt" and seat is not None and title:
            self._hints.follow_prompt(seat, title)
        event = self._room.move(seat, type, args, spoken=spoken)
        former_gift = view["gifts"].get(card or "", 0)
        now = self._room.now()
        self._made.append(Made(event, seat, type, args, now, said, spoken, title, former_gift))
        if said and type in FLOOR_MOVES:
            self.backdate(said)
