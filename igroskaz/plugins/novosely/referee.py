"""Novosely's referee: it rolls the dice when asked aloud, and hears an owner named."""

from contextlib import suppress
from itertools import combinations

from games.game import Json, Seat
from games.novosely.houses import DICE
from igroskaz.plugin_api.referee import Referee
from igroskaz.refusal import Refusal
from voice.commands.reader import CommandReader
from voice.events import Heard, Level, Phrase
from voice.reading import Reading

HEAD_START_SECONDS = 1.0  # A child may be calling the name while the hand is still coming down.


class NovoselyReferee(Referee):
    def hear(self, event: Heard, speaker: Seat | None) -> None:
        current = self.room.view(None)["round"]
        if isinstance(event, Level) and event.speaking and current["naming"]:
            self.room.report("speech")
        elif isinstance(event, Phrase):
            # A phrase's commands count only together, so they are not taken one event at a time.
            reading = CommandReader(self.room.table).read(event.text)
            with suppress(Refusal):
                if current["naming"]:
                    self._hear_owner(event, reading, current, speaker)
                elif current["phase"] == "ready" and speaker in (None, current["roller"]):
                    self._hear_roll(event, reading, current)

    def _hear_roll(self, phrase: Phrase, reading: Reading, current: Json) -> None:
        """Roll only for a phrase that says nothing else, so that talk about rolling is ignored."""
        if self.room.game_time(phrase.end) < current["began_at"]:
            return
        if reading.narration or all(each.command != "roll" for each in reading.commands):
            return
        named = {each.choice for each in reading.commands if each.command == "die"}
        allowed = combinations(DICE, self.room.view(None)["dice"])
        if choices := [list(dice) for dice in allowed if named <= set(dice)]:
            # The dice that the roller does not name change from round to round.
            chosen = choices[current["number"] % len(choices)]
            self.room.move(current["roller"], "roll", {"dice": chosen}, spoken=True)

    def _hear_owner(
        self, phrase: Phrase, reading: Reading, current: Json, speaker: Seat | None
    ) -> None:
        """A right name counts however it was heard, and a wrong one only when there is no doubt."""
        naming, faces = current["naming"], current["faces"]
        too_early = self.room.game_time(phrase.end) < naming["since"] - HEAD_START_SECONDS
        namer = self.room.name_of(naming["seat"])
        by_another = namer in phrase.ruled_out if speaker is None else speaker != naming["seat"]
        if too_early or by_another:
            return
        named = self._named_seats(reading) - {naming["seat"]}
        if len(named) != 1:
            return
        [owner] = named
        grid = self.room.view(None)["grid"]
        right = any(c["owner"] == owner and faces.items() <= c["features"].items() for c in grid)
        said_at = self.room.game_time(phrase.start)
        doubtful = phrase.doubtful or any(each.doubtful for each in reading.commands)
        doubtful |= speaker is None and phrase.speaker not in (None, namer)
        if right or not (reading.narration or doubtful or said_at < naming["since"]):
            args = {"owner": owner, "said_at": said_at}
            self.room.move(naming["seat"], "name", args, spoken=True)

    def _named_seats(self, reading: Reading) -> set[Seat]:
        """The players who are called by their name or by their animal."""
        view = self.room.view(None)
        names = [each for each in reading.commands if each.command == "name"]
        return {
            seat
            for seat in view["order"]
            for each in names
            if each.player == self.room.name_of(seat)
            or each.choice == view["players"][seat]["animal"]
        }
