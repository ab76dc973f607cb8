"""What a seat sees: everything but dice that still tumble, and covers delayed by a handicap."""

from dataclasses import asdict

from games.game import Json, Seat
from games.novosely.houses import FEATURES
from games.novosely.state import Round, Village


def view(village: Village, seat: Seat | None) -> Json:
    owners, racers = village.owners, village.racers
    seen = {
        "dice": village.dice,
        "goal": village.goal,
        "order": list(village.order),
        "grid": [
            {"id": card, "features": dict(FEATURES.get(card, {})), "owner": owners.get(card)}
            for card in village.grid
        ],
        "players": [
            {
                "seat": number,
                "animal": player.animal,
                "houses": list(player.houses),
                "delay": player.delay,
                "away": player.away,
                "racing": number in racers,
            }
            for number, player in enumerate(village.players)
        ],
        "round": _round(village.round, village.now, seat),
        "previous": village.previous and _round(village.previous, village.now, seat),
    }
    return seen if seat is None else {**seen, "hand": []}


def _round(shown: Round, now: float, seat: Seat | None) -> Json:
    hidden, naming = shown.phase == "tumbling", shown.naming
    covers = (naming.cover, *shown.covers) if naming else shown.covers
    return {
        "number": shown.number,
        "roller": shown.roller,
        "phase": shown.phase,
        "began_at": shown.began_at,
        "shown_at": shown.shown_at,
        "faces": {die: None if hidden else face for die, face in shown.faces.items()},
        "covers": [
            {"seat": made.seat, "card": made.card, "held": made.lands_at > now}
            for made in covers
            if made.lands_at <= now or made.seat == seat
        ],
        "verdicts": [asdict(verdict) for verdict in shown.verdicts],
        "naming": naming
        and {"seat": naming.cover.seat, "since": naming.cover.lands_at, "until": naming.until},
    }
