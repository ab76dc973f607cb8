"""Takes in what the room heard or was typed, and keeps the pause clock by it."""

from dataclasses import replace

from games.game import Seat
from games.igroskaz.rules import lines, pace
from games.igroskaz.rules.turns import restart_pause
from games.igroskaz.story import Line, Phrase, Story, Turn

EARLY_MENTIONS_KEPT = 4
VOICE_TAIL_SECONDS = 1  # A voice is reported for up to this long after its phrase has ended.
WARNING_SECONDS = 1  # Table talk never takes the pause clock below this.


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
    """A voice restarts the pause clock at once, before it is known whose it is."""
    if story.contest:
        return story
    before = story.turn
    story = pace.break_silence(story.with_turn(spoke=story.now))
    if doubtful and before.pause and story.turn.pause:
        return story.with_turn(lent=before.lent + story.turn.pause.until - before.pause.until)
    if not doubtful and pace.cardless(story.turn) >= pace.CARDLESS_LIMIT:
        return pace.raise_flag(story, "pace")
    return story


def hear_reaction(story: Story) -> Story:
    """The storyteller may wait for clapping and laughter to end."""
    return story if story.contest else pace.break_silence(story)


def hear_phrase(
    story: Story, phrase: Phrase, voice: Seat | None, ruled_out: tuple[Seat, ...]
) -> Story:
    if _is_known(story, phrase.id):
        return story
    line = Line(_with_early_mentions(story, phrase), story.floor[-1], voice, ruled_out)
    line = lines.placed(story, line)
    story = lines.add(story, line, typed=False)
    if line.period.turn == story.turn.id:
        return pace.break_silence(story.with_turn(race=None))
    return _take_back_lent_time(story, phrase) if story.storyteller in ruled_out else story


def type_phrase(story: Story, phrase: Phrase, teller: Seat | None) -> Story:
    """Typed words are always narration: this teller's, or those of whoever last had the floor."""
    if _is_known(story, phrase.id):
        return story
    period = lines.latest_period(story, teller)
    line = Line(_with_early_mentions(story, phrase), period, pinned=True)
    story = lines.add(story, line, typed=True)
    if period.turn != story.turn.id:
        return story
    # Typing is silent, so the clock waits for the next voice.
    return pace.break_silence(story.with_turn(race=None)).with_turn(pause=None)


def hear_mentions(story: Story, phrase: str, cards: tuple[str, ...]) -> Story:
    def noted(known: Phrase) -> Phrase:
        return _mentioning(known, cards) if known.id == phrase else known

    def in_turn(turn: Turn) -> Turn:
        return replace(turn, phrases=tuple(map(noted, turn.phrases)))

    if _is_known(story, phrase):
        return replace(
            story,
            turn=in_turn(story.turn),
            previous=in_turn(story.previous) if story.previous else None,
            lines=tuple(replace(line, phrase=noted(line.phrase)) for line in story.lines),
        )
    early = dict(story.early)
    early[phrase] = tuple(dict.fromkeys(early.pop(phrase, ()) + cards))
    return replace(story, early=tuple(early.items())[-EARLY_MENTIONS_KEPT:])


def _take_back_lent_time(story: Story, talk: Phrase) -> Story:
    """Table talk does not keep the pause clock from running."""
    turn = story.turn
    still_speaking = turn.spoke is not None and turn.spoke > talk.end + VOICE_TAIL_SECONDS
    if turn.pause is None or story.contest or still_speaking:
        return story
    spare = max(0, turn.pause.until - story.now - WARNING_SECONDS)
    return story.with_turn(pause=turn.pause.later(-min(turn.lent, spare)), lent=0.0)


def _is_known(story: Story, phrase: str) -> bool:
    told = (*story.turn.phrases, *(story.previous.phrases if story.previous else ()))
    return story.line(phrase) is not None or any(known.id == phrase for known in told)


def _with_early_mentions(story: Story, phrase: Phrase) -> Phrase:
    early = dict(story.early).get(phrase.id)
    return phrase if early is None else _mentioning(phrase, early)


def _mentioning(phrase: Phrase, cards: tuple[str, ...]) -> Phrase:
    return replace(phrase, mentions=tuple(dict.fromkeys(phrase.mentions + cards)), matched=True)
