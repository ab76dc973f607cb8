"""Finds players' names and cards' titles among words: in any form, or by their sound."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice.commands.language import Language, languages
from voice.text.numbers import other_spellings
from voice.text.words import folded_words

# Doubt runs from 0, for a name as it is written, to 1 and over for one guessed by its sound.
OTHER_CASE = 0.1
PART_OF_NAME = 0.2
NICKNAME = 0.4
SOUNDS_ALIKE = 0.5
GUESSED = 1.0
CLEAR_LEAD = 0.07  # If the two best doubts differ by less, nobody is named.

# Shares of a name's sounds that may differ.
NEAR = 0.25
FAR = 0.45  # Where nothing but a name can stand, as in "bravo from ...".
VOWEL_WEIGHT = 0.7  # Vowels are misheard more often than consonants.
SHORTLIST = 0.6  # The cut-off of a quick first pass, in which vowels weigh as much as consonants.
MOST_GUESSED_WORDS = 2
_VOWELS = str.maketrans("eiou", "aaaa")


@dataclass(frozen=True)
class Named:
    """Words that name somebody or something."""

    label: str | None  # None when they fit two equally well.
    length: int  # In words.
    doubt: float


@dataclass(frozen=True)
class _Alias:
    label: str
    words: tuple[str, ...]
    forms: tuple[frozenset[str], ...]  # The other forms of each word.
    doubt: float


class Names:
    """The names of a table's players, or the titles of its cards."""

    def __init__(self, language: Language, labels: Sequence[str], *, people: bool) -> None:
        self._language = language
        self._by_first_word: dict[str, list[_Alias]] = defaultdict(list)
        self._by_sound: dict[str, list[_Alias]] = defaultdict(list)
        self.longest = MOST_GUESSED_WORDS
        for label in labels:
            for words, doubt in (_ways_to_call if people else _ways_to_title)(label, language):
                forms = tuple(frozenset(language.forms(word)) for word in words)
                self._add(_Alias(label, words, forms, doubt))
        self._sounds = list(self._by_sound)

    def find(self, words: Sequence[str], *, declined: bool, reach: float) -> list[Named]:
        """What these words begin with, for each number of words that names something.

        `declined` says that the grammar wants a name in some other case than the nominative.
        """
        doubts: dict[int, list[tuple[float, str]]] = defaultdict(list)
        declined = declined and self._language.declines_names
        for alias in self._by_first_word.get(words[0], ()):
            said = tuple(words[: len(alias.words)])
            if len(said) == len(alias.words) and all(
                word == plain or word in forms
                for word, plain, forms in zip(said, alias.words, alias.forms, strict=True)
            ):
                unexpected = (said == alias.words) == declined
                doubts[len(said)].append((alias.doubt + OTHER_CASE * unexpected, alias.label))
        if not doubts and reach:
            for length in range(1, min(len(words), MOST_GUESSED_WORDS) + 1):
                doubts[length].extend(self._guesses(words[:length], reach))
        return [_best(found, length) for length, found in doubts.items() if found]

    def find_all(self, words: Sequence[str]) -> dict[int, Named]:
        """The names among these words, by their place. None is guessed by its sound."""
        found, at = {}, 0
        while at < len(words):
            named = self.find(words[at : at + self.longest], declined=False, reach=0)
            if longest := max(named, key=lambda each: each.length, default=None):
                found[at] = longest
            at += longest.length if longest else 1
        return found

    def _add(self, alias: _Alias) -> None:
        self.longest = max(self.longest, len(alias.words))
        for form in {alias.words[0], *alias.forms[0]}:
            self._by_first_word[form].append(alias)
        *first, last = alias.words
        forms = {last, *alias.forms[-1]}
        if self._language.declines_names and not self._language.alphabet.match(last):
            respelt = self._language.sound_of(last).translate(self._language.spelling)
            forms.update(self._language.forms(respelt))
        for sound in {self._sound([*first, form]) for form in forms}:
            self._by_sound[sound].append(alias)

    def _guesses(self, words: Sequence[str], reach: float) -> Iterator[tuple[float, str]]:
        if not self._language.not_names.isdisjoint(words):
            return
        heard = self._sound(words)
        alike = process.extract(
            heard,
            self._sounds,
            scorer=Levenshtein.normalized_distance,
            score_cutoff=SHORTLIST,
            limit=None,
        )
        for sound, share, _ in alike:
            consonants = Levenshtein.normalized_distance(
                heard.translate(_VOWELS), sound.translate(_VOWELS)
            )
            distance = VOWEL_WEIGHT * share + (1 - VOWEL_WEIGHT) * consonants
            for alias in self._by_sound[sound]:
                # A guess at a nickname, or at a name cut in two, must sound twice as near.
                remote = alias.doubt >= NICKNAME or len(words) > len(alias.words)
                if distance < (reach / 2 if remote else reach):
                    doubt = GUESSED + distance if distance or remote else SOUNDS_ALIKE
                    yield doubt + alias.doubt / 4, alias.label

    def _sound(self, words: Sequence[str]) -> str:
        return "".join(map(self._language.sound_of, words))


@lru_cache(maxsize=64)
def names_of(language: Language, labels: tuple[str, ...], *, people: bool) -> Names:
    return Names(language, labels, people=people)


def _best(found: list[tuple[float, str]], length: int) -> Named:
    least, label = min(found)
    rivalled = any(other != label and doubt - least < CLEAR_LEAD for doubt, other in found)
    return Named(None if rivalled else label, length, least)


def _ways_to_title(title: str, language: Language) -> Iterator[tuple[tuple[str, ...], float]]:
    if whole := folded_words(title):
        yield whole, 0
    joined = [title.replace("/", f" {word} ") for word in language.slash]
    for part in {*title.split("/"), *joined}:
        words = folded_words(part)
        if len(words) > 1 and words[0] in language.articles:
            words = words[1:]
        if words and words != whole:
            yield words, PART_OF_NAME
        for spelling in other_spellings(words, language.code):
            yield spelling, PART_OF_NAME


def _ways_to_call(name: str, language: Language) -> Iterator[tuple[tuple[str, ...], float]]:
    whole = folded_words(name)
    if whole:
        yield whole, 0
    # "Lena2" and "Lena K." are both called Lena.
    for part in folded_words(re.sub(r"\d", " ", name)):
        if len(part) > 1:
            if (part,) != whole:
                yield (part,), PART_OF_NAME
            for nickname in _nicknames(part, language) - {part}:
                yield (nickname,), NICKNAME


def _nicknames(name: str, language: Language) -> set[str]:
    by_spelling, by_sound = _nickname_groups(language)
    return by_spelling.get(name) or by_sound.get(language.sound_of(name), set())


@cache
def _nickname_groups(language: Language) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The names of every language, by spelling and by how they sound in this one."""
    by_spelling: dict[str, set[str]] = defaultdict(set)
    by_sound: dict[str, set[str]] = defaultdict(set)
    for each in languages():
        for group in each.nicknames:
            for name in group:
                by_spelling[name].update(group)
                by_sound[language.sound_of(name)].update(group)
    return by_spelling, by_sound
