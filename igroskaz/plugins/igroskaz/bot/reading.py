"""Finds who and what a person's line is about, and reads a card's title as a noun."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, Literal

from igroskaz.plugins.igroskaz.bot.nouns import (
    Gender,
    Noun,
    PymorphyInflector,
    gender_of_parse,
    inflector,
    language_file,
)
from voice.matching.dictionaries import dictionary
from voice.matching.language import language
from voice.text.words import Break, Word, fold_word, folded_words, split_words

LINES_KEPT = 2048
PHRASE_WORDS = 4  # The longest noun phrase, without its determiner.
CUE_REACH_WORDS = 4  # How far after a cue its noun may stand.

Kind = Literal["character", "enemy", "object", "place", "unknown"]
TitleKind = Literal["noun", "adjective", "quoted"]


@dataclass(frozen=True)
class Mention:
    noun: Noun
    kind: Kind
    at: int = 0  # The index of its word in the line.
    sought: bool = False

    @property
    def is_alive(self) -> bool:
        return self.kind in ("character", "enemy")


@dataclass(frozen=True)
class Reading:
    mentions: tuple[Mention, ...]
    trouble: str | None
    found: bool  # Something was found or rescued.
    beaten: bool  # Somebody was defeated.
    pronoun: Gender | None  # Of a "he" or "she" that comes before any character.


class Reader:
    """For a language with determiners and no cases. It knows the nouns of its word lists."""

    def __init__(self, lang: str) -> None:
        self._lang, self._inflector = lang, inflector(lang)
        self._data = language_file(lang, "vocabulary")
        self._lists = {k: set(folded_words(v)) for k, v in self._data.items() if isinstance(v, str)}
        self._places = _by_word(self._data["places"])
        self._pronouns = _by_word(self._data.get("pronouns", {}))
        self.read = lru_cache(LINES_KEPT)(self._read)
        self.title = lru_cache(LINES_KEPT)(self._title)

    def kind(self, noun: Noun) -> Kind:
        return self._kind(fold_word(noun.text.split()[-1]))

    def _read(self, line: str) -> Reading:
        words = split_words(line)
        lemmas = [self._lemma(word) for word in words]
        mentions = self._with_names(list(self._mentions(line, words)), lemmas)
        sought = self._sought(mentions, lemmas)
        mentions = [replace(m, sought=m is sought) for m in mentions]
        denied = not self._lists["negations"].isdisjoint(lemmas)
        troubles = (name for name, cues in self._data["troubles"].items() if _ends(cues, lemmas))
        first = next((m.at for m in mentions if m.is_alive), len(words))
        return Reading(
            tuple(m for m in mentions if m.kind != "unknown" or m.sought),
            None if denied else next(troubles, None),
            not denied and bool(_ends(self._data["found_cues"], lemmas)),
            not denied and bool(_ends(self._data["beaten_cues"], lemmas)),
            self._pronoun(words[:first]),
        )

    def _sought(self, mentions: Sequence[Mention], lemmas: Sequence[str]) -> Mention | None:
        fit = [
            mention
            for mention in mentions
            if mention.kind != "place" and lemmas[mention.at] not in self._lists["never_sought"]
        ]
        for end in _ends(self._data["quest_cues"], lemmas):
            near = [m for m in mentions if end <= m.at < end + CUE_REACH_WORDS]
            first = next((m for m in near if m.at + 1 not in [other.at for other in near]), None)
            if first in fit and first and first.kind != "enemy":
                return first
        for end in _ends(self._data["gone_cues"], lemmas):
            if before := [mention for mention in fit if mention.at < end]:
                return before[-1]
        return None

    def _with_names(self, mentions: list[Mention], lemmas: Sequence[str]) -> list[Mention]:
        """Join "a princess named Anna" and "Princess Anna" into one mention."""
        joined: list[Mention] = []
        for mention in mentions:
            owner = next((m for m in reversed(joined) if m.is_alive), None)
            between = lemmas[owner.at + 1 : mention.at] if owner else ()
            names = not between or not self._lists["naming"].isdisjoint(between[-2:])
            if owner and mention.noun.proper and names:
                sure = mention.noun if owner.noun.guessed else owner.noun
                noun = replace(
                    sure, text=mention.noun.text, proper=True, alias=owner.noun.text, owned=False
                )
                kind = "enemy" if mention.kind == "enemy" else owner.kind
                joined[joined.index(owner)] = replace(owner, noun=noun, kind=kind)
            else:
                joined.append(mention)
        return joined

    def _lemma(self, word: Word) -> str:
        return word.text

    def _mentions(self, line: str, words: Sequence[Word]) -> Iterator[Mention]:
        heroes = _ends(self._data["hero_cues"], [word.text for word in words])
        taken = -1
        for at, word in enumerate(words):
            written = line[word.start : word.end]
            if at > taken and self._is_name(words, at):
                name = written.split("'")[0].split("’")[0]
                yield Mention(self._being(name, words[at:], proper=True), "character", at)
                taken = at
            owns = _is_possessive(written)
            if not owns and word.text not in self._lists["determiners"]:
                continue
            mention, owner = self._phrase(line, words, at + 1), word.text[:-1]
            # The queen of "the queen's crown" is a character, but not that of "the queen's son".
            if (
                owns
                and at > taken
                and self._kind(owner) == "character"
                and not (mention and mention.is_alive)
            ):
                yield Mention(self._being(owner, words[at:], proper=False), "character", at)
            if mention:
                taken, noun = mention.at, mention.noun
                if self._inflector.is_relative(noun.text) and owns:  # "The king's daughter".
                    mention = replace(
                        mention,
                        noun=replace(noun, text=f"{written} {noun.text}", proper=word.capital),
                    )
                elif self._inflector.is_relative(noun.text) and word.text in self._pronouns:
                    mention = replace(mention, noun=replace(noun, owned=True))
                is_hero = mention.kind == "unknown" and at in heroes
                yield replace(mention, kind="character") if is_hero else mention

    def _phrase(self, line: str, words: Sequence[Word], start: int) -> Mention | None:
        """The noun of the phrase that follows a determiner."""
        phrase: list[str] = []
        for word in words[start : start + PHRASE_WORDS]:
            if _is_possessive(line[word.start : word.end]):
                break
            ended = (
                word.text in self._lists["stop_words"] or word.text in self._lists["determiners"]
            )
            known = bool(phrase) and self._kind(phrase[-1]) != "unknown"
            if ended or word.parted > Break.NONE or (known and self._kind(word.text) == "unknown"):
                break
            if phrase and (
                word.text.endswith(("ed", "ly")) or self._is_name(words, start + len(phrase))
            ):
                break
            phrase.append(word.text)
        if not phrase:
            return None
        at, head, kind = start + len(phrase) - 1, phrase[-1], self._kind(phrase[-1])
        kept = phrase[-2:] if self._lists["kept"].intersection(phrase[-2:-1]) else [head]
        noun = Noun(" ".join(kept), Gender.neut, preposition=self._places.get(head, ""))
        if kind in ("character", "enemy"):
            noun = self._being(noun.text, words[at:], proper=False)
            kind = "enemy" if self._lists["wicked"].intersection(phrase) else kind
        if self._singular(head) != head:
            noun = replace(noun, gender=Gender.plur, guessed=False)
        return Mention(noun, kind, at)

    def _being(self, text: str, rest: Sequence[Word], *, proper: bool) -> Noun:
        head = fold_word(text.split()[-1])
        for pronoun in ("she", "he"):
            if head in self._lists[pronoun]:
                return Noun(text, self._inflector.gender(pronoun), proper)
        if head in self._lists["animals"]:
            return Noun(text, Gender.neut, proper, guessed=True)
        gender = self._pronoun(rest)
        guess = Gender.femn if proper and head.endswith("a") else Gender.masc
        return Noun(text, guess if gender is None else gender, proper, guessed=gender is None)

    def _is_name(self, words: Sequence[Word], at: int) -> bool:
        word, lists = words[at], self._lists
        if not word.capital or word.text in lists["stop_words"] | lists["determiners"]:
            return False
        if at and words[at - 1].text in lists["not_before_names"] and not word.parted:
            return False
        if word.text in lists["first_names"]:
            return True
        if self._kind(word.text) != "unknown" or len(word.text) < 3:
            return False
        opens = word.parted >= Break.SENTENCE or word.quoted
        return not opens or not dictionary(language(self._lang)).knows(word.text)

    def _pronoun(self, words: Sequence[Word]) -> Gender | None:
        found = (self._pronouns[word.text] for word in words if word.text in self._pronouns)
        return next(map(self._inflector.gender, found), None)

    def _singular(self, word: str) -> str:
        if not word.endswith("s") or word in self._places:
            return word
        return dictionary(language(self._lang)).lemmas(word)[0].text

    def _kind(self, word: str) -> Kind:
        word = self._singular(word)
        if word in self._lists["foes"]:
            return "enemy"
        if word in self._lists["things"]:
            return "object"
        if any(word in self._lists.get(name, ()) for name in ("she", "he", "people", "animals")):
            return "character"
        return "place" if word in self._places else "unknown"

    def _title(self, title: str, kind: str) -> tuple[Noun, TitleKind]:
        """A card's title as a noun, and how a sentence can use it."""
        words = _plain_title(title).split()
        if len(words) > 1 and words[0].lower() in self._inflector.data["articles"]:
            words = words[1:]
        text, lowered = " ".join(words), [word.lower() for word in words]
        inner = set(lowered) - {"of"}
        if len(words) > PHRASE_WORDS or inner & (self._lists["stop_words"] | {"someone"}):
            return Noun(_plain_title(title), Gender.neut, proper=True), "quoted"
        knows, names = dictionary(language(self._lang)).knows, self._lists["first_names"]
        proper = kind in ("character", "place") and any(not knows(w) or w in names for w in lowered)
        text = text if proper or text.isupper() else text.lower()
        if kind == "character":
            first = self._being(words[0], (), proper=proper)
            last = self._being(text, (), proper=proper)
            return replace(first, text=text) if last.guessed and proper else last, "noun"
        gender = Gender.neut if self._singular(lowered[-1]) == lowered[-1] else Gender.plur
        noun = Noun(text, gender, proper, preposition=self._places.get(lowered[-1], ""))
        data = self._inflector.data
        is_noun = text.endswith(tuple(data["noun_endings"])) and text not in data["adjectives"]
        return noun, "adjective" if kind == "state" and not is_noun else "noun"


