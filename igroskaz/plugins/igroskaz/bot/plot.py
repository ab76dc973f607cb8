"""The tale so far as a bot understands it, worked out from the public chronicle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from games.game import Json
from igroskaz.plugins.igroskaz.bot.grammar import Sentence, grammar
from igroskaz.plugins.igroskaz.bot.nouns import Noun
from igroskaz.plugins.igroskaz.bot.reading import Mention, Reading, reader

TROUBLES = frozenset({"chased", "caught", "astray", "weak"})
CARD_ROLES = frozenset({"friend", "item", "place"})
LEADING_ROLES = {"hero": "heroes", "quest": "quests", "foe": "foes"}  # With their cast lists.
CASTING = ("genres", "late_opening", "theft", "missing_")  # The sections that fill those roles.

Stage = Literal["search", "showdown", "victory"]


@dataclass
class Plot:
    lang: str
    leads: dict[str, Noun] = field(default_factory=dict)  # The hero, the quest and the foe.
    friends: list[Noun] = field(default_factory=list)  # Whoever has waited longest comes first.
    items: list[Noun] = field(default_factory=list)
    places: list[Noun] = field(default_factory=list)  # The hero is in the last.
    stage: Stage = "search"
    trouble: str | None = None  # What the hero is in, and the next line must end.
    lines: list[str] = field(default_factory=list)  # All that were told, even if voted out.
    sentences: list[Sentence | None] = field(default_factory=list)  # None for a person's line.
    mentions: tuple[Mention, ...] = ()  # Of the last line, or of the card that was laid with it.
    unanswered: bool = False  # A person spoke last, and no bot has taken it up.
    cardless: int = 0  # This turn's lines since its last card.
    laid_in_turn: int = 0
    last_card: Json | None = None  # Its entry, until the next line.

    @property
    def cast(self) -> dict[str, Noun]:
        others = {"friend": self.friends, "item": self.items, "place": self.places[-1:]}
        return {**self.leads, **{role: nouns[0] for role, nouns in others.items() if nouns}}

    @property
    def last_sentence(self) -> Sentence | None:
        return self.sentences[-1] if self.sentences else None

    @property
    def hero_just_named(self) -> bool:
        """The last line was a bot's and began with the hero's name, so a pronoun can follow."""
        last, hero = self.last_sentence, self.leads.get("hero")
        if last is None or hero is None or not last.begins_with_hero:
            return False
        name = grammar(self.lang).inflector.form(hero, "")
        return self.lines[-1].lower().startswith(name.lower())

    def role_of(self, noun: Noun) -> str | None:
        known = [*self.leads.items(), *(("friend", n) for n in self.friends)]
        known += [("item", n) for n in self.items]
        return next((role for role, other in known if noun.is_same(other)), None)

    def add_line(self, line: str) -> None:
        sentence = grammar(self.lang).recognise(line)
        if sentence:
            self._follow_bot(line, sentence)
        else:
            self._follow_person(reader(self.lang).read(line))
        self.lines.append(line)
        self.sentences.append(sentence)
        self.cardless, self.last_card = self.cardless + 1, None

    def add_card(self, entry: Json) -> None:
        card, sentence = entry["card"], self.last_sentence
        follows_line = self.cardless > 0
        self.cardless, self.laid_in_turn, self.last_card = 0, self.laid_in_turn + 1, entry
        if card["kind"] in ("event", "state") or (self.lines and entry["how"] != "lay"):
            return
        alive = card["kind"] == "character"
        titled, title_kind = reader(self.lang).title(card["title"], card["kind"])
        if sentence and follows_line:
            if not grammar(self.lang).card_noun(card["id"], alive=alive):  # The host's own.
                for role in sentence.effects & CARD_ROLES:
                    self._give_role(role, titled)
            return
        kinds = ("character", "enemy") if alive else (card["kind"],)
        told = [m for m in self.mentions if m.kind in kinds and follows_line]
        if not told and title_kind == "noun":
            is_enemy = alive and reader(self.lang).kind(titled) == "enemy"
            told = [Mention(titled, "enemy" if is_enemy else card["kind"])]
            self._follow_person(Reading(tuple(told), self.trouble, False, False, None))
        if told and told[-1].kind == "character":
            self._give_role("friend", told[-1].noun)

    def _follow_bot(self, line: str, sentence: Sentence) -> None:
        words, section = grammar(self.lang), sentence.section
        if section.startswith(CASTING):
            for role, name in LEADING_ROLES.items():
                named = (n for n in words.cast_list(name) if words.names(line, sentence, role, n))
                if role not in self.leads and (noun := next(named, None)):
                    # Once it has been introduced, "a silver bell" is just "the bell".
                    short = replace(noun, text=noun.text.split()[-1])
                    self.leads[role] = short if role == "quest" else noun
            self.stage = "search"
            return
        if section.startswith("reply") and "friend" in sentence.effects:
            for mention in self.mentions:
                if words.names(line, sentence, "new", mention.noun):
                    self._give_role("friend", mention.noun)
        for role, nouns in (("friend", self.friends), ("item", self.items)):
            if role in sentence.roles and nouns:
                used = nouns.pop(0)
                nouns += [] if role == "item" and "spend" in sentence.effects else [used]
        # This holds even if the bot is interrupted before it lays the card.
        if not section.startswith("reply") and (roles := sentence.effects & CARD_ROLES):
            self._give_role(min(roles), words.brought_in(line, sentence))
        if section.endswith("showdown"):
            self.stage = "showdown"
        elif section in ("victory", "getaway"):
            self.stage = "victory" if section == "victory" else "search"
        self.trouble = next(iter(sentence.effects & TROUBLES), None)
        self.mentions, self.unanswered = reader(self.lang).read(line).mentions, False

    def _follow_person(self, reading: Reading) -> None:
        hero = self.leads.get("hero")
        if hero and hero.guessed and reading.pronoun is not None:
            self.leads["hero"] = replace(hero, gender=reading.pronoun, guessed=False)
        beings = [m for m in reading.mentions if m.is_alive and not m.sought]
        if hero is None and beings:
            self.leads["hero"] = min(beings, key=lambda m: m.kind == "enemy").noun
        for mention in reading.mentions:
            self._place_in_cast(mention)
        roles = {self.role_of(mention.noun) for mention in reading.mentions}
        if (reading.found and "quest" in roles) or (reading.beaten and "foe" in roles):
            self.stage = "victory"
        self.trouble, self.mentions, self.unanswered = reading.trouble, reading.mentions, True

    def _place_in_cast(self, mention: Mention) -> None:
        noun, role = mention.noun, self.role_of(mention.noun)
        if role in self.leads:
            if noun.proper and not self.leads[role].proper:
                self.leads[role] = noun
        elif mention.sought and "quest" not in self.leads:
            self.leads["quest"] = noun
            self.friends = [each for each in self.friends if not each.is_same(noun)]
            self.items = [each for each in self.items if not each.is_same(noun)]
        elif mention.kind == "enemy":
            self.leads.setdefault("foe", noun)
        elif mention.kind in ("object", "place"):
            self._give_role("item" if mention.kind == "object" else "place", noun)

    def _give_role(self, role: str, noun: Noun | None) -> None:
        if noun is None:
            return
        if role == "place":
            self.places.append(noun)
        elif self.role_of(noun) is None:
            (self.friends if role == "friend" else self.items).append(noun)


def read_plot(entries: Sequence[Json], lang: str) -> Plot:
    plot = Plot(lang)
    for entry in _in_telling_order(entries):
        if entry["type"] == "turn":
            plot.cardless = plot.laid_in_turn = 0
        elif entry["type"] == "card" and not entry["removed"]:
            plot.add_card(entry)
        elif entry["type"] == "phrase" and entry["text"] and not entry["struck"]:
            if entry["rejected"]:
                plot.lines.append(entry["text"])
            else:
                plot.add_line(entry["text"])
    return plot


def _in_telling_order(entries: Sequence[Json]) -> Iterator[Json]:
    """A card that was laid before its spoken line was written down comes after that line."""
    places = {entry["key"]: place for place, entry in enumerate(entries)}

    def place(entry: Json) -> float:
        own = places[entry["key"]]
        return max(own, places.get(entry["phrase"], 0) + 0.5) if entry["type"] == "card" else own

    return iter(sorted(entries, key=place))
