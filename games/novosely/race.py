"""Covering a card, deciding who was first, and naming an owner."""

from dataclasses import replace

from games.game import IllegalMove, Seat
from games.novosely import timing
from games.novosely.houses import RESCUE
from games.novosely.rounds import end_round, may_move_on
from games.novosely.state import Cause, Cover, Naming, Result, Verdict, Village


def see(village: Village, seat: Seat) -> Village:
    """A device says that it shows the dice now, which tells how slow its connection is."""
    race = village.round
    if race.phase != "racing" or seat in race.lags:
        return village
    return village.with_round(lags={**race.lags, seat: village.now - race.shown_at})


def cover(village: Village, seat: Seat, card: str, reported: float | None) -> Village:
    race = village.round
    if race.phase != "racing":
        raise IllegalMove("no_race")
    if seat not in village.seekers:
        raise IllegalMove("one_try")
    if card not in village.coverable:
        raise IllegalMove("no_such_house")
    delay = village.players[seat].delay
    reaction = timing.reaction(village.now - race.shown_at, race.lags.get(seat, 0.0), reported)
    made = Cover(seat, card, card in village.targets, reaction + delay, village.now + delay)
    return village.with_round(covers=(*race.covers, made))


def next_contest(village: Village) -> tuple[float, list[Cover]] | None:
    """The covers that will be compared next, quickest first, and when."""
    contests: dict[str, list[Cover]] = {}
    for made in sorted(village.round.covers, key=lambda made: (made.reaction, made.lands_at)):
        # With one die each house has its own race. With more, all right covers are rivals.
        prize = "round" if made.right and village.dice > 1 else made.card
        contests.setdefault(prize, []).append(made)
    if not contests:
        return None
    rivals = min(contests.values(), key=_first_landing)
    closes = _first_landing(rivals) + timing.RACE_SECONDS
    if not village.seekers:  # No tap can be on its way.
        closes = min(closes, max(made.lands_at for made in village.round.covers))
    return closes, rivals


def judge(village: Village, rivals: list[Cover]) -> Village:
    first, *slower = rivals
    if not first.right:
        return _mistake(village, min(rivals, key=lambda made: made.lands_at))
    if first.card == RESCUE and not village.matches_of(first.seat):
        naming = Naming(first, village.now + timing.NAMING_SECONDS)
        return _remove_cover(village, first).with_round(phase="naming", naming=naming)
    if first.card == RESCUE:
        village = _record(village, first, "defended", village.matches_of(first.seat)[0])
    else:
        village = _record(_give(village, first.seat, first.card), first, "took", first.card)
    if village.dice > 1:
        return _close(village, first.seat)
    for made in slower:
        village = _record(village, made, "late", other=first.seat)
    return village


def name(village: Village, seat: Seat, owner: Seat, said_at: float) -> Village:
    naming = village.round.naming
    if naming is None or naming.cover.seat != seat or said_at > naming.until:
        raise IllegalMove("not_naming")
    if owner == seat or owner not in village.order:
        raise IllegalMove("no_such_player")
    if not (houses := village.matches_of(owner)):
        return fail_naming(village, naming, owner)
    village = _give(_take(village, owner, houses[-1]), seat, houses[-1])
    return _close(_record(village, naming.cover, "stole", houses[-1], owner), seat)


def fail_naming(village: Village, naming: Naming, named: Seat | None = None) -> Village:
    """The others go on, and whoever covered "?" next is now the first."""
    return _mistake(village.with_round(phase="racing", naming=None), naming.cover, named)


def move_on(village: Village, seat: Seat | None) -> Village:
    if not may_move_on(village, seat):
        raise IllegalMove("still_looking")
    while contest := next_contest(village):
        village = judge(village, contest[1])
    return end_round(village)


def carry_on(village: Village) -> Village:
    """Drop the covers that later events made void, at no cost. End a round that cannot go on."""
    race = village.round
    if race.phase not in ("racing", "naming"):
        return village
    targets, present = village.targets, village.present

    def stands(made: Cover) -> bool:
        return made.seat in present and made.right == (made.card in targets)

    village = village.with_round(covers=tuple(filter(stands, race.covers)))
    if race.naming and not stands(race.naming.cover):
        village = village.with_round(phase="racing", naming=None)
    return village if village.racers and targets else end_round(village)


def _close(village: Village, winner: Seat) -> Village:
    """The round is won. A wrong cover that has landed is a mistake all the same."""
    for made in sorted(village.round.covers, key=lambda made: made.reaction):
        if made.right:
            village = _record(village, made, "late", other=winner)
        elif made.lands_at <= village.now:
            village = _mistake(village, made)
    return end_round(village)


def _mistake(village: Village, made: Cover, named: Seat | None = None) -> Village:
    houses, cause = village.players[made.seat].houses, _cause(made, named)
    if village.dice == 1 or not houses:
        return _record(village, made, "mistake", None, named, cause)
    # If it can be helped, the house that everyone is racing for stays where it is.
    spare = [house for house in houses if house not in village.matches_of(made.seat)]
    lost = (spare or houses)[-1]
    return _record(_take(village, made.seat, lost), made, "mistake", lost, named, cause)


def _cause(made: Cover, named: Seat | None) -> Cause:
    if made.right:  # It was right to cover "?", so the naming failed.
        return "no_name" if named is None else "wrong_name"
    return "no_owner" if made.card == RESCUE else "wrong_house"


def _record(
    village: Village,
    made: Cover,
    result: Result,
    house: str | None = None,
    other: Seat | None = None,
    cause: Cause | None = None,
) -> Village:
    # A player who is beaten again and again keeps only the latest, so the state stays bounded.
    earlier = (verdict for verdict in village.round.verdicts if verdict.seat != made.seat)
    verdict = Verdict(made.seat, made.card, result, round(made.reaction, 3), house, other, cause)
    return _remove_cover(village, made).with_round(verdicts=(*earlier, verdict))


def _remove_cover(village: Village, made: Cover) -> Village:
    return village.with_round(covers=tuple(c for c in village.round.covers if c != made))


def _give(village: Village, seat: Seat, house: str) -> Village:
    return village.with_player(seat, houses=(*village.players[seat].houses, house))


def _take(village: Village, seat: Seat, house: str) -> Village:
    kept = tuple(other for other in village.players[seat].houses if other != house)
    return village.with_player(seat, houses=kept)


def _first_landing(covers: list[Cover]) -> float:
    return min(made.lands_at for made in covers)


def hear_speech(village: Village) -> Village:
    naming = village.round.naming
    if naming is None or village.now >= naming.until:
        return village
    return village.with_round(naming=replace(naming, spoke=True))
