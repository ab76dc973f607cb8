"""Novosely's referee: it rolls the dice when asked aloud, and hears an owner named."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from games.game import Json, Seat
from games.novosely.houses import DICE
from igroskaz.referees.referee import Referee
from igroskaz.refusal import Refusal
from igroskaz.words import words
from voice.commands.language import language_of
from voice.commands.names import GUESSED, NEAR, names_of
from voice.commands.words import folded_words
from voice.events import Heard, Level, Phrase

HEAD_START_SECONDS = 1.0  # A child may be calling the name while the hand is still coming down.
LETTERS_PER_SLIP = 6  # A word for rolling that is this long is still known with a letter wrong.


class NovoselyReferee(Referee):
    def hear(self, event: Heard, speaker: Seat | None) -> None:
        current = self.bench.view(None)["round"]
        if isinstance(event, Level) and event.speaking and current["naming"]:
            self.bench.report("speech")
        elif isinstance(event, Phrase):
            with suppress(Refusal):
                if current["naming"]:
                    self._hear_owner(event, current, speaker)
                elif current["phase"] == "ready" and speaker in (None, current["roller"]):
                    self._hear_roll(event, current)

    @property
    def _words(self) -> Json:
        own: Json = words(self.bench.table.lang)["novosely"]
        return own

    def _hear_roll(self, phrase: Phrase, current: Json) -> None:
        """Only a phrase that asks for nothing else, so neither chatter nor dice read out."""
        if self.bench.game_time(phrase.end) < current["began_at"]:
            return
        heard = self._words["heard"]
        _, said = self._people(folded_words(phrase.text))
        dice = {die for die, names in heard["dice"].items() if _folded([names]) & set(said)}
        known = _folded([heard["fillers"], *heard["dice"].values()])
        rest = [word for word in said if word not in known]
        if not rest or not all(_is_among(word, _folded([heard["roll"]])) for word in rest):
            return
        handfuls = combinations(DICE, self.bench.view(None)["dice"])
        choices = [list(handful) for handful in handfuls if dice <= set(handful)]
        if choices:
            # What the roller leaves open changes from round to round.
            chosen = choices[current["number"] % len(choices)]
            self.bench.move(current["roller"], "roll", {"dice": chosen}, spoken=True)

    def _hear_owner(self, phrase: Phrase, current: Json, speaker: Seat | None) -> None:
        """A right name counts however it was heard, and a wrong one only when there is no doubt."""
        naming, faces = current["naming"], current["faces"]
        too_early = self.bench.game_time(phrase.end) < naming["since"] - HEAD_START_SECONDS
        if too_early or speaker not in (None, naming["seat"]):
            return
        read_out = _folded(self._words["faces"][face] for face in faces.values())
        named, rest = self._people([w for w in folded_words(phrase.text) if w not in read_out])
        named.pop(naming["seat"], None)
        if len(named) != 1:
            return
        [(owner, doubt)] = named.items()
        grid = self.bench.view(None)["grid"]
        right = any(c["owner"] == owner and faces.items() <= c["features"].items() for c in grid)
        bare = set(rest) <= _folded([self._words["heard"]["fillers"]])
        said_at = self.bench.game_time(phrase.start)
        sure = bare and doubt < GUESSED and not phrase.doubtful and said_at >= naming["since"]
        if right or sure:
            args = {"owner": owner, "said_at": said_at}
            self.bench.move(naming["seat"], "name", args, spoken=True)

    def _people(self, said: Sequence[str]) -> tuple[dict[Seat, float], list[str]]:
        """Who is called, by name or by animal, each with its doubt; and the other words."""
        table, view, heard = self.bench.table, self.bench.view(None), self._words["heard"]
        names = names_of(language_of(table.lang), table.players, people=True)
        animals = {
            word: seat
            for seat in view["order"]
            for word in folded_words(heard["animals"][view["players"][seat]["animal"]])
        }
        plain = _folded([heard["fillers"], heard["roll"], *heard["dice"].values()])
        named: dict[Seat, float] = {}
        rest, at = [], 0
        while at < len(said):
            word = said[at]
            # A word with a meaning of its own is never guessed to be a name.
            reach = 0.0 if word in plain or word in animals else NEAR
            found = names.find(said[at:], declined=False, reach=reach)
            best = min(found, key=lambda one: (one.doubt, -one.length), default=None)
            if best and (seat := self.bench.seat_of(best.label)) is not None:
                named[seat] = best.doubt
                at += best.length
                continue
            if word in animals:
                named[animals[word]] = 0.0
            else:
                rest.append(word)
            at += 1
        return named, rest


def _folded(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in folded_words(text)}


def _is_among(word: str, known: set[str]) -> bool:
    return any(Levenshtein.distance(word, one) <= len(one) // LETTERS_PER_SLIP for one in known)
