"""The shapes of what players are shown: the view of a seat, and the entries of the chronicle."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from games.game import Seat
from games.igroskaz.cards import Kind

How: TypeAlias = Literal["lay", "interrupt", "challenge"]
Foul: TypeAlias = Literal["pace", "pause", "second_card"]
ContestKind: TypeAlias = Literal["dispute", "challenge", "objection", "call"]
HoldKind: TypeAlias = Literal["interrupt", "challenge", "object"]
Stage: TypeAlias = Literal["version", "answer", "vote"]
Reason: TypeAlias = Literal[
    "start",
    "interrupt",
    "dispute",  # The interruption failed, and the former storyteller goes on.
    "challenge",
    "objection",
    "ending",  # It was rejected.
    "pace",
    "pause",
    "pass",
    "away",
    "leave",
    "undo",
]

ENDING = "ending"
"""Stands in place of a card's id wherever the ending counts as a card."""


class ClockView(TypedDict):
    until: float  # Game time.
    seconds: float  # Its whole length.


class CardView(TypedDict):
    id: str
    title: str
    kind: Kind
    interrupt: bool


class LaidView(CardView):
    key: str  # Of its entry in the chronicle.
    seat: Seat
    how: How
    applause: int


class EndingView(TypedDict):
    id: str
    text: str


class PlayerView(TypedDict):
    seat: Seat
    cards: int  # Story cards in hand.
    owed: int  # How many of them are printed ones that are not entered yet.
    applause: int  # With the ending's bonus, once it stands.
    away: bool
    left: bool
    hand: list[CardView] | None  # Only with open hands.


class PhraseView(TypedDict):
    id: str
    text: str
    cards: list[str]  # The ids of the cards that belong to it.


class PaceView(TypedDict):
    mode: str  # "flag", "strict" or "off".
    cardless: int  # Phrases in a row without a card.
    limit: int
    phrases: list[PhraseView]  # This turn's latest, oldest first, without the struck ones.
    pause: ClockView | None  # None while the clock is stopped.


class FlagView(TypedDict):
    flag: Foul
    card: str | None  # The second card.
    until: float | None  # When it lapses; None while the fault lasts.


class DisputeView(TypedDict):
    """An interruption that can still be disputed. It also tells who was first in a race."""

    seat: Seat
    former: Seat
    card: CardView
    clock: ClockView


class ChallengeView(TypedDict):
    """A card that can still be challenged."""

    seat: Seat
    card: CardView
    clock: ClockView


class QuestionView(TypedDict):
    card: CardView | None  # None for a twist, an ending, or a call of pace or pause.
    voted: list[Seat]  # Who has voted; their choices stay secret.
    mine: str | Seat | None  # The viewer's own choice.


class ContestView(TypedDict):
    kind: ContestKind
    stage: Stage  # The challenger tells a version; the storyteller answers a call; all vote.
    by: Seat  # Who disputes, challenges, objects or calls.
    against: Seat  # The storyteller.
    flag: Foul | None  # Of a call.
    card: CardView | None  # The challenger's; the challenged one is in the question.
    ending: bool  # It is about the ending.
    questions: list[QuestionView]  # Several only in an objection to several cards.
    voters: list[Seat]
    clock: ClockView


class FinaleView(TypedDict):
    seat: Seat
    waiting: bool  # The last card can still be contested, and until then the ending is secret.
    ending: EndingView | None
    accepted: list[Seat]
    clock: ClockView | None


class OvationView(TypedDict):
    """The applause prompt, for everyone but `seat`."""

    seat: Seat
    card: CardView
    clock: ClockView


class RequestView(TypedDict):
    kind: HoldKind
    seat: Seat | None  # Who asked, if that is known.


class DictationView(TypedDict):
    seat: Seat
    since: float
    until: float


class View(TypedDict):
    storyteller: Seat
    speaker: Seat | None  # Who may narrate: the storyteller, a challenger, or in a vote nobody.
    tellers: list[Seat]  # Who has had the floor lately, and may still finish a typed line.
    turn: int  # Counted from 1.
    reason: Reason  # How the storyteller came by the turn.
    order: list[Seat]  # Clockwise, without those who left.
    players: list[PlayerView]  # By seat.
    deck: int  # Story cards left to draw.
    laid: list[LaidView]  # Oldest first.
    hand: list[CardView]  # Empty for the table.
    ending: EndingView | None  # The viewer's own.
    gifts: dict[str, int]  # The viewer's own applause, by card id.
    hearing: bool
    pace: PaceView
    flags: list[FlagView]
    dispute: DisputeView | None
    challenge: ChallengeView | None
    contest: ContestView | None
    finale: FinaleView | None
    ovation: OvationView | None
    hold: ClockView | None  # A spoken request that waits for its player holds the other clocks.
    request: RequestView | None  # What the hold waits for.
    bonus: int  # The applause for an ending that stands.
    printed: bool  # The cards are on paper.
    dictations: list[DictationView]  # The latest, whether or not they are over.
    over: bool


class PhraseEntry(TypedDict):
    key: str  # "phrase-" and its id.
    type: Literal["phrase"]
    id: str
    seat: Seat
    text: str
    version: bool  # Told by a challenger.
    struck: bool  # Table talk: another's voice, said during a vote, or struck out.
    rejected: bool  # Voted out of the tale.
    voice: Seat | None  # Who said it, if the voice was recognised.
    doubtful: bool  # It may have been misheard.
    typed: bool
    at: float  # When it was written down.
    ending: NotRequired[bool]  # It is struck because it was the ending, read aloud.


class CardEntry(TypedDict):
    key: str
    type: Literal["card"]
    seat: Seat
    card: CardView
    how: How
    phrase: str | None  # The key of its phrase.
    removed: bool  # It left the table.
    applause: int


class TurnEntry(TypedDict):
    key: str
    type: Literal["turn"]
    seat: Seat
    former: Seat | None
    reason: Reason


class TallyView(TypedDict):
    card: CardView | None
    yes: int  # For the storyteller.
    no: int
    stands: bool  # The storyteller won this question.


class VoteEntry(TypedDict):
    key: str
    type: Literal["vote"]
    kind: ContestKind
    by: Seat
    against: Seat
    flag: Foul | None
    ending: bool
    conceded: bool  # The storyteller gave way with no count.
    upheld: bool  # `by` won at least one question.
    tallies: list[TallyView]
    removed: NotRequired[bool]  # Its deciding vote was misheard, and taken back.


class EndingEntry(TypedDict):
    key: str
    type: Literal["ending"]
    seat: Seat
    text: str
    stands: bool
    removed: bool  # Rejected, or taken back.


class EndEntry(TypedDict):
    key: str
    type: Literal["end"]
    unfinished: bool
    scores: list[int]
    winners: list[Seat]


Entry: TypeAlias = PhraseEntry | CardEntry | TurnEntry | VoteEntry | EndingEntry | EndEntry
"""An entry comes whole the first time. Later news of it has `key`, `type` and what changed."""
