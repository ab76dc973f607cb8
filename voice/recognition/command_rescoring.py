"""At a pause, rescores the last burst of speech, in case it was a misheard command.

Whisper does not know that a game is being played. It writes "I cast my turn", drops the name from
"Bravo from Lena", and runs a command into the sentence before it. So a burst that sounds like a
command is decoded on its own, and the command wins if Whisper finds it nearly as likely as what it
wrote.
"""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from models.whisper.transcript import Transcriber, Word
from voice.commands.expected import LEAST_LIKENESS, MOST_OFFERED
from voice.commands.reader import spells_out
from voice.reading import Command
from voice.recognition.guards import is_all_from, is_invented, may_be_echo, without_tags
from voice.recognition.recogniser import CommandHints
from voice.recognition.utterance import Burst, Utterance
from voice.timed_words import ends_sentence, mean_logprob, sounds_finished, text_of

SURE_LOGPROB = -0.2  # Words above this that continue a sentence are never rescored.
COPIED_LETTERS = 4  # A shorter word may match the prompt by chance.
GUESSED_LOGPROB = -0.6  # Words this unsure say little about how the burst sounds.
MUMBLED_LOGPROB = -0.45  # In a sentence that is this unsure, an odd ending is no sign of a command.
UNFIT_LOGPROB = -1.8  # A command this unsure has won only because no words fit the sound.
# A command's advantage, as a log probability: if it is barely alike, and if it sounds the same.
LEAST_ADVANTAGE, MOST_ADVANTAGE = 1.5, 7.5
OVERRULING_ADVANTAGE = 3.75  # With less, it is not worth trying against words that are sure.


def rescore_commands(utterance: Utterance, transcriber: Transcriber, hints: CommandHints) -> None:
    if utterance.is_rescored:
        return
    utterance.is_rescored = True
    words = utterance.words.open
    given = _closing_command(words, hints)
    for burst in utterance.last_bursts():
        if given and _commands(burst.words, hints) != (given,):
            continue
        times = burst.voiced[0].at, burst.voiced[-1].at
        if times in utterance.bursts_without_command or not _is_suspect(burst, given, hints):
            continue
        if command := _command_in(burst, given, transcriber, hints):
            burst = _with_stray_word(burst, command)
            if not hints.is_part_of_tale(text_of(burst.before), text_of(command)):
                utterance.rewrite(burst, command)
            return
        utterance.bursts_without_command.add(times)
    # It is narration, then, in which the prompt may have turned "and in" into "Ivan".
    copied = (w for w in words if len(w.text) >= COPIED_LETTERS and is_all_from(hints.prompt, [w]))
    if utterance.is_prompted and any(copied) and not hints.read(text_of(words)).commands:
        utterance.decode(transcriber, hints.lang, prompt="")
        utterance.spot_shouts()
        utterance.is_rescored = True


def _with_stray_word(burst: Burst, command: Sequence[Word]) -> Burst:
    """Word times are rough, so the command's first word may have been put before the gap."""
    if not (burst.words and burst.before and burst.before[-1].text.isalpha()):
        return burst
    wider = replace(burst, before=burst.before[:-1], words=[burst.before[-1], *burst.words])
    said = text_of(command)
    return max(burst, wider, key=lambda each: ratio(text_of(each.words), said, processor=str.lower))


def _closing_command(words: Sequence[Word], hints: CommandHints) -> Command | None:
    reading = hints.read(text_of(words))
    closes = reading.commands and not reading.narration.endswith(words[-1].text)
    return reading.commands[-1] if closes else None


def _is_suspect(burst: Burst, given: Command | None, hints: CommandHints) -> bool:
    if not burst.words:
        return bool(burst.before)  # Whisper often stops early, at a full stop.
    if not given and _breaks_in(burst) and mean_logprob(burst.before) < MUMBLED_LOGPROB:
        return False
    last = burst.before[-1] if burst.before else None
    logprob = mean_logprob(burst.words)
    advantages = _favoured([burst.words], given, hints).values()
    if logprob > SURE_LOGPROB:
        runs_on = last is not None and last.text[-1].isalnum()
        return not runs_on and max(advantages, default=0) >= OVERRULING_ADVANTAGE
    is_guess = last is not None and ends_sentence(last) and logprob < GUESSED_LOGPROB
    return bool(advantages) or (is_guess and not given)


def _breaks_in(burst: Burst) -> bool:
    return bool(burst.before) and not sounds_finished(burst.before)


def _command_in(
    burst: Burst, given: Command | None, transcriber: Transcriber, hints: CommandHints
) -> list[Word]:
    """Words for the burst that make a command, and a fuller one than any already `given`."""
    transcribe = functools.partial(transcriber.transcribe, burst.samples, hints.lang)
    readings: list[Sequence[Word]] = [burst.words]
    # The prompt mends most commands, but bends others toward its own.
    for prompt in (hints.prompt, ""):
        transcript = transcribe(prompt=prompt, draft=readings[-1])
        words = without_tags(transcript.words)
        if not words or is_invented(transcript, burst.voiced):
            return []
        # To break into a sentence, the prompt's own words must be beyond doubt.
        is_copied = is_all_from(prompt, words) and mean_logprob(words) < SURE_LOGPROB
        if (is_copied and _breaks_in(burst)) or may_be_echo(transcript, prompt):
            continue
        if _is_better(text_of(words), given, hints):
            return words
        readings.append(words)
    if not (favoured := _favoured(readings, given, hints)):
        return []
    words = without_tags(transcribe(draft=words, favoured=favoured).words)
    is_command = _is_better(text_of(words), given, hints)
    return words if is_command and mean_logprob(words) > UNFIT_LOGPROB else []


def _favoured(
    readings: Iterable[Sequence[Word]], given: Command | None, hints: CommandHints
) -> dict[str, float]:
    alike: dict[str, float] = {}
    for words in readings:
        for text, likeness in hints.commands_like(text_of(words)).items():
            if _is_better(text, given, hints):
                alike[text] = max(likeness, alike.get(text, 0))
    slope = (MOST_ADVANTAGE - LEAST_ADVANTAGE) / (1 - LEAST_LIKENESS)
    return {
        text: LEAST_ADVANTAGE + slope * (alike[text] - LEAST_LIKENESS)
        for text in sorted(alike, key=lambda text: -alike[text])[:MOST_OFFERED]
    }


def _is_better(text: str, given: Command | None, hints: CommandHints) -> bool:
    reading = hints.read(text)
    if reading.narration or not reading.commands:
        return False
    return given is None or spells_out(reading.commands[-1], given)


def _commands(words: Sequence[Word], hints: CommandHints) -> tuple[Command, ...]:
    return hints.read(text_of(words)).commands
