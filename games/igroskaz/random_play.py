"""Random legal actions, weighted so that a story ends as a real one does."""

from random import Random

from games.game import Action, Json, Offer, Seat
from games.igroskaz import moves
from games.igroskaz.cards import KINDS
from games.igroskaz.offers import offers
from games.igroskaz.rules import clocks, narration
from games.igroskaz.story import Story

WEIGHTS = {
    "lay": 30,
    "ending": 60,
    "accept_ending": 60,
    "finish_version": 60,
    "vote": 60,
    "accept": 30,
    "ask_vote": 30,
    "skip": 30,
    "applaud": 25,
    "interrupt": 6,
    "challenge": 3,
    "dispute": 2,
    "concede": 2,
    "claim_applause": 2,
    "pass": 1,
    "object": 1,
    "call": 1,
    "strike": 1,
    "move_line": 1,
    "close": 0,
    "enter": 100,
    "correct": 1,
    "write_ending": 1,
    "forgo": 1,
    "phrase": 40,
    "speech": 6,
    "mentions": 2,
    "tick": 5,
    "hearing": 1,
    "hold": 1,
    "backdate": 1,
    "reaction": 1,
}
GAP_SECONDS = 3.0  # At most, between two actions.
PHRASE_SECONDS = 3.0  # At most.
RECENT_CARDS = 3  # Applause goes to these.


def random_action(story: Story, now: float, dice: Random) -> Action:
    at = max(now, story.now) + round(dice.uniform(0.1, GAP_SECONDS), 2)
    deadline = clocks.deadline(story)
    if deadline is not None and deadline <= at:
        return Action("tick", at=max(now, deadline))
    story = moves.apply(story, Action("tick", at=at))
    candidates: dict[str, list[tuple[Seat | None, Offer]]] = {}
    recent = {laid.card.id for laid in story.table[-RECENT_CARDS:]}
    for seat in (None, *story.present):
        for offer in offers(story, seat):
            if offer.type != "applaud" or offer.args["card"] in recent:
                candidates.setdefault(offer.type, []).append((seat, offer))
    for fact in _facts(story, dice):
        candidates[fact.type] = [(None, fact)]
    (kind,) = dice.choices(list(candidates), [WEIGHTS[kind] for kind in candidates])
    if kind == "tick" and deadline is not None:
        return Action("tick", at=deadline)
    seat, offer = dice.choice(candidates[kind])
    args = {**offer.args, **_filled(story, seat, offer, dice)}
    return Action(offer.type, seat, args, at, dice.getrandbits(32))


def _filled(story: Story, seat: Seat | None, offer: Offer, dice: Random) -> Json:
    """Printed titles are few, so that players often name the same one."""
    if seat is None or "title" not in offer.blanks:
        return dict(offer.blanks)
    held = {card.title for card in story.players[seat].hand}
    free = [title for title in map(str, range(len(held) + 5)) if title not in held]
    return {
        "title": dice.choice(free),
        "kind": dice.choice(KINDS),
        "interrupt": dice.random() < 0.2,
    }


def _facts(story: Story, dice: Random) -> list[Offer]:
    """What the room might report."""
    said = story.now - dice.uniform(0, PHRASE_SECONDS)
    facts = [
        Offer("tick"),
        Offer("hold", {"kind": dice.choice(list(clocks.HOLD_SECONDS)), "said": said}),
        Offer("backdate", {"said": said}),
        Offer("reaction"),
        Offer("hearing", {"on": not story.hearing}),
    ]
    speaker = narration.speaker(story)
    if speaker is None:
        return facts
    hand = story.players[speaker].hand
    cards = [card.id for card in dice.sample(hand, min(len(hand), dice.randrange(3)))]
    typed, doubtful = not story.hearing, story.hearing and dice.random() < 0.1
    end = story.now - (0 if typed else dice.random())
    phrase = {
        "phrase": f"{dice.getrandbits(48):x}",
        "text": "…",
        "start": end - (0 if typed else dice.uniform(0.5, PHRASE_SECONDS)),
        "end": end,
        "mentions": [] if typed else cards,
        "doubtful": doubtful,
        "typed": typed,
        "ruled_out": [speaker] if dice.random() < 0.1 else [],
    }
    facts.append(Offer("phrase", phrase))
    if story.hearing:
        facts.append(Offer("speech", {"doubtful": doubtful}))
    if story.turn.phrases:
        facts.append(Offer("mentions", {"phrase": story.turn.phrases[-1].id, "cards": cards}))
    return facts
