"""A game with a made-up deck, played by seat numbers."""

from dataclasses import replace

from games.game import Action, Setup
from games.imaginarium.deck import Deck, Picture
from games.imaginarium.game import Imaginarium

GAME = Imaginarium()
DECK = None  # A vote for a card that came from the deck.


def deck(size=98, dark=0):
    return Deck(tuple(Picture(f"p{n:03}", f"Picture <{n}>", n < dark) for n in range(size)))


class Table:
    def __init__(self, players, mode=None, *, size=98, dark=0, seed=0, first=0, **options):
        self.state = GAME.start(Setup(players, seed, mode, options, first), deck(size, dark))
        self.now = 0.0

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    def hand(self, seat):
        return [card["id"] for card in self.view(seat)["hand"]]

    def offers(self, seat, type=None):
        return [each for each in GAME.actions(self.state, seat) if type in (None, each.type)]

    def do(self, seat, type, **args):
        self.now += 1
        self.state = GAME.apply(self.state, Action(type, seat, args, self.now, int(self.now)))
        GAME.check(self.state)

    def report(self, type, player):
        self.do(None, type, player=player)

    def stand(self, *steps):
        self.state = replace(self.state, steps=steps)

    @property
    def leader(self):
        return self.view()["leader"]

    @property
    def stage(self):
        return self.view()["stage"]

    @property
    def steps(self):
        return list(self.state.steps)

    @property
    def outcome(self):
        return GAME.outcome(self.state)

    def associate(self, text="moon"):
        self.do(self.leader, "associate", **self.offers(self.leader)[0].args, text=text)

    def lay_out(self):
        """Up to the vote."""
        if self.stage == "associate":
            self.associate()
        while self.stage == "add":
            seat = self.view()["thinking"][0]
            self.do(seat, "add", **self.offers(seat, "add")[0].args)

    def card_of(self, owner):
        return next(each.card.id for each in self.state.shown if each.owner == owner)

    def play(self, votes=None):
        """A round, by whose card each votes for. By default everyone finds the right one."""
        self.lay_out()
        right = DECK if self.view()["variant"] == "mammoth" else self.leader
        before = self.steps
        for seat, owner in (votes or dict.fromkeys(self.view()["thinking"], right)).items():
            self.do(seat, "vote", card=self.card_of(owner))
        return [now - then for now, then in zip(self.steps, before, strict=True)]

    def play_out(self):
        """The leaders, round by round."""
        leaders = []
        while self.stage != "closing":
            leaders.append(self.leader)
            self.play()
        self.do(None, "finish")
        return leaders
