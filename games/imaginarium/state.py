"""The state of a game. It is kept small, since it is stored after every event."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from games.game import Json, Outcome, Seat
from games.imaginarium import track
from games.imaginarium.scoring import Gains

Variant: TypeAlias = Literal["classic", "three", "mammoth", "children"]
Stage: TypeAlias = Literal["associate", "add", "vote", "closing", "over"]

HAND = 6
FEWEST_PRESENT = 2  # A leader and a voter. With fewer, the game rests.
FROM_THE_DECK: dict[Variant, int] = {"classic": 0, "three": 2, "mammoth": 1, "children": 2}


@dataclass(frozen=True)
class Card:
    """A picture in play. Its description and themes stay in the deck."""

    id: str
    title: str


Cards: TypeAlias = tuple[Card, ...]


@dataclass(frozen=True)
class Player:
    hand: Cards = ()
    chosen: tuple[str, ...] = ()  # For this round. They stay in the hand until they are shown.
    vote: str | None = None
    led: bool = False  # Has led in this circuit of the table.
    away: bool = False
    left: bool = False

    @property
    def present(self) -> bool:
        return not (self.away or self.left)


@dataclass(frozen=True)
class Shown:
    card: Card
    owner: Seat | None  # None is the deck: an unseen player, or the mammoth.
    voters: tuple[Seat, ...] = ()  # Filled in at the reveal.


@dataclass(frozen=True)
class Association:
    key: str  # The key of its entry in the chronicle.
    text: str  # Empty if it was only said aloud.


@dataclass(frozen=True)
class Reveal:
    """A round that has been scored."""

    round: int
    leader: Seat
    text: str
    shown: tuple[Shown, ...]
    gains: tuple[Gains, ...]  # By elephant.
    before: tuple[int, ...]  # The steps of each elephant before it.


@dataclass(frozen=True)
class Rules:
    """What was settled before the deal."""

    variant: Variant
    scoring: str
    form: str  # "flags", "free", or the one form of the whole game.
    rounds: int | None  # None when the discards are reshuffled.
    finish: int | None  # The game ends with the round in which an elephant has this many steps.
    adult: Seat | None  # In the children's game.
    printed: bool = False  # The pictures are on paper; see `scorekeeper`.


@dataclass(frozen=True)
class State:
    rules: Rules
    players: tuple[Player, ...]
    order: tuple[Seat, ...]  # Clockwise.
    leader: Seat
    steps: tuple[int, ...]  # By elephant: by seat, or the two players' and then the mammoth's.
    deck: Cards
    cards: int  # How many are in play.
    aside: Cards = ()  # Set aside for the two unseen players of a game of three.
    discards: Cards = ()
    stage: Stage = "associate"
    round: int = 1
    scored: int = 0  # The number of rounds that were scored, not skipped.
    association: Association | None = None
    shown: tuple[Shown, ...] = ()
    reveal: Reveal | None = None  # The latest.
    ledger: tuple[Reveal, ...] = ()  # The rounds that a scorekeeper can take back.
    skipped: tuple[Seat, ...] = ()  # Leaders who were skipped since the latest reveal.
    closes_at: float | None = None  # Until then the last reveal stays on the table.
    era: int = 0  # Counts the undos, so that an offer's `moment` is never repeated.
    news: tuple[Json, ...] = ()

    def with_player(self, seat: Seat, **changes: Any) -> "State":
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))

    def with_news(self, key: str, type: str, **fields: Any) -> "State":
        return replace(self, news=(*self.news, {"key": key, "type": type, **fields}))

    @property
    def playing(self) -> bool:
        return self.stage not in ("closing", "over")

    @property
    def resting(self) -> bool:
        """Too few are at the table for the round to go on."""
        if self.stage == "vote" and not self.thinking and not self.ballots:
            return True
        return self.playing and sum(player.present for player in self.players) < FEWEST_PRESENT

    @property
    def ballots(self) -> dict[Seat, str]:
        return {seat: p.vote for seat, p in enumerate(self.players) if p.vote is not None}

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        """Everyone, beginning with the next and ending with this one."""
        after = self.order.index(seat) + 1
        return self.order[after:] + self.order[:after]

    def cards_due(self, seat: Seat) -> int:
        """How many of their own a player puts on the table."""
        if self.rules.variant == "mammoth":
            return 2
        return int(self.rules.variant != "children" or seat == self.leader)

    def adds(self, seat: Seat) -> bool:
        if self.rules.variant == "mammoth":
            return True
        return seat != self.leader and self.cards_due(seat) > 0

    def votes(self, seat: Seat) -> bool:
        return self.rules.variant == "mammoth" or seat not in (self.leader, self.rules.adult)

    @property
    def thinking(self) -> tuple[Seat, ...]:
        """Whom the table is waiting for."""
        return tuple(s for s in self.order if self.players[s].present and self._undecided(s))

    def _undecided(self, seat: Seat) -> bool:
        player = self.players[seat]
        if self.stage == "add":
            return self.adds(seat) and len(player.chosen) < self.cards_due(seat)
        if self.stage == "vote":
            return self.votes(seat) and player.vote is None
        return self.stage == "associate" and seat == self.leader

    @property
    def elephants(self) -> dict[int, tuple[Seat, ...]]:
        """The seats of each elephant, by its index in `steps`. The mammoth has none."""
        if self.rules.variant == "mammoth":
            return {0: (0, 1), 1: ()}
        without_elephant = self.rules.adult if len(self.players) > 2 else None
        return {seat: (seat,) for seat in self.order if seat != without_elephant}

    @property
    def racing(self) -> dict[int, int]:
        """The steps of every elephant but those whose players have all left."""
        return {
            elephant: self.steps[elephant]
            for elephant, seats in self.elephants.items()
            if not seats or not all(self.players[seat].left for seat in seats)
        }

    @property
    def form(self) -> str | None:
        """What this round's association must be."""
        if self.rules.form != "flags":
            return self.rules.form if self.rules.form in track.FLAGS else None
        elephant = 0 if self.rules.variant == "mammoth" else self.leader
        return track.FORM_OF_CELL.get(self.steps[elephant] % track.CELLS)

    @property
    def outcome(self) -> Outcome | None:
        if self.stage != "over":
            return None
        racing = self.racing
        furthest = [each for each, steps in racing.items() if steps == max(racing.values())]
        if not self.scored or (self.rules.variant == "mammoth" and furthest != [0]):
            furthest = []
        seats = (seat for elephant in furthest for seat in self.elephants[elephant])
        winners = tuple(sorted(seat for seat in seats if not self.players[seat].left))
        return Outcome(self.steps, winners, self.scored)