class PymorphyReader(Reader):
    """For a language whose parts of speech, genders and names pymorphy3 knows."""

    _inflector: PymorphyInflector

    def _lemma(self, word: Word) -> str:
        return fold_word(self._inflector.parse(word.text)[0].normal_form)

    def _singular(self, word: str) -> str:
        return word

    def _mentions(self, line: str, words: Sequence[Word]) -> Iterator[Mention]:
        previous: Any = None  # The parse of the word before, within one clause.
        for at, word in enumerate(words):
            before = None if word.parted else previous
            parse = previous = self._likeliest(line[word.start : word.end], word, before)
            if parse.tag.POS != "NOUN" or "Geox" in parse.tag:
                continue
            lemma = fold_word(parse.normal_form)
            listed = self._kind(lemma)
            is_name = "Name" in parse.tag or lemma in self._lists["first_names"]
            proper = word.capital and (is_name or word.parted < Break.SENTENCE)
            owned = before.normal_form if before and before.tag.POS == "NOUN" else None
            if (
                owned
                and "gent" in parse.tag
                and not proper
                and owned not in self._data["quest_cues"]
            ):
                continue  # The miller of «сын мельника».
            kind = listed if listed != "unknown" or "anim" not in parse.tag else "character"
            if kind == "character" and before and before.normal_form in self._lists["wicked"]:
                kind = "enemy"
            counted = before is not None and before.tag.POS == "NUMR"
            form = parse.inflect({"nomn", "plur"} if counted else {"nomn"}) or parse
            text = form.word.capitalize() if proper else form.word
            noun = Noun(text, gender_of_parse(form), proper, "", self._places.get(lemma, ""))
            yield Mention(noun, "character" if proper and kind == "unknown" else kind, at)

    def _likeliest(self, written: str, word: Word, before: Any) -> Any:
        """A capital in mid-sentence makes a name likelier, and a small letter rules one out."""
        parses = self._inflector.parse(written.lower())
        names = [p for p in parses if not {"Name", "Surn", "Patr"}.isdisjoint(p.tag.grammemes)]
        if word.capital:
            return (names if names and word.parted < Break.SENTENCE else parses)[0]
        common = [parse for parse in parses if parse not in names] or parses
        if before and common[0].tag.POS == "NOUN":  # «Лису» is of «лиса» here, and not of «лис».
            case = "accs" if "tran" in before.tag else before.tag.case
            if case and before.tag.POS != "NOUN":
                return next((p for p in common if {"NOUN", case} in p.tag), common[0])
        return common[0]

    def _title(self, title: str, kind: str) -> tuple[Noun, TitleKind]:
        text = _plain_title(title)
        lowered, parses = text[0].lower() + text[1:], self._inflector.parse(text.split()[-1])
        is_adjective = any(p.tag.POS in ("ADJF", "PRTF") and "nomn" in p.tag for p in parses)
        if kind == "state" and is_adjective:
            masculine = self._inflector.agreeing(lowered, Gender.masc)
            return Noun(masculine, Gender.masc), "adjective"
        _, head = self._inflector.head(text)
        has_verb = any(self._inflector.parse(w)[0].tag.POS == "VERB" for w in text.split()[1:])
        if head is None or has_verb or len(text.split()) > PHRASE_WORDS:
            return Noun(text, Gender.masc, proper=True), "quoted"
        named = not {"Name", "Surn", "Geox"}.isdisjoint(head.tag.grammemes)
        proper = kind in ("character", "place") and (named or not head.is_known)
        preposition = self._places.get(fold_word(head.normal_form), "")
        noun = Noun(text if proper else lowered, gender_of_parse(head), proper, "", preposition)
        return noun, "noun"


def _plain_title(title: str) -> str:
    """The first of "Brother/Sister". A title such as "Dr. Who?" must not cut a sentence in two."""
    first = next((part for part in title.split("/") if part.strip()), title)
    return " ".join("".join(c for c in first if c not in ".!?…").split()) or "-"


def _is_possessive(written: str) -> bool:
    return written.endswith(("'s", "’s"))


def _by_word(lists: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in lists.items() for word in folded_words(words)}


def _ends(cues: Sequence[str], lemmas: Sequence[str]) -> list[int]:
    """The index after each place where one of these cues stands."""
    wanted = [folded_words(cue) for cue in cues]
    ends = range(1, len(lemmas) + 1)
    return [n for n in ends if any(tuple(lemmas[max(n - len(c), 0) : n]) == c for c in wanted)]


@cache
def reader(lang: str) -> Reader:
    return PymorphyReader(lang) if isinstance(inflector(lang), PymorphyInflector) else Reader(lang)
