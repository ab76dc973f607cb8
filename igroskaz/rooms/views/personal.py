"""The part of a view that belongs to one token alone."""

from collections.abc import Sequence

from games.game import Json, Offer
from igroskaz.plugin_api.referee import Prompt
from igroskaz.rooms.inputs.tickets import tickets
from igroskaz.rooms.record import TABLE, Record


def fields(
    record: Record,
    number: int,
    play: Json | None,
    offers: Sequence[Offer],
    prompts: Sequence[Prompt],
) -> Json:
    seat = record.seat(number)
    view = {
        "version": record.versions.get(number, 0),
        "role": "table" if number == TABLE else "guest" if seat is None else "seat",
        "seat": seat,
        "play": play,
        "actions": tickets(record, number, offers),
    }
    if number != TABLE:
        view["guest"] = number if seat is None else None
        view["claiming"] = record.is_claiming(number)
        view["hand"] = play["hand"] if play and seat is not None else []
        view["prompts"] = [_prompt(record, number, prompt) for prompt in prompts]
    return view


def _prompt(record: Record, number: int, prompt: Prompt) -> Json:
    return {
        "kind": prompt.kind,
        "card": prompt.card,
        "card_id": prompt.card_id,
        "words": prompt.words,
        "until": prompt.until,
        "action": prompt.offer and tickets(record, number, [prompt.offer])[0]["id"],
    }
