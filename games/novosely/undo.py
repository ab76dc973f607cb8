"""Taking a move back. Dice once seen cannot be raced for again, so the whole round is replayed."""

from dataclasses import replace

from games.game import Action, IllegalMove
from games.novosely.seats import skip_absent_roller
from games.novosely.state import Round, Village


def rewind(earlier: Village, present: Village, undo: Action) -> Village:
    # A change of handicap is not undone, since that would replay the round for everyone.
    delays = zip(earlier.players, present.players, strict=False)
    if not present.order or any(then.delay != now.delay for then, now in delays):
        raise IllegalMove("cannot_undo")
    undone = earlier.round
    held = dict(enumerate(undone.held_before or (player.houses for player in earlier.players)))
    roller = undone.roller if undone.roller in present.order else present.round.roller
    village = replace(
        present,
        players=tuple(
            replace(player, houses=held.get(seat, ()) if seat in present.order else ())
            for seat, player in enumerate(present.players)
        ),
        round=Round(present.round.number + 1, roller, began_at=undo.at),
        previous=None,
        now=undo.at,
        outcome=None,
        news=tuple(
            {"key": f"round-{number}", "type": "round", "dice": {}, "verdicts": []}
            for number in range(undone.number, present.round.number + 1)
        ),
    )
    return skip_absent_roller(village)
