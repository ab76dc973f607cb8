"""The state of a game: what the rules need. The tale itself is kept in the chronicle."""

from dataclasses import dataclass, replace
from typing import Any

from games.game import IllegalMove, Json, Outcome, Seat
from games.igroskaz.cards import Card, Ending
from games.igroskaz.view import ContestKind, Foul, HoldKind, How, Reason, Stage

UNTIMED_SECONDS = 7 * 24 * 3600  # Stands for "no time limit".


@dataclass(frozen=True)
class Rules:
    """The host's settings."""

    pace: str
    pause: int  # Seconds; 0 for no pause clock.
    open_hands: bool
    printed: bool = False  # The cards are on paper; see `rules.printed_cards`.
    clocks: bool = True  # Without them, a version, a vote and an ending wait for everyone.


@dataclass(frozen=True)
class Clock:
    until: float
    seconds: float  # Its whole length, for a screen to draw.

    def later(self, seconds: float) -> "Clock":
        return Clock(self.until + seconds, self.seconds)


@dataclass(frozen=True)
class Player:
    hand: tuple[Card, ...]
    ending: Ending | None  # None once they have left.
    away: bool = False
    owed: int = 0  # Printed cards that they have drawn and not yet named.


@dataclass(frozen=True)
class Dictation:
    """A period in which a player reads their printed cards to their phone."""

    seat: Seat
    since: float
    until: float


@dataclass(frozen=True)
class Gift:
    giver: Seat
    amount: int


@dataclass(frozen=True)
class Laid:
    """A card on the table."""

    key: str  # Of its entry in the chronicle.
    card: Card
    seat: Seat
    how: How
    turn: int  # The id of the turn that it was laid in.
    judged: bool = False  # It has been voted on, so nobody may object to it again.
    gifts: tuple[Gift, ...] = ()

    @property
    def applause(self) -> int:
        return sum(gift.amount for gift in self.gifts)


@dataclass(frozen=True)
class Phrase:
    id: str
    text: str
    start: float
    end: float
    mentions: tuple[str, ...]  # The ids of the cards that it mentions, whoever holds them.
    matched: bool  # Its mentions are known.
    sure: bool  # Only a sure phrase can lead to a flag.


@dataclass(frozen=True)
class Play:
    """A card as the pace rule sees it."""

    card: str  # Its id, or ENDING.
    at: float
    nudged: bool = False  # Laid on a prompt, which is never a foul.
    guest: bool = False  # An interrupter's card, which may share its phrase.
    phrase: str | None = None  # The one that it belongs to, so far as is known.
    settled: bool = False  # No transcript that is still to come can change that.


@dataclass(frozen=True)
class Flag:
    """A foul that any other player may call."""

    id: int
    foul: Foul
    card: str | None = None  # The second card.
    until: float | None = None  # None while the fault lasts.


@dataclass(frozen=True)
class Turn:
    id: int
    seat: Seat
    reason: Reason
    phrases: tuple[Phrase, ...] = ()  # The latest, in the order spoken.
    plays: tuple[Play, ...] = ()
    flags: tuple[Flag, ...] = ()
    pause: Clock | None = None
    begun: bool = False  # The storyteller has told or laid something.
    spoke: float | None = None  # When a voice was last heard.
    race: float | None = None  # Until this time, a second interruption is refused as too late.
    twisters: tuple[Seat, ...] = ()  # Who has objected to a twist with no card.
    resumed: int = 0  # How often a failed interruption gave it back.
    rulings: int = 0  # How many calls were decided without ending it.
    lent: float = (
        0.0  # Seconds added to the pause clock by a voice that may prove to be table talk.
    )


@dataclass(frozen=True)
class FloorPeriod:
    """A period in which one player may narrate. Transcripts lag, so the last few are kept."""

    since: float
    seat: Seat
    turn: int | None  # None for a challenger's version, and for talk during a vote.
    talk: bool = False  # Nobody narrates: what is said is table talk.
    rejected: bool = False  # What was told in it has been voted out.

    @property
    def is_version(self) -> bool:
        return self.turn is None and not self.talk


@dataclass(frozen=True)
class Line:
    """A recent phrase, in the tale or not, and whose it is taken to be."""

    phrase: Phrase
    period: FloorPeriod
    voice: Seat | None = None  # Who said it, if that is sure.
    ruled_out: tuple[Seat, ...] = ()  # Who surely did not.
    pinned: bool = False  # A player has decided whose it is.


@dataclass(frozen=True)
class Request:
    """What a hold waits for."""

    kind: HoldKind
    seat: Seat | None  # Who asked, if that is known.


@dataclass(frozen=True)
class Window:
    """A period in which a card on the table can be disputed, challenged or applauded."""

    id: int
    card: Card
    seat: Seat  # Who laid it.
    clock: Clock


@dataclass(frozen=True)
class Ballot:
    voter: Seat
    stands: bool  # For the storyteller.


