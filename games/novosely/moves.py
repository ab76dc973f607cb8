"""What each seat may do, and what an action does."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from games.args import Args
from games.game import Action, IllegalMove, Offer, Seat
from games.novosely import clocks, race, rounds, seats
from games.novosely.state import Village


def offers(village: Village, seat: Seat | None) -> Iterator[Offer]:
    if village.outcome or (seat is not None and seat not in village.present):
        return
    current = village.round
    moment = str(current.number)
    if current.phase == "ready" and seat in (None, current.roller):
        for dice in rounds.dice_choices(village):
            yield Offer("roll", {"dice": list(dice)}, moment)
    if current.phase == "racing" and seat in village.seekers:
        # The moment changes after a lost race, so that a repeated tap is not the next try.
        lost = "".join(verdict.card for verdict in current.verdicts if verdict.seat == seat)
        for card in village.coverable:
            yield Offer("cover", {"card": card}, f"{moment} {lost}", {"reaction": None})
        if seat not in current.lags:
            yield Offer("seen", moment=moment)
    if current.naming and current.naming.cover.seat == seat and village.now < current.naming.until:
        yield from (Offer("name", {"owner": s}, moment) for s in village.order if s != seat)
    if rounds.may_move_on(village, seat):
        yield Offer("move_on", moment=moment)
    if seat is not None:
        yield Offer("handicap", blanks={"seconds": village.players[seat].delay})


def apply(village: Village, action: Action) -> Village:
    if village.outcome:
        raise IllegalMove("game_over")
    village = clocks.advance(replace(village, news=()), action.at)
    if village.outcome:  # A deadline ended the game just before this action.
        return village
    if action.seat is None:
        village = _of_the_table(village, action)
    elif action.seat in village.present:
        village = _of_a_seat(village, action, action.seat)
    else:
        raise IllegalMove("no_such_player")
    return seats.skip_absent_roller(clocks.settle(village))


def _of_a_seat(village: Village, action: Action, seat: Seat) -> Village:
    args = Args(action.args)
    match action.type:
        case "seen":
            return race.see(village, seat)
        case "cover":
            timed = action.args.get("reaction") is not None
            reported = args.seconds("reaction", 0.0) if timed else None
            return race.cover(village, seat, args.one("card", str), reported)
        case "name":
            said_at = args.seconds("said_at", village.now)
            return race.name(village, seat, args.one("owner", int), said_at)
        case "handicap":
            return seats.handicap(village, seat, args.one("seconds", int))
    return _of_anyone(village, action)


def _of_the_table(village: Village, action: Action) -> Village:
    args = Args(action.args)
    match action.type:
        case "tick":
            return village
        case "speech":
            return race.hear_speech(village)
        case "join":
            return seats.join(village)
        case "away" | "back":
            return seats.set_away(village, args.one("player", int), action.type == "away")
        case "leave":
            return seats.leave(village, args.one("player", int))
        case "rejoin":
            return seats.rejoin(village, args.one("player", int))
        case "reorder":
            return seats.reorder(village, args.many("order", int))
    return _of_anyone(village, action)


def _of_anyone(village: Village, action: Action) -> Village:
    match action.type:
        case "roll":
            dice = Args(action.args).many("dice", str)
            return rounds.roll(village, action.seat, dice, Random(action.chance))
        case "move_on":
            return race.move_on(village, action.seat)
    raise IllegalMove("unknown_move")
