"""A bot for Igroskaz. Its seat's prompts tell it what was mentioned, and it types its lines."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from games.game import Json
from games.igroskaz.cards import Deck
from games.igroskaz.view import CardView, ContestView, View
from igroskaz.plugin_api.bot import Bot, PlannedMove, ticket, tickets
from igroskaz.words import words
from voice.events import CardText
from voice.matching.matcher import Matcher

LANGUAGES_FOLDER = Path(__file__).parents[1] / "languages"

LETTERS_PER_SECOND = 16  # Of reading from the big screen.
GAP_SECONDS = 3.5
SPARE_SECONDS = 1.5  # Left on the pause clock.
INTERRUPT_SECONDS = (4.5, 7.0)  # People with the same chance get there first.
THINKING_SECONDS = (2.0, 4.5)
CARDS_A_TURN = (2, 3, 3, 4)
INTERRUPT_CHANCE = 0.7
CHALLENGE_CHANCE = 0.12
APPLAUSE_WEIGHTS = (2, 6, 2)  # For 0, 1 and 2.
APPLAUSE_WEIGHTS_FOR_PEOPLE = (1, 5, 4)  # They make their sentences up.
PHRASES_RECALLED = 3


@cache
def sentences(lang: str) -> dict[str, list[str]]:
    """By card id. A language may have none."""
    path = LANGUAGES_FOLDER / lang / "bot" / "sentences.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def reading_seconds(text: str) -> float:
    return len(text) / LETTERS_PER_SECOND


class Storyteller(Bot):
    deck: Deck

    @classmethod
    def prepare(cls, deck: Deck, lang: str) -> None:
        Matcher(lang, [CardText(card.title, card.words) for card in deck.cards[:1]], None)

    def plan(self, view: Json) -> Iterator[PlannedMove]:
        play: View = view["play"]
        if contest := play["contest"]:
            yield from self._in_contest(view, contest)
        elif play["storyteller"] != view["seat"]:
            yield from self.listen(view)
        elif not play["hold"] and not play["finale"]:
            yield from self.tell(view)
        yield from self.applaud(view)

    def tell(self, view: Json) -> Iterator[PlannedMove]:
        """A sentence, then its card. The card that won the turn gets its sentence afterwards."""
        play: View = view["play"]
        phrases, pause = play["pace"]["phrases"], play["pace"]["pause"]
        latest = phrases[-1]["text"] if phrases else ""
        occasion = f"tell {play['turn']} {len(play['laid'])} {phrases and phrases[-1]['id']}"
        by = pause["until"] - SPARE_SECONDS if pause else None
        told = [card for card in play["hand"] if self._sentence(view, card) == latest]
        if told and (lay := ticket(view, "lay", card=told[0]["id"])):
            yield PlannedMove(occasion, reading_seconds(latest), lay, by)
        elif move := self._next_move(view):
            just_laid = bool(phrases and phrases[-1]["cards"])
            reading = 0 if just_laid else reading_seconds(latest)
            yield PlannedMove(occasion, GAP_SECONDS + reading, move, by)

    def listen(self, view: Json) -> Iterator[PlannedMove]:
        play: View = view["play"]
        if accept := ticket(view, "accept_ending"):
            yield PlannedMove("accept", self.rng("accept").uniform(*INTERRUPT_SECONDS), accept)
        # Somebody has called "Interrupt!", or has only just taken the turn.
        if play["hold"] or (play["dispute"] and not play["pace"]["phrases"]):
            return
        chances = {"interrupt": INTERRUPT_CHANCE, "challenge": CHALLENGE_CHANCE}
        for prompt in view["prompts"]:
            occasion = f"{prompt['kind']} {play['turn']} {prompt['card_id']} {prompt['words']}"
            rng, move = self.rng(occasion), ticket(view, prompt["kind"], id=prompt["action"])
            if move and rng.random() < chances.get(prompt["kind"], 0):
                yield PlannedMove(occasion, rng.uniform(*INTERRUPT_SECONDS), move)

    def applaud(self, view: Json) -> Iterator[PlannedMove]:
        play: View = view["play"]
        for card in play["laid"][-2:]:
            rng, of_a_bot = self.rng(card["key"]), view["players"][card["seat"]]["bot"]
            weights = APPLAUSE_WEIGHTS if of_a_bot else APPLAUSE_WEIGHTS_FOR_PEOPLE
            amount = rng.choices(range(3), weights)[0]
            gift = ticket(view, "applaud", card=card["id"], amount=amount)
            if gift and amount and card["id"] not in play["gifts"]:
                yield PlannedMove(card["key"], rng.uniform(*THINKING_SECONDS), gift)

    def _next_move(self, view: Json) -> Json | None:
        play: View = view["play"]
        hand, told = play["hand"], len(play["pace"]["phrases"])
        rng = self.rng(f"turn {play['turn']}")
        if not told and play["reason"] == "interrupt" and play["laid"]:
            return self._say(view, play["laid"][-1])
        if not hand:
            return ticket(view, "ending")
        if told >= rng.choice(CARDS_A_TURN) and len(hand) > 1:
            return ticket(view, "pass")
        # A card that the tale has just mentioned follows on best.
        nudged = {prompt["card_id"] for prompt in view["prompts"] if prompt["kind"] == "lay"}
        return self._say(view, rng.choice([c for c in hand if c["id"] in nudged] or hand))

    def _in_contest(self, view: Json, contest: ContestView) -> Iterator[PlannedMove]:
        occasion = f"{contest['stage']} {contest['clock']['until']}"
        rng = self.rng(occasion)
        if (finish := ticket(view, "finish_version")) and contest["card"]:
            version = self._sentence(view, contest["card"])
            if any(entry.get("text") == version for entry in view["tale"]):
                yield PlannedMove(
                    f"{occasion} told", reading_seconds(version) + GAP_SECONDS, finish
                )
            elif say := self._say(view, contest["card"]):
                yield PlannedMove(occasion, GAP_SECONDS, say)
        if answer := ticket(view, "accept"):
            yield PlannedMove(occasion, rng.uniform(*THINKING_SECONDS), answer)
        if votes := list(tickets(view, "vote")):
            choice = self._vote_choice(view, contest)
            vote = ticket(view, "vote", choice=choice) or rng.choice(votes)
            yield PlannedMove(f"{occasion} {vote['card']}", rng.uniform(*THINKING_SECONDS), vote)

    def _vote_choice(self, view: Json, contest: ContestView) -> str | int:
        """It judges what it can check. On sense and taste it trusts people before bots."""
        against_a_bot = view["players"][contest["against"]]["bot"]
        card = contest["questions"][0]["card"]
        if contest["kind"] == "challenge":
            rivals = (contest["by"], contest["against"])
            people = [seat for seat in rivals if not view["players"][seat]["bot"]]
            return self.rng(f"version {contest['clock']['until']}").choice(people or rivals)
        if contest["kind"] == "dispute" and card:
            return "yes" if self._was_mentioned(view, card, contest["against"]) else "no"
        return "no" if contest["kind"] == "call" or against_a_bot else "yes"

    def _was_mentioned(self, view: Json, card: CardView, interrupter: int) -> bool:
        """With nothing written down, the interrupter has the benefit of the doubt."""
        phrases = (entry for entry in view["tale"] if entry["type"] == "phrase")
        said = [p["text"] for p in phrases if p["seat"] != interrupter and not p["struck"]]
        known = [CardText(c.title, c.words) for c in self.deck.cards if c.id == card["id"]]
        matcher = Matcher(view["lang"], known, None)
        return not said or any(map(matcher.match, said[-PHRASES_RECALLED:]))

    def _say(self, view: Json, card: CardView) -> Json | None:
        say = ticket(view, "say")
        return say and {**say, "text": self._sentence(view, card)}

    def _sentence(self, view: Json, card: CardView) -> str:
        frames = words(view["lang"])["bots"]["frames"][card["kind"]]
        sentence = self.rng(card["id"]).choice(sentences(view["lang"]).get(card["id"], frames))
        # A title such as "Dr. Who?" must not cut the sentence in two.
        title = "".join(letter for letter in card["title"] if letter not in ".!?…")
        return str(sentence).replace("{card}", title)
