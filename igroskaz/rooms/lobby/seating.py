"""People coming, going and changing places, before a game and in the middle of one."""

from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus

from games.game import Json, Seat
from igroskaz import limits
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import Person, Record
from igroskaz.rooms.transaction import Draft
from igroskaz.text import clean_name, same_name_key


def join(
    draft: Draft, name: str, *, local: bool = False, watch: bool = False, returning: bool = False
) -> Person:
    """Let someone in: to a seat if the game can take them now, and else among the guests."""
    record = draft.record
    person = Person(record.next_number, clean_name(name), local=local)
    namesake = _namesake(record, person.name)
    if namesake and returning:
        person = replace(person, name=namesake.name, claims=namesake.number)
    elif namesake:
        raise Refusal("name_taken", name=namesake.name)
    elif record.locked:
        raise Refusal("room_locked", HTTPStatus.FORBIDDEN)
    draft.change(next_number=person.number + 1)
    if watch or person.claims is not None:
        _add_guest(draft, person)
    else:
        _seat(draft, person)
    return person


def sit(draft: Draft, args: Json) -> None:
    """A guest asks for a seat, or the table offers one."""
    guest = _guest(draft.record, args["guest"])
    draft.record = draft.record.without(guest.number)
    _seat(draft, guest)


def stand(draft: Draft, args: Json) -> None:
    """A player in the lobby will only watch."""
    player = draft.record.players[args["player"]]
    draft.record = draft.record.without(player.number)
    _add_guest(draft, player)


def remove(draft: Draft, args: Json) -> None:
    record, seat = draft.record, args["player"]
    player = record.players[seat]
    if record.phase == "lobby":
        draft.record = record.without(player.number)
    else:
        _update(draft, seat, replace(player, left=True), "leave")


def dismiss(draft: Draft, args: Json) -> None:
    draft.record = draft.record.without(args["guest"])


def away(draft: Draft, args: Json) -> None:
    _update(draft, args["player"], replace(draft.record.players[args["player"]], away=True), "away")


def back(draft: Draft, args: Json) -> None:
    player = draft.record.players[args["player"]]
    _update(draft, args["player"], replace(player, away=False, stand_in=False), "back")


def toggle_hints(draft: Draft, args: Json) -> None:
    seat = args["player"]
    player = draft.record.players[seat]
    draft.record = draft.record.with_player(seat, replace(player, muted=not player.muted))


def rename(draft: Draft, args: Json) -> None:
    player, name = draft.record.players[args["player"]], clean_name(args["text"])
    namesake = _namesake(draft.record, name)
    if namesake and namesake.number != player.number:
        raise Refusal("name_taken", name=namesake.name)
    draft.record = draft.record.with_player(args["player"], replace(player, name=name))


def reorder(draft: Draft, args: Json) -> None:
    """In the lobby the seats are dealt anew; in a game they keep their numbers."""
    players, order = draft.record.players, args["order"]
    seats = [seat for seat, player in enumerate(players) if not player.left]
    if not all(type(seat) is int for seat in order) or sorted(order) != seats:
        raise malformed("bad_field", field="order")
    if draft.record.phase == "lobby":
        draft.change(players=tuple(players[seat] for seat in order))
    else:
        draft.fact("reorder", {"order": order})


def give_seat(draft: Draft, args: Json) -> None:
    """The table agrees that a guest is who they say. The old device's token stops working."""
    guest = _guest(draft.record, args["guest"])
    record = draft.record.without(guest.number)
    former = record.person(guest.claims) if guest.claims is not None else None
    if former is None:
        raise Refusal("moment_passed")
    returned = replace(former, number=guest.number, local=guest.local, bot=False)
    seat = record.seat(former.number)
    if seat is None:
        draft.record = record.without(former.number)
        _add_guest(draft, returned)
        return
    draft.record = record.with_player(seat, returned)
    if former.away:
        back(draft, {"player": seat})


def reseat(record: Record) -> Record:
    """Between games: empty chairs go, and guests who waited sit down while there is room."""
    players = [player for player in record.players if not player.left]
    seated = [guest for guest in record.guests if guest.waiting][: limits.PLAYERS - len(players)]
    return replace(
        record,
        players=(*players, *(replace(guest, waiting=False) for guest in seated)),
        guests=tuple(guest for guest in record.guests if guest not in seated),
    )


def _seat(draft: Draft, person: Person) -> None:
    record = draft.record
    playing = sum(not player.left for player in record.players)
    if record.phase == "lobby":
        most = max(record.rules.players(mode)[-1] for mode in record.rules.modes)
    else:
        most, playing = limits.PLAYERS, playing + sum(guest.waiting for guest in record.guests)
    if playing >= most:
        raise Refusal("room_full", most=most)
    if record.phase == "lobby" or (record.phase == "playing" and _dealt_in(draft)):
        draft.change(players=(*record.players, replace(person, waiting=False)))
    else:
        _add_guest(draft, replace(person, waiting=True))


def _dealt_in(draft: Draft) -> bool:
    with suppress(Refusal):
        draft.fact("join", {})
        return True
    return False


def _add_guest(draft: Draft, person: Person) -> None:
    if len(draft.record.guests) >= limits.GUESTS:
        raise Refusal("too_many_guests", most=limits.GUESTS)
    draft.change(guests=(*draft.record.guests, replace(person, away=False, stand_in=False)))


def _update(draft: Draft, seat: Seat, player: Person, fact: str) -> None:
    if draft.record.phase == "playing":
        draft.fact(fact, {"player": seat})
    else:
        # A finished game was not told, so it can no longer be taken up again.
        draft.change(last_move=None, last_spoken=None)
    draft.record = draft.record.with_player(seat, player)


def _guest(record: Record, number: int) -> Person:
    return next(guest for guest in record.guests if guest.number == number)


def _namesake(record: Record, name: str) -> Person | None:
    key = same_name_key(name)
    owners = (person for person in record.people if person.claims is None)
    return next((person for person in owners if same_name_key(person.name) == key), None)
