"""Takes in what the room heard or was typed, and gives it to whoever had the floor."""

from dataclasses import replace

from games.game import IllegalMove, Seat
from games.igroskaz.chronicle import amend, phrase_key, record
from games.igroskaz.rules import pace
from games.igroskaz.rules.turns import restart_pause
from games.igroskaz.story import FloorPeriod, Phrase, Story, Turn

PHRASES_KEPT = 12
EARLY_MENTIONS_KEPT = 4
HEAD_START_SECONDS = 1  # An interrupter may start to speak this long before their card lands.


def speaker(story: Story) -> Seat | None:
    """Who may narrate now."""
    if story.outcome or story.floor[-1].talk:
        return None
    return story.floor[-1].seat


def set_hearing(story: Story, on: bool) -> Story:
    """Nobody is penalised for a pause that the microphone may have caused."""
    if on == story.hearing:
        return story
    return restart_pause(pace.lower_flags(replace(story, hearing=on), "pause"))


def hear_speech(story: Story, *, doubtful: bool) -> Story:
    if story.contest:
        return story
    story = pace.break_silence(story.with_turn(spoke=story.now))
    if not doubtful and pace.cardless(story.turn) >= pace.CARDLESS_LIMIT:
        return pace.raise_flag(story, "pace")
    return story


def hear_phrase(story: Story, phrase: Phrase, *, typed: bool) -> Story:
    if any(known.id == phrase.id for turn in _turns(story) for known in turn.phrases):
        return story
    if (early := dict(story.early).get(phrase.id)) is not None:
        phrase = _mentioning(phrase, early)
    period = _period_of(story, phrase)
    if phrase.start < period.since:
        phrase = replace(phrase, sure=False)
    story = record(
        story,
        {
            "key": phrase_key(phrase.id),
            "type": "phrase",
            "id": phrase.id,
            "seat": period.seat,
            "text": phrase.text,
            "version": period.turn is None and not period.talk,
            "struck": period.talk,
            "rejected": period.rejected,
        },
    )
    if period.turn == story.turn.id:
        story = replace(story, turn=_with_phrase(story.turn, phrase))
        story = pace.break_silence(story.with_turn(begun=True, race=None))
        # Typing is silent, so the clock waits for the next voice.
        return story.with_turn(pause=None) if typed else story
    if story.previous and period.turn == story.previous.id:
        return replace(story, previous=_with_phrase(story.previous, phrase))
    contest = story.contest
    if contest and contest.card and not period.talk and period.since >= contest.opened:
        return replace(story, contest=replace(contest, phrases=(*contest.phrases, phrase.id)))
    return story


def hear_mentions(story: Story, phrase: str, cards: tuple[str, ...]) -> Story:
    def noted(turn: Turn) -> Turn:
        phrases = (_mentioning(p, cards) if p.id == phrase else p for p in turn.phrases)
        return replace(turn, phrases=tuple(phrases))

    if any(known.id == phrase for turn in _turns(story) for known in turn.phrases):
        previous = noted(story.previous) if story.previous else None
        return replace(story, turn=noted(story.turn), previous=previous)
    early = dict(story.early)
    early[phrase] = tuple(dict.fromkeys(early.pop(phrase, ()) + cards))
    return replace(story, early=tuple(early.items())[-EARLY_MENTIONS_KEPT:])


def strike(story: Story, seat: Seat, phrase: str) -> Story:
    """The storyteller strikes out table talk, which cancels its count and its flags."""
    story.require_storyteller(seat)
    turn = story.turn
    if all(known.id != phrase for known in turn.phrases):
        raise IllegalMove("no_such_phrase")
    cards = {play.card for play in turn.plays if play.phrase == phrase}
    # Its cards move to other phrases. Marked as nudged, they cannot be flagged there.
    plays = (replace(p, nudged=True, settled=False) if p.card in cards else p for p in turn.plays)
    story = story.with_turn(
        phrases=tuple(known for known in turn.phrases if known.id != phrase),
        plays=tuple(plays),
        flags=tuple(flag for flag in turn.flags if flag.card not in cards),
    )
    return amend(pace.lower_flags(story, "pace"), phrase_key(phrase), struck=True)


def _turns(story: Story) -> tuple[Turn, ...]:
    return (story.turn, story.previous) if story.previous else (story.turn,)


def _period_of(story: Story, phrase: Phrase) -> FloorPeriod:
    spoken = phrase.start + min(HEAD_START_SECONDS, (phrase.end - phrase.start) / 2)
    return next((p for p in reversed(story.floor) if p.since <= spoken), story.floor[0])


def _mentioning(phrase: Phrase, cards: tuple[str, ...]) -> Phrase:
    return replace(phrase, mentions=tuple(dict.fromkeys(phrase.mentions + cards)), matched=True)


def _with_phrase(turn: Turn, phrase: Phrase) -> Turn:
    phrases = sorted((*turn.phrases, phrase), key=lambda known: known.start)
    return replace(turn, phrases=tuple(phrases[-PHRASES_KEPT:]))
