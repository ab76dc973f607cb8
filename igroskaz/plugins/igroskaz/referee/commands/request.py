"""One command, with who gave it and the means to carry it out."""

from dataclasses import dataclass

from games.game import Offer, Seat
from games.igroskaz.view import CardView, HoldKind, View
from igroskaz.plugin_api.referee import RefereeContext
from igroskaz.plugins.igroskaz.referee.ending_reading import EndingReading
from igroskaz.plugins.igroskaz.referee.hints import Hints
from igroskaz.plugins.igroskaz.referee.moves import Moves
from igroskaz.plugins.igroskaz.referee.questions import ASK_SECONDS, Question, Questions
from igroskaz.plugins.igroskaz.referee.utterance import Utterance, view_of
from voice.reading import Command


@dataclass(frozen=True)
class Request:
    command: Command
    said: Utterance
    room: RefereeContext
    moves: Moves
    questions: Questions
    hints: Hints
    ending: EndingReading

    @property
    def player(self) -> Seat | None:
        """Whose move it is: the player who is named, or else the speaker, if that is known."""
        named = self.room.seat_of(self.command.player)
        return self.said.speaker.seat if named is None else named

    @property
    def is_own(self) -> bool:
        """Whether the player surely asked for it themselves."""
        return self.player is not None and self.player == self.said.speaker.seat

    @property
    def seats(self) -> list[Seat]:
        """Everyone whose move it may be."""
        if self.player is not None:
            return [self.player]
        return [seat for seat in self.view()["order"] if seat not in self.said.speaker.ruled_out]

    def view(self, seat: Seat | None = None) -> View:
        return view_of(self.room, seat)

    def play(self, seat: Seat | None, offer: Offer) -> None:
        self.moves.play(seat, offer, self.said)

    def confirm(self, seat: Seat, offer: Offer, card: CardView | None = None) -> None:
        """Ask one player, in private, whether they meant this move."""
        title, id = (card["title"], card["id"]) if card else (None, None)
        until = self.questions.deadline()
        self.questions.ask(Question(seat, self.said, until, offer, card=title, card_id=id))

    def expect(self, seat: Seat, offer: Offer, kind: str | None, *, public: bool = False) -> None:
        """If this player now makes the move, the words were theirs."""
        until = self.questions.deadline()
        self.questions.ask(Question(seat, self.said, until, offer, kind, public=public))

    def hold(self, kind: HoldKind) -> bool:
        """Stop the clocks and the prompts as they were when it was said, if it can apply."""
        self.room.report("hold", kind=kind, player=self.player, said=self.said.start)
        if self.view()["request"] != {"kind": kind, "seat": self.player}:
            return False
        self.hints.hold(self.said.start, ASK_SECONDS)
        return True
