"""A game of Novosely in which the test loads the dice and turns the clock."""

import pytest

from games.game import Action, IllegalMove, Setup
from games.novosely.game import Novosely
from games.novosely.houses import FEATURES
from games.novosely.timing import RACE_SECONDS, TUMBLE_SECONDS

GAME = Novosely()
LENA, PETYA, IVAN, OLYA = range(4)
HOUSE, TWIN, TRIPLET = "logs-red-ladder", "logs-red-flowers", "logs-red-chimney"
OTHER, SPARE = "stone-blue-chimney", "brick-yellow-flowers"
FILLERS = [house for house in FEATURES if house.startswith("brick") and house != SPARE]


class Scene:
    def __init__(self, dice=3, players=3, houses=None):
        self.state = GAME.start(Setup(players, mode=str(dice), first=LENA), GAME.deck("en"))
        for seat, held in (houses or {}).items():
            self.state = self.state.with_player(seat, houses=tuple(held))
        self.now = 0.0

    def do(self, seat, type, chance=0, **args):
        self.state = GAME.apply(self.state, Action(type, seat, args, self.now, chance))
        GAME.check(self.state)

    def refuses(self, code, seat, type, **args):
        with pytest.raises(IllegalMove, match=code):
            self.do(seat, type, **args)

    def wait(self, seconds):
        self.now += seconds
        if not self.outcome:
            self.do(None, "tick")

    def roll(self, house=HOUSE, tumble=TUMBLE_SECONDS):
        """The first dice fall as this house's features."""
        faces = dict(list(FEATURES[house].items())[: self.state.dice])
        self.do(self.roller, "roll", dice=list(faces))
        self.state = self.state.with_round(faces=faces)
        self.wait(tumble)

    def race(self, *covers):
        """Each seat covers a card, a moment after the one before, and they are judged."""
        self.wait(1)
        for seat, card in covers:
            self.do(seat, "cover", card=card)
            self.wait(0.05)
        self.wait(RACE_SECONDS)

    def can(self, seat, type):
        return [offer.args for offer in GAME.actions(self.state, seat) if offer.type == type]

    def houses(self, seat):
        return self.view()["players"][seat]["houses"]

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    @property
    def phase(self):
        return self.view()["round"]["phase"]

    @property
    def roller(self):
        return self.view()["round"]["roller"]

    @property
    def results(self):
        shown = self.view()["previous" if self.phase == "ready" else "round"]
        return {verdict["seat"]: verdict["result"] for verdict in shown["verdicts"]}

    @property
    def outcome(self):
        return GAME.outcome(self.state)
