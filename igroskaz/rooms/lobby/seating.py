"""People coming, going and changing places, before a game and in the middle of one."""

import itertools
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus

from games.game import Json, Seat
from igroskaz import limits
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.lobby import claims
from igroskaz.rooms.record import Person, Record
from igroskaz.rooms.transaction import Transaction
from igroskaz.text import clean_name, same_name


def join(
    transaction: Transaction,
    name: str,
    *,
    local: bool = False,
    watch: bool = False,
    returning: bool = False,
    far: bool = False,
    invited: bool = False,
    by_table: bool = False,
    origin: str = "",
) -> Person:
    """Let someone in: to a seat if the game can take them now, and else among the guests.

    A locked room, and a room for far friends, answer alike to every name, so that a stranger
    cannot learn who is inside.
    """
    record = transaction.record
    person = Person(record.next_number, clean_name(name), local=local, far=far)
    known, shut_out = namesake(record, person.name), record.locked and not by_table
    transaction.change(next_number=person.number + 1)
    if returning and (known or shut_out):
        return claims.add(transaction, person, known, origin)
    if shut_out:
        raise Refusal("room_locked", HTTPStatus.FORBIDDEN)
    if record.far and not (invited or by_table):
        return claims.add(transaction, replace(person, knocks=True, watches=watch), known, origin)
    if known:
        raise Refusal("name_taken", name=known.name)
    (_add_guest if watch else _seat)(transaction, person)
    return person


def sit(transaction: Transaction, args: Json) -> None:
    """A guest asks for a seat, or the table offers one."""
    guest = _guest(transaction.record, args["guest"])
    transaction.record = transaction.record.without(guest.number)
    _seat(transaction, guest)


def stand(transaction: Transaction, args: Json) -> None:
    """A player in the lobby will only watch."""
    player = transaction.record.players[args["player"]]
    transaction.record = transaction.record.without(player.number)
    _add_guest(transaction, player)


def remove(transaction: Transaction, args: Json) -> None:
    record, seat = transaction.record, args["player"]
    player = record.players[seat]
    if record.phase == "lobby":
        transaction.record = record.without(player.number)
    else:
        _update(transaction, seat, replace(player, left=True), "leave")


def dismiss(transaction: Transaction, args: Json) -> None:
    transaction.record = transaction.record.without(args["guest"])


def away(transaction: Transaction, args: Json) -> None:
    player = transaction.record.players[args["player"]]
    _update(transaction, args["player"], replace(player, away=True), "away")


def back(transaction: Transaction, args: Json) -> None:
    player = transaction.record.players[args["player"]]
    _update(transaction, args["player"], replace(player, away=False, stand_in=False), "back")


def toggle_hints(transaction: Transaction, args: Json) -> None:
    seat = args["player"]
    player = transaction.record.players[seat]
    transaction.record = transaction.record.with_player(
        seat, replace(player, muted=not player.muted)
    )


def rename(transaction: Transaction, args: Json) -> None:
    player, name = transaction.record.players[args["player"]], clean_name(args["text"])
    if known := namesake(transaction.record.without(player.number), name):
        raise Refusal("name_taken", name=known.name)
    transaction.record = transaction.record.with_player(args["player"], replace(player, name=name))


def reorder(transaction: Transaction, args: Json) -> None:
    """In the lobby the seats are renumbered; in a game only the order of play changes."""
    players, order = transaction.record.players, args["order"]
    seats = [seat for seat, player in enumerate(players) if not player.left]
    if not all(type(seat) is int for seat in order) or sorted(order) != seats:
        raise malformed("bad_field", field="order")
    if transaction.record.phase == "lobby":
        transaction.change(players=tuple(players[seat] for seat in order))
    else:
        transaction.fact("reorder", {"order": order})


def give_seat(transaction: Transaction, args: Json) -> None:
    returned = claims.grant(transaction, args)
    seat = transaction.record.seat(returned.number)
    if seat is not None and returned.away:
        back(transaction, {"player": seat})


def admit(transaction: Transaction, args: Json) -> None:
    """The table lets a newcomer in. With no seat free they watch. A taken name gets a number."""
    guest = _guest(transaction.record, args["guest"])
    record = transaction.record = transaction.record.without(guest.number)
    numbered = (f"{guest.name[: limits.NAME_CHARACTERS - 3]} {n}" for n in itertools.count(2))
    name = next(n for n in itertools.chain([guest.name], numbered) if not namesake(record, n))
    person = replace(guest, name=name, claims=None, knocks=False, watches=False, origin="")
    if not guest.watches:
        with suppress(Refusal):
            _seat(transaction, person)
            return
    _add_guest(transaction, person)


def to_table(transaction: Transaction, args: Json) -> None:
    """A player whose phone has died plays on the table screen. The phone's token stays valid."""
    seat = args["player"]
    player = replace(transaction.record.players[seat], local=True, lent=True)
    transaction.record = transaction.record.with_player(seat, player)
    if player.away:
        back(transaction, args)


def to_phone(transaction: Transaction, args: Json) -> None:
    seat = args["player"]
    player = replace(transaction.record.players[seat], local=False, lent=False)
    transaction.record = transaction.record.with_player(seat, player)


def promised(record: Record) -> list[Person]:
    """The waiting guests for whom the game, in its present mode, has a seat."""
    free = record.rules.players(record.mode)[-1] - sum(not p.left for p in record.players)
    return [guest for guest in record.guests if guest.waiting][: max(free, 0)]


def reseat(record: Record) -> Record:
    """In the lobby: players who left are dropped, and waiting guests take the free seats."""
    players, seated = [player for player in record.players if not player.left], promised(record)
    return replace(
        record,
        players=(*players, *(replace(guest, waiting=False) for guest in seated)),
        guests=tuple(guest for guest in record.guests if guest not in seated),
    )


def namesake(record: Record, name: str) -> Person | None:
    """Whoever has this name, or else one that looks the same."""
    alike = [p for p in record.people if p.claims is None and same_name(p.name, name)]
    return min(alike, key=lambda person: person.name != name, default=None)


def _seat(transaction: Transaction, person: Person) -> None:
    record = transaction.record
    playing = sum(not player.left for player in record.players)
    if record.phase == "lobby":
        most = max(record.rules.players(mode)[-1] for mode in record.rules.modes)
    else:
        most, playing = limits.PLAYERS, playing + sum(guest.waiting for guest in record.guests)
    if playing >= most:
        raise Refusal("room_full", most=most)
    if record.phase == "lobby" or (record.phase == "playing" and _dealt_in(transaction)):
        transaction.change(players=(*record.players, replace(person, waiting=False)))
    else:
        _add_guest(transaction, replace(person, waiting=True))


def _dealt_in(transaction: Transaction) -> bool:
    with suppress(Refusal):
        transaction.fact("join", {})
        return True
    return False


def _add_guest(transaction: Transaction, person: Person) -> None:
    if sum(guest.claims is None for guest in transaction.record.guests) >= limits.GUESTS:
        raise Refusal("too_many_guests", most=limits.GUESTS)
    transaction.change(
        guests=(*transaction.record.guests, replace(person, away=False, stand_in=False))
    )


def _update(transaction: Transaction, seat: Seat, player: Person, fact: str) -> None:
    if transaction.record.phase == "playing":
        transaction.fact(fact, {"player": seat})
    else:
        # A finished game is not told of the change, so its last move cannot be undone.
        transaction.change(last_move=None, last_spoken=None)
    transaction.record = transaction.record.with_player(seat, player)


def _guest(record: Record, number: int) -> Person:
    return next(guest for guest in record.guests if guest.number == number)
