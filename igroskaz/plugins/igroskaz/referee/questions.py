"""Spoken requests that wait for a player to say "that was me", by a tap or aloud."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.game import Json, Offer, Seat
from igroskaz.plugin_api.referee import Prompt, RefereeContext
from igroskaz.plugins.igroskaz.referee.utterance import Utterance
from voice.reading import Command

CARD_MOVES = ("lay", "interrupt", "challenge")
ASK_SECONDS = 8.0
LONGEST_SECONDS = 30.0  # However long its player keeps talking, a question ends by then.


@dataclass(frozen=True)
class Question:
    seat: Seat
    said: Utterance
    until: float
    offer: Offer  # The move that answers it. Arguments that it leaves out may be any.
    kind: str | None = "confirm"  # Of its prompt; None shows no prompt.
    card: str | None = None  # Its title.
    card_id: str | None = None
    command: Command | None = None  # A doubtful reading, which is obeyed once it is confirmed.
    public: bool = False  # It hides no secret, so the table may answer who it was.

    @property
    def plays_a_card(self) -> bool:
        return (self.command.command if self.command else self.offer.type) in CARD_MOVES


class Questions:
    def __init__(self, room: RefereeContext) -> None:
        self._room = room
        self._questions: list[Question] = []

    def ask(self, question: Question) -> None:
        self._questions = [*self._live(), question]

    def deadline(self, seconds: float = ASK_SECONDS) -> float:
        return self._room.now() + seconds

    def of(self, seat: Seat) -> list[Question]:
        """Those that this player can still answer, the newest first."""
        return [q for q in reversed(self._live()) if q.seat == seat and self._is_open(q)]

    def public(self) -> list[Question]:
        """The oldest utterance of an unknown voice, once for each player who may have said it."""
        asked = [q for q in self._live() if q.public and self._is_open(q)]
        return [q for q in asked if q.said == asked[0].said]

    def prompts(self, seat: Seat) -> Iterator[Prompt]:
        shown = set()
        for q in self.of(seat):
            about = (q.kind, q.card, q.offer.type)
            if q.kind and about not in shown:
                shown.add(about)
                offer = None if q.kind == "which_card" else q.offer
                words = q.said.text if q.command else ""
                yield Prompt(q.kind, q.until, offer, q.card, q.card_id, words)

    def answer(self, seat: Seat, type: str, args: Json) -> list[Utterance]:
        """The player made this move. Returns the requests that it may answer, the oldest first."""
        own = [q for q in self._live() if q.seat == seat and q.offer.type == type]
        fitting = {q.said: None for q in own if q.offer.args.items() <= args.items()}
        if fitting:
            self.drop(next(iter(fitting)))
        self._questions = [q for q in self._questions if q not in own]
        return list(fitting)

    def drop(self, said: Utterance) -> None:
        self._questions = [q for q in self._questions if q.said.id != said.id]

    def extend(self, seat: Seat) -> bool:
        """Keep waiting for a player who is still talking. Says whether anything waits for them."""
        own = [q for q in self.of(seat) if self.deadline() < q.said.end + LONGEST_SECONDS]
        self._questions = [
            replace(q, until=max(q.until, self.deadline())) if q in own else q
            for q in self._questions
        ]
        return bool(own)

    def _live(self) -> list[Question]:
        return [question for question in self._questions if question.until > self._room.now()]

    def _is_open(self, question: Question) -> bool:
        if question.command:
            return True
        offer = self._room.offered(question.seat, question.offer.type, **question.offer.args)
        return offer is not None and question.offer.moment in ("", offer.moment)
