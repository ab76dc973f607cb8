"""A bot for Igroskaz. Its seat's prompts tell it what was mentioned, and it types its lines."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from random import Random

from games.game import Json
from games.igroskaz.cards import Deck
from games.igroskaz.decks.builtin_decks import NAMES, builtin
from games.igroskaz.view import CardView, ContestView, View
from igroskaz.plugin_api.bot import Bot, PlannedMove, ticket, tickets
from igroskaz.plugins.igroskaz.bot.grammar import Sentence, grammar
from igroskaz.plugins.igroskaz.bot.narrator import HINT_CARDS, Narrator
from igroskaz.plugins.igroskaz.bot.plot import Plot, read_plot
from igroskaz.plugins.igroskaz.bot.reading import reader
from voice.matching.matcher import Matcher
from voice.table import CardText

LETTERS_PER_SECOND = 16  # Of reading from the big screen.
GAP_SECONDS = 2.0
LAY_SECONDS = 3.5  # After its line. No other bot interrupts this soon.
SPARE_SECONDS = 1.5  # Left on the pause clock.
INTERRUPT_SECONDS = (4.5, 7.0)  # People with the same chance get there first.
THINKING_SECONDS = (2.0, 4.5)
CARDS_A_TURN = (2, 3, 3, 4)
INTERRUPT_CHANCE = 0.7
CHALLENGE_CHANCE = 0.12
APPLAUSE_WEIGHTS = (2, 6, 2)  # For 0, 1 and 2.
APPLAUSE_WEIGHTS_FOR_PEOPLE = (1, 5, 4)  # They make their sentences up.
PHRASES_RECALLED = 3


def reading_seconds(text: str) -> float:
    return len(text) / LETTERS_PER_SECOND


class Storyteller(Bot):
    deck: Deck

    @classmethod
    def prepare(cls, deck: Deck, lang: str) -> None:
        card_matcher(lang, CardText(deck.cards[0].title))
        grammar(lang)
        reader(lang)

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
        """A line, and then the card that it earned, if it earned one."""
        play: View = view["play"]
        plot, pause = read_plot(view["tale"], view["lang"]), play["pace"]["pause"]
        plot.cardless = max(plot.cardless, play["pace"]["cardless"])
        occasion = f"tell {play['turn']} {len(play['laid'])} {len(plot.lines)}"
        by = pause["until"] - SPARE_SECONDS if pause else None
        reading = reading_seconds(plot.lines[-1]) if play["pace"]["phrases"] and plot.lines else 0
        if lay := self._earned(view, plot):
            yield PlannedMove(occasion, min(reading, LAY_SECONDS), lay, by)
        elif move := self._next_move(view, plot, self.rng(occasion)):
            unread = reading if plot.cardless else max(reading - LAY_SECONDS, 0)
            yield PlannedMove(occasion, GAP_SECONDS + unread, move, by)

    def listen(self, view: Json) -> Iterator[PlannedMove]:
        play: View = view["play"]
        if accept := ticket(view, "accept_ending"):
            yield PlannedMove("accept", self.rng("accept").uniform(*INTERRUPT_SECONDS), accept)
        # Somebody has called "Interrupt!", or has only just taken the turn.
        if play["hold"] or (play["dispute"] and not play["pace"]["phrases"]):
            return
        if view["prompts"] and self._would_spoil(view):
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

    def mentions(self, card: CardView, text: str, lang: str) -> bool:
        words = next((each.words for each in self.deck.cards if each.id == card["id"]), ())
        return bool(card_matcher(lang, CardText(card["title"], words)).match(text))

    def narrator(self, view: Json, plot: Plot, rng: Random) -> Narrator:
        lang = view["lang"]
        genre = max(NAMES, key=lambda name: _share_of(builtin(lang, name), self._card_ids))
        return Narrator(plot, genre, _sentences(self.earlier_lines, lang), rng)

    @cached_property
    def earlier_lines(self) -> tuple[str, ...]:
        return tuple(entry["text"] for entry in self.earlier if entry["type"] == "phrase")

    @cached_property
    def _card_ids(self) -> set[str]:
        return {card.id for card in self.deck.cards}

    def _earned(self, view: Json, plot: Plot) -> Json | None:
        """The ticket that lays the card for which the latest line was told."""
        if not plot.cardless or plot.last_sentence is None:
            return None
        tale = view["tale"]
        told = max(n for n, entry in enumerate(tale) if entry.get("text") == plot.lines[-1])
        narrator = self.narrator(view, read_plot(tale[:told], view["lang"]), Random())
        lines = (line for card in view["play"]["hand"] for line in narrator.lines_for(card))
        card = next((line.card for line in lines if line.text == plot.lines[-1]), None)
        return card and ticket(view, "lay", card=card["id"])

    def _next_move(self, view: Json, plot: Plot, rng: Random) -> Json | None:
        play: View = view["play"]
        hand, ending, entry = play["hand"], play["ending"], plot.last_card
        enough = self.rng(f"turn {play['turn']}").choice(CARDS_A_TURN)
        if plot.laid_in_turn >= enough and len(hand) > HINT_CARDS:
            return ticket(view, "pass")
        won_by = entry["card"] if entry and entry["how"] == "interrupt" else None
        line = self.narrator(view, plot, rng).next_line(
            hand,
            ending["id"] if ending else "",
            lambda noun: won_by is not None and self.mentions(won_by, noun.text, view["lang"]),
        )
        if line is None:
            return ticket(view, "lay") or ticket(view, "ending")
        say = ticket(view, "say")
        return say and {**say, "text": line.text}

    def _would_spoil(self, view: Json) -> bool:
        """Another bot is left to finish its opening and its finale."""
        play: View = view["play"]
        if not view["players"][play["storyteller"]]["bot"]:
            return False
        return not play["laid"] or not play["players"][play["storyteller"]]["cards"]

    def _in_contest(self, view: Json, contest: ContestView) -> Iterator[PlannedMove]:
        occasion = f"{contest['stage']} {contest['clock']['until']}"
        rng = self.rng(occasion)
        if (finish := ticket(view, "finish_version")) and contest["card"]:
            yield from self._version(view, contest["card"], finish, occasion)
        if answer := ticket(view, "accept"):
            yield PlannedMove(occasion, rng.uniform(*THINKING_SECONDS), answer)
        if votes := list(tickets(view, "vote")):
            choice = self._vote_choice(view, contest)
            vote = ticket(view, "vote", choice=choice) or rng.choice(votes)
            yield PlannedMove(f"{occasion} {vote['card']}", rng.uniform(*THINKING_SECONDS), vote)

    def _version(
        self, view: Json, card: CardView, finish: Json, occasion: str
    ) -> Iterator[PlannedMove]:
        plot, say = read_plot(view["tale"], view["lang"]), ticket(view, "say")
        line = self.narrator(view, plot, self.rng(occasion)).card_line([card])
        if say and line and not plot.cardless:
            yield PlannedMove(occasion, GAP_SECONDS, {**say, "text": line.text})
        else:
            reading = reading_seconds(plot.lines[-1]) if plot.cardless else 0
            yield PlannedMove(f"{occasion} told", reading + GAP_SECONDS, finish)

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
        recalled = said[-PHRASES_RECALLED:]
        return not said or any(self.mentions(card, text, view["lang"]) for text in recalled)


def _share_of(deck: Deck, card_ids: set[str]) -> float:
    return sum(card.id in card_ids for card in deck.cards) / len(deck.cards)


@lru_cache(maxsize=8)
def _sentences(lines: Sequence[str], lang: str) -> frozenset[Sentence]:
    return frozenset(filter(None, map(grammar(lang).recognise, lines)))


@lru_cache(maxsize=32)
def card_matcher(lang: str, card: CardText) -> Matcher:
    return Matcher(lang, [card], None)
