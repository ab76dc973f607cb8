"""Moves cards between the deck, the hands and the table."""

from dataclasses import replace

from games.game import Seat
from games.igroskaz.cards import Card
from games.igroskaz.chronicle import amend, face, record
from games.igroskaz.story import Laid, Story, Window
from games.igroskaz.view import ENDING, How


def draw(story: Story, seat: Seat, count: int = 1) -> Story:
    """When the deck is empty nothing is drawn, and play goes on."""
    if seat not in story.order:
        return story
    if story.rules.printed:
        return story.with_player(seat, owed=story.players[seat].owed + count)
    hand = story.players[seat].hand + story.deck[:count]
    return replace(story.with_player(seat, hand=hand), deck=story.deck[count:])


def put_down(story: Story, seat: Seat, card: Card, how: How) -> Story:
    story, number = story.numbered()
    # A challenging card is judged by its own vote.
    laid = Laid(f"card-{number}", card, seat, how, story.turn.id, judged=how == "challenge")
    hand = tuple(held for held in story.players[seat].hand if held != card)
    story = replace(story.with_player(seat, hand=hand), table=(*story.table, laid))
    return record(
        story,
        {
            "key": laid.key,
            "type": "card",
            "seat": seat,
            "card": face(card),
            "how": how,
            "phrase": None,
            "removed": False,
            "applause": 0,
        },
    )


def take_back(story: Story, card: Card) -> Story:
    """Return a card of this turn to the storyteller, who then has not laid them all."""
    hand = (*story.players[story.storyteller].hand, card)
    return withdraw_ending(_lift(story, card).with_player(story.storyteller, hand=hand))


def bury(story: Story, card: Card) -> Story:
    """Put a card from the table under the deck."""
    return replace(_lift(story, card), deck=(*story.deck, card))


def withdraw_ending(story: Story) -> Story:
    finale = story.finale
    if finale is None:
        return story
    if finale.clock:
        story = amend(story, f"ending-{finale.id}", removed=True)
    return replace(_unplay(story, ENDING), finale=None)


def _lift(story: Story, card: Card) -> Story:
    """A card that leaves the table loses its applause."""

    def unless_about_it(window: Window | None) -> Window | None:
        return None if window and window.card == card else window

    laid = story.laid(card.id)
    assert laid
    return replace(
        amend(_unplay(story, card.id), laid.key, removed=True, applause=0),
        table=tuple(other for other in story.table if other is not laid),
        challenge=unless_about_it(story.challenge),
        lapsed=unless_about_it(story.lapsed),
        ovation=unless_about_it(story.ovation),
    )


def _unplay(story: Story, card: str) -> Story:
    return story.with_turn(
        plays=tuple(play for play in story.turn.plays if play.card != card),
        flags=tuple(flag for flag in story.turn.flags if flag.card != card),
    )
