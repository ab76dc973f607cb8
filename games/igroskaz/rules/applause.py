"""Applause: each player's own gift to each card that another laid."""

from dataclasses import replace

from games.game import IllegalMove, Seat
from games.igroskaz.chronicle import amend
from games.igroskaz.story import Gift, Laid, Story, Window

AMOUNTS = (0, 1, 2)
OVATION_SECONDS = 12


def gift_of(laid: Laid, giver: Seat) -> Gift | None:
    return next((gift for gift in laid.gifts if gift.giver == giver), None)


def applaud(story: Story, giver: Seat, card: str, amount: int) -> Story:
    laid = story.laid(card)
    if laid is None:
        raise IllegalMove("not_on_table")
    if laid.seat == giver:
        raise IllegalMove("own_card")
    if amount not in AMOUNTS:
        raise IllegalMove("bad_amount")
    others = (gift for gift in laid.gifts if gift.giver != giver)
    cheered = replace(laid, gifts=(*others, Gift(giver, amount)))
    story = story.with_laid(cheered)
    if cheered.applause == laid.applause:  # The table is not told that somebody withheld.
        return story
    return amend(story, laid.key, applause=cheered.applause)


def claimable(story: Story, seat: Seat | None) -> Laid | None:
    """The storyteller claims for their latest card; the table cheers the latest of all."""
    return next((laid for laid in reversed(story.table) if seat in (None, laid.seat)), None)


def claim(story: Story, seat: Seat | None) -> Story:
    """Open the applause prompt for everyone else."""
    if seat not in (None, story.storyteller):
        raise IllegalMove("not_storyteller")
    laid = claimable(story, seat)
    if laid is None:
        raise IllegalMove("nothing_to_applaud")
    story, number = story.numbered()
    ovation = Window(number, laid.card, laid.seat, story.clock(OVATION_SECONDS))
    return replace(story, ovation=ovation)
