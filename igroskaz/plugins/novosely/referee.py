"""Novosely's referee: it rolls the dice when asked aloud, and hears an owner named."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from games.game import Json, Seat
from games.novosely.houses import DICE
from igroskaz.plugin_api.referee import Referee
from igroskaz.refusal import Refusal
from igroskaz.words import words
from voice.commands.language import language_of, sound_of
from voice.commands.names import FAR, GUESSED, NEAR, Named, names_of
from voice.commands.words import folded_words
from voice.events import Heard, Level, Phrase

HEAD_START_SECONDS = 1.0  # A child may be calling the name while the hand is still coming down.
SOUNDS_PER_SLIP = 6  # A word for rolling that is this long is still known with a sound wrong.
ANSWER_WORDS = 2  # So short an answer can only be a name, and may sound further from it.


class NovoselyReferee(Referee):
    def hear(self, event: Heard, speaker: Seat | None) -> None:
        current = self.room.view(None)["round"]
        if isinstance(event, Level) and event.speaking and current["naming"]:
            self.room.report("speech")
        elif isinstance(event, Phrase):
            with suppress(Refusal):
                if current["naming"]:
                    self._hear_owner(event, current, speaker)
                elif current["phase"] == "ready" and speaker in (None, current["roller"]):
                    self._hear_roll(event, current)

    @property
    def _words(self) -> Json:
        own: Json = words(self.room.table.lang)["novosely"]
        return own

    def _hear_roll(self, phrase: Phrase, current: Json) -> None:
        """Only a phrase that asks for nothing else, so neither chatter nor dice read out."""
        if self.room.game_time(phrase.end) < current["began_at"]:
            return
        heard = self._words["heard"]
        _, said = self._people(folded_words(phrase.text), NEAR)
        dice = {die for die, names in heard["dice"].items() if _folded([names]) & set(said)}
        known = _folded([heard["fillers"], *heard["dice"].values()])
        rest = [word for word in said if word not in known]
        if not rest or not all(_sounds_like(word, heard["roll"]) for word in rest):
            return
        dice_choices = combinations(DICE, self.room.view(None)["dice"])
        choices = [list(handful) for handful in dice_choices if dice <= set(handful)]
        if choices:
            # What the roller leaves open changes from round to round.
            chosen = choices[current["number"] % len(choices)]
            self.room.move(current["roller"], "roll", {"dice": chosen}, spoken=True)

    def _hear_owner(self, phrase: Phrase, current: Json, speaker: Seat | None) -> None:
        """A right name counts however it was heard, and a wrong one only when there is no doubt."""
        naming, faces = current["naming"], current["faces"]
        too_early = self.room.game_time(phrase.end) < naming["since"] - HEAD_START_SECONDS
        if too_early or speaker not in (None, naming["seat"]):
            return
        read_out = _folded(self._words["faces"][face] for face in faces.values())
        said = [word for word in folded_words(phrase.text) if word not in read_out]
        named, rest = self._people(said, FAR if len(said) <= ANSWER_WORDS else NEAR)
        named.pop(naming["seat"], None)
        if len(named) != 1:
            return
        [(owner, doubt)] = named.items()
        grid = self.room.view(None)["grid"]
        right = any(c["owner"] == owner and faces.items() <= c["features"].items() for c in grid)
        bare = set(rest) <= _folded([self._words["heard"]["fillers"]])
        said_at = self.room.game_time(phrase.start)
        sure = bare and doubt < GUESSED and not phrase.doubtful and said_at >= naming["since"]
        if right or sure:
            args = {"owner": owner, "said_at": said_at}
            self.room.move(naming["seat"], "name", args, spoken=True)

    def _people(self, said: Sequence[str], reach: float) -> tuple[dict[Seat, float], list[str]]:
        """Who is called, each with its doubt; and the other words."""
        heard = self._words["heard"]
        plain = _folded([heard["fillers"], heard["not_names"], *heard["dice"].values()])
        named: dict[Seat, float] = {}
        rest, at = [], 0
        while at < len(said):
            # A word with a meaning of its own is never guessed to be a name.
            meant = said[at] in plain or _sounds_like(said[at], heard["roll"])
            calls = self._calls(said[at:], 0.0 if meant else reach)
            if best := min(calls, key=lambda call: (call[0].doubt, -call[0].length), default=None):
                found, seat = best
                named[seat] = found.doubt
                at += found.length
            else:
                rest.append(said[at])
                at += 1
        return named, rest

    def _calls(self, said: Sequence[str], reach: float) -> Iterator[tuple[Named, Seat]]:
        """The players whose name or animal these words may begin with."""
        table, view = self.room.table, self.room.view(None)
        language, heard = language_of(table.lang), self._words["heard"]
        people = {self.room.name_of(seat): seat for seat in view["order"]}
        animals = {
            # The matcher takes words parted by slashes as titles of one card.
            "/".join(heard["animals"][view["players"][seat]["animal"]].split()): seat
            for seat in view["order"]
        }
        first, *others = said
        # The recogniser often joins a short preposition to the name that follows it.
        firsts = {first, *(first.removeprefix(head) for head in folded_words(heard["glued"]))}
        for word in sorted(firsts - {""}):
            # An animal has so many words that one of them is within far reach of anything.
            for seats, far in ((people, reach), (animals, min(reach, NEAR))):
                names = names_of(language, tuple(seats), people=seats is people)
                for found in names.find([word, *others], declined=False, reach=far):
                    if found.label is not None:
                        yield found, seats[found.label]


def _folded(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in folded_words(text)}


def _sounds_like(word: str, known: str) -> bool:
    sounds = map(sound_of, folded_words(known))
    heard = sound_of(word)
    return any(Levenshtein.distance(heard, one) <= len(one) // SOUNDS_PER_SLIP for one in sounds)
