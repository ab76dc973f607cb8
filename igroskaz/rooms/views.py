"""What one token sees of a room. It is built up from what that token may know."""

from collections.abc import Sequence

from games.game import Json, Offer, Seat
from igroskaz.plugin_api.referee import Prompt
from igroskaz.rooms.inputs.tickets import ticket
from igroskaz.rooms.live import Live
from igroskaz.rooms.lobby import children, decks, guide, recording
from igroskaz.rooms.record import TABLE, Person, Record
from igroskaz.words import say

TALE_ENTRIES = 80


def common(record: Record) -> Json:
    """What everyone in the room knows."""
    outcome = None if record.play is None else record.rules.outcome(record.play)
    return {
        "code": record.code,
        "game": record.game,
        "lang": record.lang,
        "mode": record.mode,
        "options": dict(record.options),
        "deck": decks.summary(record),
        "children": children.shown(record),
        "phase": record.phase,
        "guide": guide.step(record),
        "finished": outcome is not None,
        "outcome": outcome and {"scores": list(outcome.scores), "winners": list(outcome.winners)},
        "paused": record.paused,
        "locked": record.locked,
        "has_book": record.plugin.tale_reader is not None,
        "recording": recording.is_on(record),
        "players": [_player(seat, player) for seat, player in enumerate(record.players)],
        "guests": [_guest(guest) for guest in record.guests],
    }


def of_the_game(record: Record, seat: Seat | None) -> Json | None:
    return None if record.play is None else record.rules.view(record.play, seat)


def own(
    record: Record,
    number: int,
    play: Json | None,
    offers: Sequence[Offer],
    prompts: Sequence[Prompt],
) -> Json:
    """What is this token's alone."""
    seat = record.seat(number)
    view = {
        "version": record.versions.get(number, 0),
        "role": "table" if number == TABLE else "guest" if seat is None else "seat",
        "seat": seat,
        "play": play,
        "actions": [ticket(record, number, offer) for offer in offers],
    }
    if number != TABLE:
        view["guest"] = number if seat is None else None
        view["hand"] = play["hand"] if play and seat is not None else []
        view["prompts"] = [_prompt(record, number, prompt) for prompt in prompts]
    return view


def passing(record: Record, number: int, live: Live, wall: float) -> Json:
    """What is true only right now."""
    view: Json = {
        "live": {
            "preview": live.preview,
            "microphone": live.microphone,
            "own_microphone": live.microphones_of.get(number, "off"),
            "ready": live.ready,
            "problem": live.problem,
        },
        "notices": [
            {
                "id": notice.id,
                "code": notice.code,
                "values": notice.values,
                "text": say(record.lang, f"notices.{notice.code}", **notice.values),
            }
            for notice in live.notices
            if notice.until > wall
        ],
    }
    if number == TABLE:
        view |= {
            "join_url": live.join_url,
            "microphones": list(live.microphones),
            "source": live.source,
        }
    return view


def with_presence(players: Sequence[Json], record: Record, live: Live) -> list[Json]:
    return [
        {**player, "online": live.online[person.number] > 0 or person.played_by_bot}
        for player, person in zip(players, record.players, strict=True)
    ]


def _player(seat: Seat, player: Person) -> Json:
    return {
        "seat": seat,
        "name": player.name,
        "away": player.away,
        "left": player.left,
        "local": player.local,
        "bot": player.played_by_bot,
    }


def _guest(guest: Person) -> Json:
    return {
        "guest": guest.number,
        "name": guest.name,
        "waiting": guest.waiting,
        "returning": guest.claims is not None,
    }


def _prompt(record: Record, number: int, prompt: Prompt) -> Json:
    return {
        "kind": prompt.kind,
        "card": prompt.card,
        "card_id": prompt.card_id,
        "words": prompt.words,
        "until": prompt.until,
        "action": prompt.offer and ticket(record, number, prompt.offer)["id"],
    }
