"""The guided first story: arranged hands, its steps, and the bots that play along."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from games.game import Json
from games.igroskaz.story import Story
from games.igroskaz.view import View
from igroskaz.plugin_api.bot import Bot, PlannedMove, ticket
from igroskaz.plugins.igroskaz.bot.storyteller import Storyteller, reading_seconds
from igroskaz.words import say

NEWCOMER = 0
TO_LAY, TO_INTERRUPT, TUTORS = "forest", "bird", "old-person"
HANDS = ((TO_LAY, TO_INTERRUPT, "key"), (TUTORS, "mill", "storm"), ("wedding", "mirror", "ship"))
STEPS = ("tell", "lay", "go_on", "applaud", "interrupt", "done")
PROMPT_SECONDS = 1.5


class Tutor(Storyteller):
    """It does just what the next step needs, and otherwise waits for the newcomer."""

    def tell(self, view: Json) -> Iterator[PlannedMove]:
        told = _told(view["play"])
        if not told:
            line, seconds = "answer", PROMPT_SECONDS
        elif view["guide"]["step"] == "interrupt" and _line(view["lang"], "cue") not in told:
            line, seconds = "cue", PROMPT_SECONDS / 2
        else:
            return
        if speak := ticket(view, "say"):
            yield PlannedMove(line, seconds, {**speak, "text": _line(view["lang"], line)})

    def listen(self, view: Json) -> Iterator[PlannedMove]:
        move = ticket(view, "interrupt", card=TUTORS)
        if move and view["guide"]["step"] == "go_on":
            heard = any(prompt["action"] == move["id"] for prompt in view["prompts"])
            # The lesson also works while the listener is still loading.
            if heard or (line := _line(view["lang"], "go_on")) in _told(view["play"]):
                yield PlannedMove(
                    "interrupt", PROMPT_SECONDS if heard else reading_seconds(line), move
                )

    def applaud(self, view: Json) -> Iterator[PlannedMove]:
        for card in view["play"]["laid"]:
            gift = ticket(view, "applaud", card=card["id"], amount=min(view["seat"], 2))
            if gift and card["seat"] == NEWCOMER and card["id"] not in view["play"]["gifts"]:
                yield PlannedMove(card["key"], view["seat"] * PROMPT_SECONDS / 2, gift)


class FirstStory:
    """See `igroskaz.plugin_api.bot.Lesson`."""

    bots = len(HANDS) - 1
    tutor: type[Bot] = Tutor

    def __init__(self) -> None:
        self.options: Json = {"pace": "off"}

    def arrange(self, play: Story) -> Story:
        cards = {c.id: c for pile in (play.deck, *(p.hand for p in play.players)) for c in pile}
        for seat, hand in enumerate(HANDS):
            play = play.with_player(seat, hand=tuple(cards.pop(card) for card in hand))
        return replace(play, deck=tuple(cards.values()))

    def step(self, seen: Json, lang: str) -> Json:
        """`move` is what the step asks for, as part of a ticket; None while there is none."""
        name, move = _step(cast(View, seen), lang)
        return {"step": name, "number": STEPS.index(name) + 1, "steps": len(STEPS), "move": move}


def _step(play: View, lang: str) -> tuple[str, Json | None]:
    """The step follows from the table's view alone, so it also fits moves that were not asked."""
    own = [card for card in play["laid"] if card["seat"] == NEWCOMER]
    others = [card for card in play["laid"] if card["seat"] != NEWCOMER]
    if play["over"] or play["finale"] or any(card["how"] != "lay" for card in own):
        return "done", None
    if play["storyteller"] == NEWCOMER:
        if own:
            line = _line(lang, "go_on")
            return "go_on", None if line in _told(play) else {"type": "say", "text": line}
        if _told(play):
            return "lay", {"type": "lay", "card": TO_LAY}
        return "tell", {"type": "say", "text": _line(lang, "opening")}
    if others and not others[-1]["applause"]:
        return "applaud", {"type": "applaud", "card": others[-1]["id"]}
    if any(card["id"] == TO_INTERRUPT for card in own):
        return "done", None
    cued = _line(lang, "cue") in _told(play)
    return "interrupt", {"type": "interrupt", "card": TO_INTERRUPT} if cued else None


def _told(play: View) -> list[str]:
    return [phrase["text"] for phrase in play["pace"]["phrases"]]


def _line(lang: str, name: str) -> str:
    return say(lang, f"guide.lines.{name}")
