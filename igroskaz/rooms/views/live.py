"""The part of a view that is never stored: captions, microphones, notices and presence."""

from collections.abc import Sequence

from games.game import Json
from igroskaz.rooms.live import Live
from igroskaz.rooms.record import TABLE, Record
from igroskaz.words import say


def fields(record: Record, number: int, live: Live, wall: float, of_referee: Json) -> Json:
    view: Json = {
        "live": {
            "preview": live.preview,
            "microphone": live.microphone,
            "own_microphone": live.microphones_of.get(number, "off"),
            "voices": live.voices,
            "referee": of_referee,
            "ready": live.ready,
            "problem": live.problem,
            "download": live.download and {"done": live.download[0], "total": live.download[1]},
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
            "invitation_url": record.invitation and f"{live.join_url}#invite={record.invitation}",
            "other_urls": list(live.other_urls),
            "microphones": list(live.microphones),
            "source": live.source,
        }
    return view


def with_presence(players: Sequence[Json], record: Record, live: Live) -> list[Json]:
    return [
        {**player, "online": live.online[person.number] > 0 or person.played_by_bot}
        for player, person in zip(players, record.players, strict=True)
    ]
