"""The pace rules: one card to a phrase, a card in every three phrases, and no long pause."""

from dataclasses import replace

from games.igroskaz.chronicle import amend, phrase_key
from games.igroskaz.rules.card_phrases import assign
from games.igroskaz.rules.piles import take_back, withdraw_ending
from games.igroskaz.rules.turns import pass_on, restart_pause
from games.igroskaz.story import Flag, Story, Turn
from games.igroskaz.view import Foul

CARDLESS_LIMIT = 3
FLAG_SECONDS = 10  # How long a foul that is over can still be called.


def cardless(turn: Turn) -> int:
    """How many phrases in a row have had no card."""
    plays = [play for play in turn.plays if not play.guest]
    with_cards = {play.phrase for play in plays}
    # A nudged card belongs to an earlier phrase, yet restarts the count from when it was laid.
    resets = [play.at for play in plays if play.phrase is None or play.nudged]
    count = 0
    for phrase in reversed(turn.phrases):
        if phrase.id in with_cards or any(phrase.start <= at for at in resets):
            break
        count += phrase.sure
    return count


def review(story: Story) -> Story:
    """Put cards in their phrases, then raise or lower flags by what is known now."""
    if story.previous:
        previous, _ = assign(story.previous, story.now, story.hearing)
        story = replace(_record_links(story, story.previous, previous), previous=previous)
    turn, second_cards = assign(story.turn, story.now, story.hearing)
    story = replace(_record_links(story, story.turn, turn), turn=turn)
    for card in second_cards:
        story = raise_flag(story, "second_card", card)
    count = cardless(turn)
    if count > CARDLESS_LIMIT:
        story = raise_flag(story, "pace")
    elif count < CARDLESS_LIMIT:
        story = lower_flags(story, "pace")
    while story.rules.pace == "strict" and story.turn.flags and not story.contest:
        story = penalise(story, story.turn.flags[0].foul, story.turn.flags[0].card)
    return story


def raise_flag(story: Story, foul: Foul, card: str | None = None) -> Story:
    if story.rules.pace == "off" or (story.finale and foul != "second_card"):
        return story
    others = tuple(flag for flag in story.turn.flags if (flag.foul, flag.card) != (foul, card))
    if raised := next((flag for flag in story.turn.flags if flag not in others), None):
        return story.with_turn(flags=(*others, replace(raised, until=None))) if not card else story
    story, number = story.numbered()
    flag = Flag(number, foul, card, story.now + FLAG_SECONDS if card else None)
    return story.with_turn(flags=(*others, flag))


def lower_flags(story: Story, *fouls: Foul) -> Story:
    flags = tuple(flag for flag in story.turn.flags if flag.foul not in fouls)
    return story if flags == story.turn.flags else story.with_turn(flags=flags)


def break_silence(story: Story) -> Story:
    """Restart the pause clock. A pause flag stays up a while, since the voice may be calling it."""
    flags = (
        replace(flag, until=story.now + FLAG_SECONDS)
        if flag.foul == "pause" and flag.until is None
        else flag
        for flag in story.turn.flags
    )
    return restart_pause(replace(story.with_turn(flags=tuple(flags)), silences=0))


def penalise(story: Story, foul: Foul, card: str | None) -> Story:
    """A second card goes back to the hand and the turn stays. Other fouls pass the turn."""
    if foul != "second_card":
        return pass_on(story, foul)
    laid = story.laid(card) if card else None
    story = take_back(story, laid.card) if laid else withdraw_ending(story)
    return restart_pause(story.with_turn(rulings=story.turn.rulings + 1))


def pardon(story: Story, foul: Foul, card: str | None) -> Story:
    """The table saw no foul, so the same one is not flagged again."""
    turn = story.turn
    flags = tuple(flag for flag in turn.flags if (flag.foul, flag.card) != (foul, card))
    phrases = turn.phrases
    if foul == "pace":
        phrases = tuple(replace(phrase, sure=False) for phrase in phrases)
    return story.with_turn(flags=flags, phrases=phrases, rulings=turn.rulings + 1)


def _record_links(story: Story, before: Turn, after: Turn) -> Story:
    for old, new in zip(before.plays, after.plays, strict=True):
        if old.phrase != new.phrase and (laid := story.laid(new.card)):
            story = amend(story, laid.key, phrase=phrase_key(new.phrase) if new.phrase else None)
    return story
