"""What a seat, or the table, may see. Owners and votes appear only in a reveal."""

from games.game import Json, Seat
from games.imaginarium import scorekeeper, scoring, track
from games.imaginarium.state import Card, Reveal, State


def view(state: State, seat: Seat | None) -> Json:
    rules = state.rules
    public = {
        "variant": rules.variant,
        "stage": state.stage,
        "round": state.round,
        "rounds": rules.rounds,
        "order": [each for each in state.order if not state.players[each].left],
        "leader": state.leader,
        "form": state.form,
        "association": state.association and {"text": state.association.text},
        "thinking": list(state.thinking),
        "resting": state.resting,
        "skipped": list(state.skipped),
        "shown": [_card(each.card) for each in state.shown],
        "reveal": _reveal(state.reveal) if state.reveal and not state.association else None,
        "closes_at": state.closes_at,
        "sheet": scorekeeper.sheet(state) if rules.printed else None,
        "track": _track(state),
        "elephants": [_elephant(state, each, seats) for each, seats in state.elephants.items()],
    }
    return public if seat is None else public | _own(state, seat)


def _own(state: State, seat: Seat) -> Json:
    player = state.players[seat]
    face_down = state.rules.variant == "mammoth" and not state.association
    played = (each.card.id for each in state.shown if each.owner == seat)
    return {
        "hand": [] if face_down else [_card(card) for card in player.hand],
        "due": state.cards_due(seat),
        "chosen": [*player.chosen, *played],
        "vote": player.vote,
    }


def _card(card: Card) -> Json:
    return {"id": card.id, "title": card.title}


def _reveal(reveal: Reveal) -> Json:
    return {
        "round": reveal.round,
        "leader": reveal.leader,
        "text": reveal.text,
        "shown": [
            {**_card(each.card), "owner": each.owner, "voters": list(each.voters)}
            for each in reveal.shown
        ],
        "moves": [
            {
                "from": before,
                "points": scoring.total(gains),
                "moved": track.advance(before, scoring.total(gains)) - before,
                "gains": [{"reason": gain.reason, "points": gain.points} for gain in gains],
            }
            for before, gains in zip(reveal.before, reveal.gains, strict=True)
        ],
    }


def _track(state: State) -> Json:
    flags = track.FORM_OF_CELL if state.rules.form == "flags" else {}
    cells = (state.rules.finish or track.LAST_CELL) + 1
    return {
        "cells": [flags.get(cell) for cell in range(cells)],
        "finish": state.rules.finish,
    }


def _elephant(state: State, number: int, seats: tuple[Seat, ...]) -> Json:
    steps, finish = state.steps[number], state.rules.finish
    lap, cell = divmod(steps, track.CELLS) if finish is None else (0, min(steps, finish))
    return {"elephant": number, "seats": list(seats), "steps": steps, "cell": cell, "lap": lap + 1}
