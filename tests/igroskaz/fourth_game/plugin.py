"""Count to five: players add one or two in turn, and whoever reaches five wins."""

from dataclasses import dataclass, replace
from pathlib import Path

from starlette.responses import JSONResponse
from starlette.routing import Route

from games.game import Action, IllegalMove, Offer, Outcome, Setting, chosen
from igroskaz.plugin_api.bot import Bot, PlannedMove, ticket
from igroskaz.plugin_api.plugin import GamePlugin, Preset


@dataclass(frozen=True)
class Count:
    players: int
    goal: int
    seat: int
    total: int = 0
    turns: int = 0


@dataclass(frozen=True)
class NoCards:
    pass


class Counting:
    name = "counting"
    modes = ("plain",)
    settings = (Setting("goal", 5, (3, 5)),)
    state_type = Count
    deck_type = NoCards

    def players(self, mode):
        return range(2, 5)

    def deck(self, lang):
        return NoCards()

    def start(self, setup, deck):
        return Count(setup.players, chosen(self.settings, setup.options)["goal"], setup.first or 0)

    def actions(self, state, seat):
        if seat != state.seat or self.outcome(state):
            return []
        return [Offer("count", {"by": by}, str(state.turns)) for by in (1, 2)]

    def apply(self, state, action):
        if action.type == "join":
            return replace(state, players=state.players + 1)
        if action.seat is None:
            return state
        if action.args not in [offer.args for offer in self.actions(state, action.seat)]:
            raise IllegalMove("not_your_count")
        state = replace(state, total=state.total + action.args["by"], turns=state.turns + 1)
        return (
            state if self.outcome(state) else replace(state, seat=(state.seat + 1) % state.players)
        )

    def view(self, state, seat):
        return {"total": state.total, "hand": []}

    def news(self, state):
        return ()

    def deadline(self, state):
        return None

    def outcome(self, state):
        if state.total < state.goal:
            return None
        scores = tuple(int(seat == state.seat) for seat in range(state.players))
        return Outcome(scores, (state.seat,), state.turns)

    def rewind(self, earlier, present, undo):
        return replace(earlier, turns=present.turns + 1)

    def random_action(self, state, now, dice):
        return Action("count", state.seat, {"by": dice.choice((1, 2))}, now)

    def check(self, state):
        assert state.total <= state.goal + 1


class CountingBot(Bot):
    def plan(self, view):
        if move := ticket(view, "count", by=1):
            yield PlannedMove(move["id"], 0, move)


async def best_move(request):
    return JSONResponse({"by": 2})


PLUGIN = GamePlugin(
    rules=Counting(),
    folder=Path(__file__).parent,
    bot=CountingBot,
    routes=[Route("/api/counting/hint", best_move)],
    for_children=Preset("plain", {"goal": 3}),
)