@dataclass(frozen=True)
class Question:
    card: Card | None
    ballots: tuple[Ballot, ...] = ()

    def choice(self, voter: Seat) -> bool | None:
        return next((ballot.stands for ballot in self.ballots if ballot.voter == voter), None)

    def cast(self, voter: Seat, stands: bool) -> "Question":
        return replace(self, ballots=(*self.ballots, Ballot(voter, stands)))


@dataclass(frozen=True)
class Contest:
    """A dispute, challenge, objection or called flag against the storyteller."""

    id: int
    kind: ContestKind
    by: Seat
    stage: Stage
    opened: float
    clock: Clock
    questions: tuple[Question, ...]
    foul: Foul | None = None  # Of a call.
    card: Card | None = None  # The challenger's.
    ending: bool = False  # It is about the ending.
    phrases: tuple[str, ...] = ()  # The challenger's version, or the twist objected to.


@dataclass(frozen=True)
class Finale:
    """The storyteller has come to their ending."""

    id: int
    clock: Clock | None = None  # None while it waits, still secret, for an open window.
    accepted: tuple[Seat, ...] = ()


@dataclass(frozen=True)
class Story:
    rules: Rules
    players: tuple[Player, ...]  # By seat.
    order: tuple[Seat, ...]  # Clockwise, without those who left.
    deck: tuple[Card, ...]  # The top comes first.
    endings: tuple[Ending, ...]
    size: tuple[int, int]  # How many story cards and endings there are in all.
    turn: Turn
    previous: Turn | None = None  # For late transcripts, and for a failed interruption.
    turns: int = 0
    silences: int = 0  # Turns in a row that the pause clock ended.
    table: tuple[Laid, ...] = ()
    floor: tuple[FloorPeriod, ...] = ()
    lines: tuple[Line, ...] = ()  # The latest, in the order in which they were written down.
    early: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Mentions whose phrases are to come.
    dispute: Window | None = None
    challenge: Window | None = None
    lapsed: Window | None = None  # A closed challenge window, for a challenge that is heard late.
    ovation: Window | None = None  # The applause prompt.
    hold: Clock | None = None
    request: Request | None = None  # Of the latest hold.
    contest: Contest | None = None
    finale: Finale | None = None
    verdicts: int = 0  # How many contests have been decided.
    last_verdict: str = ""  # The key of the latest one in the chronicle.
    outcome: Outcome | None = None
    hearing: bool = False
    dictations: tuple[Dictation, ...] = ()
    now: float = 0.0
    serial: int = 0  # The last id given out. Secret moves take none, or a gap would reveal them.
    era: int = 0  # How often the game was rewound.
    news: tuple[Json, ...] = ()

    @property
    def storyteller(self) -> Seat:
        return self.turn.seat

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.order if not self.players[seat].away)

    @property
    def busy_with_cards(self) -> bool:
        """The storyteller cannot be expected to speak: printed cards are being named."""
        awaited = self.present if self.turns <= 1 else (self.storyteller,)
        dictating = any(each.until > self.now for each in self.dictations)
        return dictating or any(self.players[seat].owed for seat in awaited)

    @property
    def latest_version(self) -> FloorPeriod | None:
        return next((period for period in reversed(self.floor) if period.is_version), None)

    def line(self, phrase: str) -> Line | None:
        return next((line for line in self.lines if line.phrase.id == phrase), None)

    def held(self, seat: Seat, card: str) -> Card:
        for held in self.players[seat].hand:
            if held.id == card:
                return held
        raise IllegalMove("not_in_hand")

    def laid(self, card: str) -> Laid | None:
        return next((laid for laid in self.table if laid.card.id == card), None)

    def applause(self, seat: Seat) -> int:
        return sum(laid.applause for laid in self.table if laid.seat == seat)

    def clock(self, seconds: float) -> Clock:
        return Clock(self.now + seconds, seconds)

    def time_limit(self, seconds: float) -> Clock:
        """A limit for a player's decision. It never runs out if the host turned clocks off."""
        return self.clock(seconds if self.rules.clocks else UNTIMED_SECONDS)

    def numbered(self) -> tuple["Story", int]:
        """The story with its counter advanced, and a new id."""
        return replace(self, serial=self.serial + 1), self.serial + 1

    def with_turn(self, **changes: Any) -> "Story":
        return replace(self, turn=replace(self.turn, **changes))

    def with_player(self, seat: Seat, **changes: Any) -> "Story":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))

    def with_laid(self, changed: Laid) -> "Story":
        table = (changed if laid.key == changed.key else laid for laid in self.table)
        return replace(self, table=tuple(table))

    def require_no_contest(self) -> None:
        if self.contest:
            raise IllegalMove("contest_running")

    def require_storyteller(self, seat: Seat) -> None:
        if seat != self.storyteller:
            raise IllegalMove("not_storyteller")
        self.require_no_contest()

    def require_listener(self, seat: Seat) -> None:
        if seat == self.storyteller:
            raise IllegalMove("own_turn")
        self.require_no_contest()
