"""A bot for Imaginarium. It knows a picture by what the deck says of it."""

from collections.abc import Iterator, Sequence
from random import Random

from games.game import Json
from games.imaginarium.deck import Deck
from games.imaginarium.track import breaks_form
from igroskaz.plugin_api.bot import Bot, PlannedMove, tickets
from igroskaz.plugins.imaginarium.clue_similarity import similarity
from igroskaz.words import words

LEAD_SECONDS = (11.0, 15.0)  # The last reveal stays on the screens until a clue replaces it.
THINKING_SECONDS = (3.0, 8.0)


class ImaginariumBot(Bot):
    deck: Deck

    @classmethod
    def prepare(cls, deck: Deck, lang: str) -> None:
        similarity(deck, lang)

    def plan(self, view: Json) -> Iterator[PlannedMove]:
        play = view["play"]
        if view["seat"] not in play["thinking"]:
            return
        clue = play["association"]["text"] if play["association"] else ""
        occasion = f"{play['round']} {play['stage']} {play['chosen']} {clue}"
        dice = self.rng(occasion)
        if leads := list(tickets(view, "associate")):
            lead = dice.choice(leads)
            text = self._clue(view, lead.get("card"), dice)
            yield PlannedMove(occasion, dice.uniform(*LEAD_SECONDS), {**lead, "text": text})
        elif moves := [*tickets(view, "add"), *tickets(view, "vote")]:
            # The mammoth's card was dealt blind, so it is the one that suits least.
            blind = play["variant"] == "mammoth" and play["stage"] == "vote"
            ranked = self.rank(clue, [move["card"] for move in moves], view["lang"], dice)
            move = next(move for move in moves if move["card"] == ranked[-1 if blind else 0])
            yield PlannedMove(occasion, dice.uniform(*THINKING_SECONDS), move)

    def rank(self, clue: str, pictures: Sequence[str], lang: str, dice: Random) -> list[str]:
        """The pictures, with the most suitable first and ties broken at random."""
        score = similarity(self.deck, lang).score
        return sorted(pictures, key=lambda picture: (-score(clue, picture), dice.random()))

    def _clue(self, view: Json, card: str | None, dice: Random) -> str:
        """One of the picture's themes, in the form that a flag asks for."""
        own, form = words(view["lang"])["bots"]["clues"], view["play"]["form"]
        themes = next((p.themes for p in self.deck.pictures if p.id == card), ()) or own["blind"]
        others = [p["name"] for p in view["players"] if p["seat"] != view["seat"] and not p["left"]]
        name = dice.choice(others)
        clues = [
            frame.format(theme=theme, name=name)
            for theme in themes
            for frame in own.get(form, ["{theme}"])
        ]
        clue: str = dice.choice([each for each in clues if not breaks_form(form, each)] or clues)
        return clue[0].upper() + clue[1:]
