"""A synthetic shout over a real storyteller, two shouts at once, and talk with no shout.

The thresholds were set on other recordings of storytellers, but on these same shouting voices.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party import sound
from scripts.eval.party.table import Options, hear, tale, understanding
from scripts.eval.tsv import read_rows
from voice.events import Commanded, Phrase
from voice.reading import Command

LEAST_HEARD = 0.8
TRIALS = 40
TOLD_SECONDS = 3.5
TALK_SECONDS = 300  # In each language.
MOST_APART_SECONDS = 0.25  # Of two who shout at once.


def over(options: Options) -> bool:
    """Every other shout falls on the last second of the talk, and the rest in its middle."""
    met = True
    for lang, voices in sound.VOICES.items():
        dice, text = Random(1), understanding(lang).shouts[0]
        length = round(TOLD_SECONDS * SAMPLE_RATE)
        tellers = [told[:length] for told in _storytellers(lang, options) if len(told) > length]
        results = []
        for trial in range(TRIALS // options.every):
            told, voice = tellers[-1 - trial % len(tellers)], voices[trial // 2 % len(voices)]
            shout = sound.said(text, voice)
            before_end = dice.uniform(0, 0.3) if trial % 2 else dice.uniform(1, 1.8)
            end = length - round(before_end * SAMPLE_RATE)
            # Both have one mean loudness, and the storyteller's has no long pause in it.
            mixed = told * np.float32(sound.loudness(shout) / sound.loudness(told))
            mixed[end - len(shout) : end] += shout
            commands, phrases = _heard(mixed, lang, options)
            results.append(commands == list(understanding(lang).read(text).commands))
            options.note(results[-1], voice[1][-20:], f"{before_end:.1f}", phrases)
        print(f"{text} over a storyteller: {sum(results)} of {len(results)}", flush=True)
        met &= sum(results) >= LEAST_HEARD * len(results)
    return met


def together(options: Options) -> bool:
    met = True
    for lang, voices in sound.VOICES.items():
        dice, text = Random(0), understanding(lang).shouts[1]
        results = []
        for _ in range(TRIALS // 4 // options.every):
            mixed = sound.hush(1)
            for voice in dice.sample(voices, 2):
                at, shout = (
                    round(dice.uniform(0, MOST_APART_SECONDS) * SAMPLE_RATE),
                    sound.said(text, voice),
                )
                mixed[at : at + len(shout)] += shout
            commands, phrases = _heard(mixed, lang, options)
            results.append(commands == list(understanding(lang).read(text).commands))
            options.note(results[-1], phrases)
        print(f"two {text} at once: {sum(results)} of {len(results)}", flush=True)
        met &= sum(results) >= LEAST_HEARD * len(results)
    return met


def none(options: Options) -> bool:
    false = 0
    for lang in sound.VOICES:
        told, _ = tale(list(_storytellers(lang, options)), hesitant=False)
        told = told[: TALK_SECONDS // options.every * SAMPLE_RATE]
        commands, phrases = _heard(told, lang, options)
        options.note(*phrases)
        print(
            f"talk, {lang}: {len(commands)} commands in {len(told) / SAMPLE_RATE:.0f} s", flush=True
        )
        false += len(commands)
    return not false


def _storytellers(lang: str, options: Options) -> Iterator[Samples]:
    """Recordings that the thresholds were not set on."""
    tuned = {
        clip["file"].rpartition("_")[2] for clip in read_rows(options.data / "speech/clips.tsv")
    }
    if lang == "en":
        paths = sorted(options.data.glob("voices/librispeech-speakers/**/*.flac"))
        paths = [path for path in paths if path.name.rpartition("_")[2] not in tuned]
    else:
        paths = sorted(options.data.glob("voices/commonvoice-ru/*.flac"))[1::2]
        paths += sorted(options.data.glob("speech/ru/*.flac"))
    Random(0).shuffle(paths)
    return (sound.trimmed(sound.read(path)) for path in islice(paths, 60))


def _heard(speech: Samples, lang: str, options: Options) -> tuple[list[Command], list[str]]:
    samples = np.concatenate([sound.hush(0.6), speech, sound.hush(2)])
    events = [event for _, event in hear(samples, lang, options)]
    commands = [e.command for e in events if isinstance(e, Commanded) and not e.command.doubtful]
    return commands, [event.text for event in events if isinstance(event, Phrase)]
