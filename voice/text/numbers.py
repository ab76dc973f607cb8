"""Numbers in a title, written the other way: "7 Dwarfs" is also "seven dwarfs", and the reverse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product

from voice.languages import folder_of, read_toml
from voice.text.words import folded_words

MOST_DIGITS = 6
MOST_SPELLINGS = 24

Words = tuple[str, ...]


@dataclass(frozen=True)
class _Numbers:
    forms: dict[int, Words]  # Every form of each number that is one word, the plainest first.
    values: dict[str, int]  # By the forms that a title may have.
    scales: frozenset[int]  # Those that multiply the number before them.
    joiners: Words  # "A hundred and one".


def other_spellings(words: Sequence[str], lang: str) -> list[Words]:
    """These folded words with their numbers in digits, and in words of any grammatical case."""
    numbers = _numbers(lang)
    parts: list[list[Words]] = []
    at = 0
    while at < len(words):
        value, length = _read(words[at:], numbers)
        if length:
            parts.append(
                [(str(value),), *islice(_spellings(value, numbers, whole=True), MOST_SPELLINGS)]
            )
        else:
            parts.append([(words[at],)])
        at += length or 1
    spelt = (sum(choice, ()) for choice in islice(product(*parts), MOST_SPELLINGS))
    return [each for each in dict.fromkeys(spelt) if each != tuple(words)]


def plain_word(word: str, lang: str) -> str:
    """The word for a number in digits, if it is one word. Anything else is given back."""
    numbers = _numbers(lang)
    return numbers.forms.get(int(word), (word,))[0] if _is_digits(word) else word


def _is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= MOST_DIGITS


def _read(words: Sequence[str], numbers: _Numbers) -> tuple[int, int]:
    """The number that the words begin with, and how many words it takes: 0 if there is none."""
    if _is_digits(words[0]):
        return int(words[0]), 1
    total = length = 0
    below = 10**MOST_DIGITS  # What is added next must be less: "twenty one", but not "one twenty".
    for at, word in enumerate(words):
        value = numbers.values.get(word)
        if value is None:
            if length == at > 0 and word in numbers.joiners and below in numbers.scales:
                continue
            break
        if value in numbers.scales and length == at and 0 < total % (10 * value) < value:
            total += total % value * (value - 1)
        elif value < below:
            total += value
        else:
            break
        below = 10 ** (len(str(value)) - 1) if value >= 20 else 0
        length = at + 1
    return total, length


def _spellings(value: int, numbers: _Numbers, *, whole: bool = False) -> Iterator[Words]:
    largest = max((key for key in numbers.forms if 0 < key <= value), default=0)
    # A number of several words is spelt only as a title would be, or it would have too many forms.
    forms = numbers.forms.get(largest, ())
    is_inflected = whole and largest == value
    heads: list[Words] = [(form,) for form in forms if is_inflected or form in numbers.values]
    rest = value - largest
    joiners: list[Words] = [()]
    if largest in numbers.scales:
        times, rest = divmod(value, largest)
        counts = [*([()] if times == 1 else []), *_spellings(times, numbers)]
        heads = [count + head for count in counts for head in heads]
        joiners += [(joiner,) for joiner in numbers.joiners]
    if not rest or not largest:
        yield from heads
        return
    for head, joiner, tail in product(heads, joiners, _spellings(rest, numbers)):
        yield head + joiner + tail


@cache
def _numbers(lang: str) -> _Numbers:
    data = read_toml(folder_of(lang) / "speech.toml")["numbers"]
    words = {int(value): text for value, text in data["words"].items()}
    return _Numbers(
        forms={value: folded_words(text) for value, text in words.items()},
        values={
            word: value
            for value, text in words.items()
            for word in folded_words(text.split("|")[0])
        },
        scales=frozenset(data["scales"]),
        joiners=folded_words(data["joiners"]),
    )
