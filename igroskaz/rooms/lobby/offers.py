"""What each person may do with the room itself, whatever the game."""

from collections.abc import Callable, Iterator

from games.game import Json, Offer
from igroskaz.rooms.lobby import (
    bots,
    children,
    choices,
    far_friends,
    guide,
    hosting,
    recording,
    seating,
)
from igroskaz.rooms.record import NOBODY, TABLE, Person, Record
from igroskaz.rooms.transaction import Transaction

MICROPHONE = Offer("microphone", blanks={"source": ""})


def _leave(transaction: Transaction, args: Json) -> None:
    (seating.remove if "player" in args else seating.dismiss)(transaction, args)


CHANGES: dict[str, Callable[[Transaction, Json], None]] = {
    "configure": choices.configure,
    "choose_first": choices.choose_first,
    "start": hosting.begin,
    "again": hosting.again,
    "rematch": hosting.rematch,
    "abandon": hosting.again,
    "pause": hosting.pause,
    "resume": hosting.resume,
    "learn_voices": hosting.learn_voices,
    "forget_voices": hosting.forget_voices,
    "lock": hosting.lock,
    "unlock": hosting.unlock,
    "start_recording": recording.start,
    "stop_recording": recording.stop,
    "sit": seating.sit,
    "stand": seating.stand,
    "remove": seating.remove,
    "dismiss": seating.dismiss,
    "leave": _leave,
    "away": seating.away,
    "back": seating.back,
    "mute": seating.toggle_hints,
    "unmute": seating.toggle_hints,
    "rename": seating.rename,
    "reorder": seating.reorder,
    "give_seat": seating.give_seat,
    "admit": seating.admit,
    "far_on": far_friends.invite,
    "renew_invitation": far_friends.invite,
    "far_off": far_friends.stop_inviting,
    "filter_on": far_friends.filter_on,
    "filter_off": far_friends.filter_off,
    "far": far_friends.toggle_far,
    "near": far_friends.toggle_far,
    "to_table": seating.to_table,
    "to_phone": seating.to_phone,
    "children_on": children.switch_on,
    "children_off": children.switch_off,
    "add_bot": bots.add_bot,
    "stand_in": bots.stand_in,
    "guide": guide.begin,
    "end_guide": guide.end,
}


def room_offers(record: Record, number: int) -> list[Offer]:
    if record.guide and number == TABLE:
        return [*guide.offers(record), MICROPHONE, *recording.offers(record)]
    if record.guide and record.seat(number) == 0:
        return list(guide.offers(record))
    if number == TABLE:
        return [
            *_hosting(record),
            *guide.offers(record),
            *bots.table_offers(record),
            *recording.offers(record),
            *children.offers(record),
            *far_friends.table_offers(record),
            *_seating(record),
        ]
    if (seat := record.seat(number)) is not None:
        return [
            *_about_hints(record, seat),
            *_about_player(record, seat, "leave"),
            *bots.stand_in_offers(record, seat),
            *_about_distance(record, seat),
        ]
    guest = record.person(number)
    return list(_about_guest(guest, "leave")) if guest else []


def _hosting(record: Record) -> Iterator[Offer]:
    phase = record.phase
    if phase == "lobby":
        if hosting.can_start(record):
            yield Offer("start", blanks={"first": None})
        now = {"game": record.game, "lang": record.lang, "mode": record.mode}
        yield Offer("configure", blanks={**now, "options": dict(record.options)})
        everyone = ",".join(str(player.number) for player in record.players)
        yield Offer("choose_first", moment=everyone, blanks={"player": None})
    elif phase == "finished":
        yield Offer("rematch")
        yield Offer("again")
    elif record.paused:
        yield Offer("resume")
        yield Offer("abandon")
    else:
        yield Offer("pause")
    yield Offer("unlock" if record.locked else "lock")
    yield Offer("forget_voices" if record.recognises_voices else "learn_voices")
    yield MICROPHONE


def _seating(record: Record) -> Iterator[Offer]:
    seats = [seat for seat, player in enumerate(record.players) if not player.left]
    for seat in seats:
        yield from _about_player(record, seat, "remove")
        yield from _about_device(record, seat)
    if len(seats) > 1 and record.phase != "finished":
        everyone = ",".join(str(player.number) for player in record.players)
        yield Offer("reorder", moment=everyone, blanks={"order": seats})
    for guest in record.guests:
        if guest.claims is not None and record.person(guest.claims):
            yield Offer("give_seat", {"guest": guest.number})
        if guest.knocks or guest.claims == NOBODY:
            yield Offer("admit", {"guest": guest.number})
        yield from _about_guest(guest, "dismiss")


def _about_player(record: Record, seat: int, going: str) -> Iterator[Offer]:
    player = record.players[seat]
    # Seats move up in the lobby, and a late tap must not land on the neighbour.
    args, moment = {"player": seat}, str(player.number)
    if not player.bot:
        yield Offer("back" if player.away else "away", args, moment)
    yield Offer("rename", args, moment, {"text": ""})
    if record.phase == "lobby" and not player.bot:
        yield Offer("stand", args, moment)
    yield Offer(going, args, moment)


def _about_device(record: Record, seat: int) -> Iterator[Offer]:
    player = record.players[seat]
    if player.lent or not (player.local or player.bot):
        yield Offer("to_phone" if player.lent else "to_table", {"player": seat}, str(player.number))


def _about_distance(record: Record, seat: int) -> Iterator[Offer]:
    if record.far or record.players[seat].far:
        yield Offer("near" if record.players[seat].far else "far", {"player": seat})


def _about_hints(record: Record, seat: int) -> Iterator[Offer]:
    if record.plugin.gives_hints(record.options):
        yield Offer("unmute" if record.players[seat].muted else "mute", {"player": seat})


def _about_guest(guest: Person, going: str) -> Iterator[Offer]:
    if guest.claims is None and not guest.waiting:
        yield Offer("sit", {"guest": guest.number})
    yield Offer(going, {"guest": guest.number})
