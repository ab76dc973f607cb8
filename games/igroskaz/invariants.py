"""What must hold after every action."""

from games.igroskaz.offers import offers
from games.igroskaz.rules import clocks
from games.igroskaz.story import Story


def check(story: Story) -> None:
    cards = [card.id for player in story.players for card in player.hand]
    cards += [card.id for card in story.deck] + [laid.card.id for laid in story.table]
    endings = [player.ending.id for player in story.players if player.ending]
    endings += [ending.id for ending in story.endings]
    if story.rules.printed:
        _check_printed(story)
        cards = []
    _require((len(cards), len(endings)) == story.size, "a card was lost or doubled")
    _require((len(set(cards)), len(set(endings))) == story.size, "a card is in two places")
    for seat, player in enumerate(story.players):
        seated = seat in story.order
        _require(seated == (player.ending is not None), "every player holds one ending")
        _require(seated or not player.hand, "a player left with cards")
    for laid in story.table:
        givers = [laid.seat, *(gift.giver for gift in laid.gifts)]
        _require(len(set(givers)) == len(givers), "a player applauded a card twice, or their own")
    if story.outcome:
        _require(bool(story.outcome.winners) or not story.order, "nobody won")
        return
    _require(story.storyteller in story.order, "the storyteller has left")
    for window in (story.dispute, story.challenge, story.ovation):
        _require(window is None or bool(story.laid(window.card.id)), "a window outlived its card")
    _require(not (story.finale and story.players[story.storyteller].hand), "an early ending")
    deadline = clocks.deadline(story)
    _require(deadline is None or deadline > story.now, "a deadline was missed")
    moves = {offer.type for offer in offers(story, story.storyteller)}
    _require(deadline is not None or "pass" in moves, "nobody can move")


def _check_printed(story: Story) -> None:
    """Two hands may name the same card, but no player ever sees one id twice."""
    _require(not story.deck, "the deck is not on paper")
    for seat, player in enumerate(story.players):
        seen = [card.id for card in player.hand] + [laid.card.id for laid in story.table]
        _require(len(set(seen)) == len(seen), "a card is in two places")
        _require(
            player.owed >= 0 and (seat in story.order or not player.owed),
            "a wrong count of unentered cards",
        )
        telling_ending = story.finale is not None and seat == story.storyteller
        _require(not (telling_ending and player.owed), "an early ending")


def _require(holds: bool, fault: str) -> None:
    if not holds:  # Not an assert statement, which `python -O` would drop.
        raise AssertionError(fault)
