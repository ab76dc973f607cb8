"""What must hold after every action."""

from games.igroskaz import clocks
from games.igroskaz.offers import offers
from games.igroskaz.story import Story


def check(story: Story) -> None:
    cards = [card.id for player in story.players for card in player.hand]
    cards += [card.id for card in story.deck] + [laid.card.id for laid in story.table]
    endings = [player.ending.id for player in story.players if player.ending]
    endings += [ending.id for ending in story.endings]
    _require((len(cards), len(endings)) == story.size, "a card was lost or doubled")
    _require((len(set(cards)), len(set(endings))) == story.size, "a card is in two places")
    for seat, player in enumerate(story.players):
        seated = seat in story.order
        _require(seated == (player.ending is not None), "every player holds one ending")
        _require(seated or not player.hand, "a player left with cards")
    for laid in story.table:
        givers = [laid.seat, *(gift.giver for gift in laid.gifts)]
        _require(len(set(givers)) == len(givers), "a card has a gift too many")
    if story.outcome:
        _require(bool(story.outcome.winners) or not story.order, "nobody won")
        return
    _require(story.storyteller in story.order, "the turn is with an empty chair")
    for window in (story.dispute, story.challenge, story.ovation):
        _require(window is None or bool(story.laid(window.card.id)), "a window outlived its card")
    _require(not (story.finale and story.players[story.storyteller].hand), "an early ending")
    deadline = clocks.deadline(story)
    _require(deadline is None or deadline > story.now, "a deadline was missed")
    moves = {offer.type for offer in offers(story, story.storyteller)}
    _require(deadline is not None or "pass" in moves, "a dead end")


def _require(holds: bool, fault: str) -> None:
    if not holds:  # Not an assert statement, which `python -O` would drop.
        raise AssertionError(fault)
