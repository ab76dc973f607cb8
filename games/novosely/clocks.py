"""What happens by itself as time passes."""

from dataclasses import replace

from games.novosely import race
from games.novosely.state import Naming, Village
from games.novosely.timing import HEARING_SECONDS, PATIENCE_SECONDS


def deadline(village: Village) -> float | None:
    current = village.round
    if current.phase == "tumbling":
        return current.shown_at
    # At these moments only the views and the offers change.
    moments = [made.lands_at for made in current.covers]
    if current.naming:
        moments += [current.naming.until, _naming_deadline(current.naming)]
    elif current.phase == "racing":
        moments.append(current.shown_at + PATIENCE_SECONDS)
        if contest := race.next_contest(village):
            moments.append(contest[0])
    return min((moment for moment in moments if moment > village.now), default=None)


def advance(village: Village, now: float) -> Village:
    while (due := deadline(village)) is not None and due <= now:
        village = settle(replace(village, now=due))
    return replace(village, now=max(village.now, now))


def settle(village: Village) -> Village:
    """Do all that is due at the present moment."""
    while True:
        village = race.carry_on(village)
        current, now = village.round, village.now
        if current.phase == "tumbling" and current.shown_at <= now:
            village = village.with_round(phase="racing")
        elif current.naming and _naming_deadline(current.naming) <= now:
            village = race.fail_naming(village, current.naming)
        elif not current.naming and (contest := race.next_contest(village)) and contest[0] <= now:
            village = race.judge(village, contest[1])
        else:
            return village


def _naming_deadline(naming: Naming) -> float:
    """It is later if someone spoke in time, since their words may still be being recognised."""
    return naming.until + (HEARING_SECONDS if naming.spoke else 0.0)
