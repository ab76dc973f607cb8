"""Random players, who are right four times in five."""

from random import Random

from games.game import Action
from games.novosely import clocks, rounds
from games.novosely.state import Village

RIGHT = 0.8
CLOSE_RACE = 0.25  # The chance of another tap before the first is judged.
LOOKING_SECONDS = (0.5, 4.0)


def random_action(village: Village, now: float, chance: Random) -> Action:
    current, due = village.round, clocks.deadline(village)
    if current.phase == "ready":
        dice = list(chance.choice(rounds.dice_choices(village)))
        roller = current.roller if village.present else None
        return Action("roll", roller, {"dice": dice}, now + 1, chance.getrandbits(63))
    if current.naming and now < current.naming.until:
        seat = current.naming.cover.seat
        others = [other for other in village.order if other != seat]
        owners = [other for other in others if village.matches_of(other)]
        wrong = [other for other in others if other not in owners]
        if guesses := owners if chance.random() < RIGHT else wrong:
            return Action("name", seat, {"owner": chance.choice(guesses)}, now)
    eager = not current.covers or chance.random() < CLOSE_RACE
    if current.phase == "racing" and village.seekers and eager:
        targets = village.targets
        misses = [card for card in village.coverable if card not in targets]
        card = chance.choice(targets if chance.random() < RIGHT or not misses else misses)
        at = now if current.covers else now + chance.uniform(*LOOKING_SECONDS)
        return Action("cover", chance.choice(village.seekers), {"card": card}, at)
    return Action("tick", at=now if due is None else due)
