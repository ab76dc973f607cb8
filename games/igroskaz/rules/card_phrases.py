"""Decides which phrase each card belongs to: by the clock, however late transcripts arrive."""

from collections.abc import Iterable
from dataclasses import replace

from games.igroskaz.story import Phrase, Play, Turn
from games.igroskaz.view import ENDING

RECENT_SECONDS = 5
LEAD_SECONDS = 2  # People often lay a card just before they speak of it.
SETTLE_SECONDS = 3  # By then, speech around a card has been reported and typed words matched.
TAIL_SECONDS = 0.5  # A voice is reported for a little longer than its phrase lasts.
STALE_SECONDS = 15  # A foul that comes to light later than this is ignored.


def assign(turn: Turn, now: float, hearing: bool) -> tuple[Turn, list[str]]:
    """The turn with its cards in their phrases, and those now proved to be second cards."""
    plays = list(turn.plays)
    second_cards = []
    for index, play in enumerate(plays):
        if play.settled:
            continue
        before = [other for other in plays[:index] if not other.guest]
        taken = set() if play.guest else {other.phrase for other in before}
        phrase = _phrase_of(play, turn.phrases, taken)
        settled = (
            phrase is not None
            and _is_known(play, turn, now, hearing)
            and all(other.settled or other.phrase is None for other in before)
        )
        plays[index] = replace(play, phrase=phrase.id if phrase else None, settled=settled)
        if phrase and settled and _is_second(play, phrase, before, now):
            second_cards.append(play.card)
    return replace(turn, plays=tuple(plays)), second_cards


def next_settling(turn: Turn, now: float) -> float | None:
    """When the next card's phrase becomes certain if nothing more is said."""
    times = (play.at + SETTLE_SECONDS for play in turn.plays if play.phrase and not play.settled)
    return min((time for time in times if time > now), default=None)


def _phrase_of(play: Play, phrases: tuple[Phrase, ...], taken: set[str | None]) -> Phrase | None:
    begun = [phrase for phrase in phrases if phrase.start <= play.at]
    # A card laid on a nudge belongs to the phrase that prompted it, however long ago that was.
    recent = [p for p in begun if play.nudged or p.end >= play.at - RECENT_SECONDS]
    if named := _last(p for p in recent if play.card in p.mentions and p.id not in taken):
        return named
    current = _last(begun)
    if current:  # Sentences that were typed together have all just ended.
        current = _last(p for p in begun if p.end == current.end and p.id not in taken) or current
    following = next((phrase for phrase in phrases if phrase.start > play.at), None)
    if current and (current.id not in taken or current.end > play.at):
        return current
    if current is None or current.end < play.at - RECENT_SECONDS:
        return following
    if (
        following
        and following.start <= play.at + LEAD_SECONDS
        and (play.card == ENDING or play.card in following.mentions)
    ):
        return following
    return current


def _is_known(play: Play, turn: Turn, now: float, hearing: bool) -> bool:
    waited = now >= play.at + SETTLE_SECONDS
    recent = (phrase for phrase in turn.phrases if phrase.end >= play.at - RECENT_SECONDS)
    if not waited and not all(phrase.matched for phrase in recent):
        return False
    transcribed = turn.phrases[-1].end
    if transcribed > play.at:
        return True
    if turn.spoke is not None and turn.spoke > transcribed + TAIL_SECONDS:
        return False
    return waited or not hearing


def _is_second(play: Play, phrase: Phrase, before: list[Play], now: float) -> bool:
    if play.nudged or play.guest or not phrase.sure or now > play.at + STALE_SECONDS:
        return False
    return _surely_in(play, phrase) and any(
        other.phrase == phrase.id and _surely_in(other, phrase) for other in before
    )


def _surely_in(play: Play, phrase: Phrase) -> bool:
    if play.card in phrase.mentions:
        return True
    return not play.nudged and phrase.start <= play.at <= phrase.end + RECENT_SECONDS


def _last(phrases: Iterable[Phrase]) -> Phrase | None:
    return next(reversed(list(phrases)), None)
