"""Chooses a bot's next line: one that follows from the plot, and if possible earns a card."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from random import Random

from games.igroskaz.view import CardView
from igroskaz.plugins.igroskaz.bot.grammar import Cast, Sentence, grammar
from igroskaz.plugins.igroskaz.bot.nouns import Noun
from igroskaz.plugins.igroskaz.bot.plot import LEADING_ROLES, TROUBLES, Plot
from igroskaz.plugins.igroskaz.bot.reading import Mention, reader

PACE_LINES = 3  # The rules want a card in every three lines.
HINT_CARDS = 2  # With this few cards left, a bot begins to steer toward its ending.
CALM_LINES = 4  # After one trouble, this many lines should pass before the next.

# A line's cost is the sum of those that apply, plus a random number up to 1. The cheapest is told.
TOLD_IN_THIS_GAME = 100.0  # The same sentence with another noun. The same words are never told.
LAST_RESORT = 50.0
TOLD_IN_AN_EARLIER_GAME = 5.0
UNTIMELY_TROUBLE = 3.0
SAME_KIND_AGAIN = 0.7
SAME_FIRST_WORD = 0.4
GENERAL = 0.8  # A sentence for any card of a kind, against the card's own.
USES_CAST = -0.5  # It gives a companion or a carried thing something to do.


@dataclass(frozen=True)
class Line:
    text: str
    sentence: Sentence
    card: CardView | None = None  # To be laid after it.
    cost: float = 0.0


class Narrator:
    def __init__(self, plot: Plot, genre: str, earlier: Set[Sentence], rng: Random) -> None:
        """`earlier` holds the sentences of the room's last games."""
        self._plot, self._genre, self._earlier, self._rng = plot, genre, earlier, rng
        self._grammar = grammar(plot.lang)

    def next_line(
        self, hand: Sequence[CardView], ending: str, is_about: Callable[[Noun], bool]
    ) -> Line | None:
        """None when there is nothing left to tell.

        `is_about` says whether a noun is what the bot has just interrupted for.
        """
        plot = self._plot
        if not hand:
            return self._finale(ending)
        if line := self._casting():
            return line
        if plot.cardless < PACE_LINES - 1 and (line := self._link(hand, ending, is_about)):
            return line
        return self.card_line(hand)

    def card_line(self, hand: Sequence[CardView]) -> Line | None:
        lines = (line for card in hand for line in self.lines_for(card))
        return self._best(lines, last_card=len(hand) == 1)

    def lines_for(self, card: CardView) -> Iterator[Line]:
        """Every line that could earn this card now."""
        kind, own = card["kind"], self._grammar.section(f"card.{card['id']}")
        noun = self._grammar.card_noun(card["id"], alive=kind == "character")
        titled, title_kind = reader(self._plot.lang).title(card["title"], kind)
        general: str = kind
        cost = GENERAL if len(own) < 2 else LAST_RESORT
        if noun is None and title_kind == "quoted":
            general = "quoted"
        elif kind == "state" and title_kind == "noun":
            general = "condition"
        noun = noun or titled
        if kind in ("character", "object") and self._plot.role_of(noun):
            yield from self._replies(Mention(noun, kind), card)
            return
        yield from self._lines(f"card.{card['id']}", card=card)
        yield from self._lines(f"any.{general}", {"new": noun}, card, cost)
        yield from self._lines("any.uncast", {"new": noun}, card, TOLD_IN_THIS_GAME * 2)
        if general == "character" and (trouble := self._plot.trouble):
            yield from self._lines(f"trouble.{trouble}.helper", {"new": noun}, card, cost - GENERAL)

    def _casting(self) -> Line | None:
        """The opening, and then whatever line brings in the missing quest or foe."""
        plot = self._plot
        missing = [role for role in LEADING_ROLES if role not in plot.leads]
        if not missing:
            return None
        if "hero" in missing:
            begun = plot.lines or plot.last_card
            section = "late_opening" if begun else f"genres.{self._genre}.opening"
        elif plot.last_sentence and plot.last_sentence.section.endswith("opening"):
            section = "theft"
        else:
            section = f"missing_{missing[0] if len(missing) == 1 else 'both'}"
        return self._best(self._lines(section, {role: self._draw(role) for role in missing}))

    def _draw(self, role: str) -> Noun:
        nouns = self._grammar.cast_list(LEADING_ROLES[role], self._genre)
        return self._rng.choice([noun for noun in nouns if not self._plot.role_of(noun)])

    def _link(
        self, hand: Sequence[CardView], ending: str, is_about: Callable[[Noun], bool]
    ) -> Line | None:
        """A line that the plot needs before the next card."""
        plot = self._plot
        if plot.stage != "search":
            return self._best(self._lines("getaway"))
        if plot.trouble:
            lines = (line for card in hand for line in self.lines_for(card))
            helpers = [line for line in lines if line.sentence.section.endswith("helper")]
            return self._best([*helpers, *self._lines(f"trouble.{plot.trouble}.way_out")])
        if line := self._reply(is_about):
            return line
        hints = self._grammar.section(f"hint.{ending}") or self._grammar.section("hint")
        if len(hand) <= HINT_CARDS and not any(hint in plot.sentences for hint in hints):
            return self._best(self._lines(hints[0].section))
        return None

    def _reply(self, is_about: Callable[[Noun], bool]) -> Line | None:
        """About what the bot interrupted for, or else about what a person has just brought in."""
        plot = self._plot
        subjects = [m for m in plot.mentions if is_about(m.noun)]
        if plot.unanswered and not subjects and not any(plot.sentences):
            return self._best(self._lines("setting_out"))
        if plot.unanswered and not subjects:
            subjects = [m for m in plot.mentions if plot.role_of(m.noun) not in plot.leads]
        if subjects:
            latest = max(reversed(subjects), key=lambda m: (m.is_alive, m.kind == "object"))
            return self._best(self._replies(latest))
        return self._best(self._lines("onward")) if plot.unanswered and not plot.cardless else None

    def _replies(self, mention: Mention, card: CardView | None = None) -> Iterator[Line]:
        role = self._plot.role_of(mention.noun)
        about = role if role in ("foe", "quest") else mention.kind
        section = "onward" if role == "hero" else f"reply.{about}"
        return self._lines(section, {"new": mention.noun}, card)

    def _finale(self, ending: str) -> Line | None:
        """The showdown, the victory and the line before the ending, as far as the pace allows."""
        plot = self._plot
        left, last = PACE_LINES - plot.cardless, plot.last_sentence
        if left <= 0 or (plot.cardless and last and last.section.startswith("lead_in")):
            return None
        line = self._casting()
        if line is None and plot.stage == "search" and left >= PACE_LINES:
            section = f"trouble.{plot.trouble}.showdown"
            line = self._best(self._lines(section)) or self._best(self._lines("showdown"))
        if line is None and plot.stage != "victory" and left > 1:
            line = self._best(self._lines("victory"))
        own = self._lines(f"lead_in.{ending}")
        return line or self._best(own) or self._best(self._lines("lead_in"))

    def _lines(
        self, section: str, more: Cast | None = None, card: CardView | None = None, cost: float = 0
    ) -> Iterator[Line]:
        """Only a general sentence for a card is ever told again, with another card's noun."""
        plot = self._plot
        cast = {**plot.cast, **(more or {})}
        for sentence in self._grammar.section(section):
            told = sentence in plot.sentences
            if sentence.roles <= cast.keys() and (not told or (card and "new" in sentence.roles)):
                text = self._grammar.fill(sentence, cast, pronoun=plot.hero_just_named and not told)
                yield Line(text, sentence, card, cost)

    def _best(self, lines: Iterable[Line], *, last_card: bool = False) -> Line | None:
        fresh = [line for line in lines if line.text not in self._plot.lines]
        costs = [self._cost(line, last_card) + self._rng.random() for line in fresh]
        return fresh[costs.index(min(costs))] if fresh else None

    def _cost(self, line: Line, last_card: bool) -> float:
        plot, sentence = self._plot, line.sentence
        troubled = any(s and s.effects & TROUBLES for s in plot.sentences[-CALM_LINES:])
        last_kind = plot.last_card and plot.last_card["card"]["kind"]
        first_word = plot.lines[-1].split()[:1] if plot.lines else None
        costs = (
            (TOLD_IN_THIS_GAME, sentence in plot.sentences),
            (TOLD_IN_AN_EARLIER_GAME, sentence in self._earlier),
            (UNTIMELY_TROUBLE, sentence.effects & TROUBLES and (troubled or last_card)),
            (SAME_KIND_AGAIN, line.card and line.card["kind"] == last_kind),
            (SAME_FIRST_WORD, line.text.split()[:1] == first_word),
            (USES_CAST, sentence.roles & {"friend", "item"} and "new" not in sentence.roles),
        )
        return line.cost + sum(cost for cost, applies in costs if applies)
