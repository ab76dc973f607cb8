"""A bot for Novosely, as quick and as careful as a child or as an adult."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.game import Json, Setting
from games.novosely.houses import RESCUE
from igroskaz.plugin_api.bot import Bot, PlannedMove, ticket, tickets


@dataclass(frozen=True)
class Skill:
    seconds: tuple[float, float]  # To find the one house that three dice describe.
    mistakes: float  # The share of its covers that are wrong.


SKILLS = {"child": Skill((6.0, 14.0), 0.2), "adult": Skill((2.5, 6.5), 0.06)}
SHARE_OF_TIME = {1: 0.6, 2: 0.8, 3: 1.0}  # With fewer dice, more houses match.
RESCUE_SECONDS = 1.5  # It takes longer to see that a house is missing.
ROLL_SECONDS = 4.0  # Lets the players look at the result of the last round.
NAMING_SECONDS = 1.5
PATIENCE_SECONDS = 25.0  # The wait once it may move on, since a small child may be looking.


class NovoselyBot(Bot):
    settings = (Setting("bot_speed", "adult", ("adult", "child")),)

    def plan(self, view: Json) -> Iterator[PlannedMove]:
        race = view["play"]["round"]
        occasion = f"{race['number']} {race['phase']}"
        if rolls := list(tickets(view, "roll")):
            yield PlannedMove(occasion, ROLL_SECONDS, self.rng(occasion).choice(rolls))
        if move_on := ticket(view, "move_on"):
            yield PlannedMove(f"{occasion} move on", PATIENCE_SECONDS, move_on)
        for house in _matching(view):
            if name := ticket(view, "name", owner=house["owner"]):
                yield PlannedMove(occasion, NAMING_SECONDS, name)
        if ticket(view, "cover"):
            yield self._cover(view)

    def _cover(self, view: Json) -> PlannedMove:
        play = view["play"]
        lost = [v["card"] for v in play["round"]["verdicts"] if v["seat"] == view["seat"]]
        occasion = f"cover {play['round']['number']} {lost}"
        dice, skill = self.rng(occasion), SKILLS[view["options"].get("bot_speed", "adult")]
        seconds = dice.uniform(*skill.seconds) * SHARE_OF_TIME[play["dice"]]
        covers = {cover["card"]: cover for cover in tickets(view, "cover")}
        matching = [house["id"] for house in _matching(view)]
        right = [card for card in covers if card in matching]
        wrong = [h for h in play["grid"] if h["id"] in covers.keys() - {*matching, RESCUE}]
        if wrong and dice.random() < skill.mistakes:
            # People slip on a house that is nearly right.
            faces = play["round"]["faces"].items()
            slip = max(wrong, key=lambda h: (len(faces & h["features"].items()), dice.random()))
            return PlannedMove(occasion, seconds, covers[slip["id"]])
        if not right and RESCUE in covers:
            return PlannedMove(occasion, seconds + RESCUE_SECONDS, covers[RESCUE])
        return PlannedMove(occasion, seconds, covers[dice.choice(right or list(covers))])


def _matching(view: Json) -> list[Json]:
    faces = view["play"]["round"]["faces"].items()
    return [house for house in view["play"]["grid"] if faces <= house["features"].items()]
