"""Keyword spotting: commands that are single words, found anywhere in a phrase and in any order.

It suits a game whose players call out a word or two, where templates suit one that has narration.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from voice.commands.grammar import Spotting
from voice.commands.language import Language
from voice.commands.names import FAR, GUESSED, NEAR, Names, names_of
from voice.reading import Command, Reading
from voice.text.words import folded_words

SOUNDS_PER_ERROR = 6  # A keyword of this many sounds is still known with one of them wrong.
SHORT_WORDS = 2  # A phrase this short is most likely a name, so it may sound further from one.


class Spotter:
    """Reads phrases by the `spotting` table of a game's commands."""

    def __init__(self, data: Spotting, language: Language, players: Names) -> None:
        self._data, self._language, self._players = data, language, players
        self._not_names = data.fillers | data.not_names
        self._keywords = {
            language.sound_of(word): Command(name)
            for name, words in data.keywords.items()
            for word in folded_words(words)
        }
        self._choices = {
            word: Command(name, choice=choice)
            for name, choices in data.choices.items()
            for choice, words in choices.items()
            for word in folded_words(words)
        }
        # `Names` takes words parted by slashes as ways to say one title.
        self._aliases = {"/".join(w.split()): key for key, w in data.aliases.items()}
        self._alias_names = names_of(language, tuple(self._aliases), people=False)

    def read(self, text: str) -> Reading:
        """The narration is the whole text if any of its words is unknown, and else empty."""
        words = [word for word in folded_words(text) if word not in self._data.ignored]
        reach = FAR if len(words) <= SHORT_WORDS else NEAR
        commands, at, is_bare = [], 0, True
        while at < len(words):
            word = words[at]
            known = self._choices.get(word) or self._keyword(word)
            # A word with a meaning of its own is a name only if it is spelt exactly as one.
            names = self._names(words[at:], 0 if known or word in self._not_names else reach)
            if best := min(names, key=lambda name: name[:2], default=None):
                doubt, minus_length, command = best
                commands.append(replace(command, doubtful=doubt >= GUESSED))
                at -= minus_length
                continue
            if known:
                commands.append(known)
            is_bare = is_bare and (known is not None or word in self._data.fillers)
            at += 1
        narration = "" if is_bare else text
        return Reading(tuple(dict.fromkeys(commands)), narration, before=narration, text=text)

    def _keyword(self, word: str) -> Command | None:
        heard = self._language.sound_of(word)
        for sound, command in self._keywords.items():
            if Levenshtein.distance(heard, sound) <= len(sound) // SOUNDS_PER_ERROR:
                return command
        return None

    def _names(self, words: Sequence[str], reach: float) -> Iterator[tuple[float, int, Command]]:
        """Each player or alias that the words may begin with: its doubt, minus its length."""
        if not self._data.player:
            return
        first, *others = words[: max(self._players.longest, self._alias_names.longest)]
        for word in sorted(
            {first, *(first.removeprefix(head) for head in self._data.prefixes)} - {""}
        ):
            for named in self._players.find([word, *others], declined=False, reach=reach):
                if named.label is not None:
                    yield named.doubt, -named.length, Command(self._data.player, named.label)
            # An alias has so many spellings that one of them is within far reach of any word.
            near = min(reach, NEAR)
            for named in self._alias_names.find([word, *others], declined=False, reach=near):
                if named.label is not None:
                    command = Command(self._data.player, choice=self._aliases[named.label])
                    yield named.doubt, -named.length, command
