"""Commands by synthetic voices, alone and right after narration, and what only sounds like one."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party import sound
from scripts.eval.party.table import Options, hear, sentences, understanding
from voice.commands.reader import examples
from voice.events import Commanded, Phrase
from voice.reading import Command

LEAST_UNDERSTOOD = 0.95
MOST_TAKEN = 0.02
GAP_SECONDS = 0.3  # No more than a breath.
SCRAP_SECONDS = 1.5
SAID = tomllib.loads(Path(__file__).with_name("said.toml").read_text(encoding="utf-8"))


def commands(options: Options) -> bool:
    met = True
    for lang, voices in sound.VOICES.items():
        listed = (text for ways in examples(PLUGIN.commands(lang)).values() for text in ways[:2])
        cases = list(product([*listed, *SAID[lang]["commands"]], voices))[:: options.every]
        understood: Counter[str] = Counter()
        for text, voice in cases:
            meant = understanding(lang).read(text).commands
            if not meant:
                raise ValueError(f"{text!r} is no command at this table")
            for way, samples in _ways(text, voice, lang):
                got, heard = _commands_in(samples, lang, options)
                understood[way] += got == meant
                if got != meant:
                    options.note(voice[1][-20:], voice[2], way, text, heard)
        for way, count in understood.items():
            print(f"commands {way}, {lang}: {count} of {len(cases)} ({count / len(cases):.0%})")
            met &= count >= LEAST_UNDERSTOOD * len(cases)
    return met


def lookalikes(options: Options) -> bool:
    """Brief narration is the hardest: it is decoded with the commands as a prompt."""
    met = True
    for lang, voices in sound.VOICES.items():
        cases = list(product(SAID[lang]["lookalikes"], voices))[:: options.every]
        kinds = {
            "lookalikes": [each for text, voice in cases for _, each in _ways(text, voice, lang)],
            "scraps of real sentences": list(_scraps(lang, options))[:: options.every],
        }
        for kind, sounds in kinds.items():
            results = (_commands_in(samples, lang, options) for samples in sounds)
            taken = [heard for got, heard in results if got]
            options.note(*taken)
            print(f"{kind}, {lang}: {len(taken)} of {len(sounds)} taken for commands")
            met &= len(taken) <= MOST_TAKEN * len(sounds)
    return met


def _ways(text: str, voice: sound.Voice, lang: str) -> Iterator[tuple[str, Samples]]:
    said = sound.said(text, voice)
    yield "alone", said
    narration = sound.said(SAID[lang]["narration"], voice)
    yield "after narration", np.concatenate([narration, sound.hush(GAP_SECONDS), said])


def _scraps(lang: str, options: Options) -> Iterator[Samples]:
    length = round(SCRAP_SECONDS * SAMPLE_RATE)
    for sentence in sentences(options.data, lang):
        yield from (sentence[:length], sentence[-length:])


def _commands_in(
    speech: Samples, lang: str, options: Options
) -> tuple[tuple[Command, ...], list[str]]:
    """The commands, and the phrases that were heard."""
    samples = np.concatenate([sound.hush(0.6), speech, sound.hush(1.5)])
    events = [event for _, event in hear(samples, lang, options)]
    commands = tuple(event.command for event in events if isinstance(event, Commanded))
    return commands, [event.text for event in events if isinstance(event, Phrase)]
