"""The legal moves of a seat, or of the table."""

from collections.abc import Iterator

from games.game import Offer, Seat
from games.imaginarium.state import State


def offers(state: State, seat: Seat | None) -> Iterator[Offer]:
    if state.stage == "over" or (seat is not None and not state.players[seat].present):
        return
    if state.stage == "closing":
        yield Offer("finish")
    elif seat is None:
        yield Offer("close")
    else:
        yield from _in_a_round(state, seat, f"{state.era}.{state.round}")


def _in_a_round(state: State, seat: Seat, moment: str) -> Iterator[Offer]:
    player, mammoth = state.players[seat], state.rules.variant == "mammoth"
    if state.stage == "associate" and seat == state.leader:
        cards = [{}] if mammoth else [{"card": card.id} for card in player.hand]
        yield from (Offer("associate", card, moment, {"text": ""}) for card in cards)
        yield from (Offer("say_aloud", card, moment) for card in cards)
    if state.stage == "add" and state.adds(seat):
        unchosen = (card.id for card in player.hand if card.id not in player.chosen)
        yield from (Offer("add", {"card": card}, moment) for card in unchosen)
        yield from (Offer("take_back", {"card": card}, moment) for card in player.chosen)
    if state.stage == "vote" and state.votes(seat):
        for number, shown in enumerate(state.shown, 1):
            if shown.owner != seat:
                yield Offer("vote", {"card": shown.card.id, "number": number}, moment)
    if state.association and seat == state.leader:
        yield Offer("correct", {}, moment, {"text": ""})
