"""A table of four that hears recordings, by the same path as a game."""

import functools
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party import sound
from scripts.eval.speech import PLAYERS
from scripts.eval.tsv import read_rows
from voice.matching.deck_matchers import DeckMatcher
from voice.matching.thresholds import NORMAL
from voice.pipeline import networks
from voice.pipeline.listener import Listener, Spoken
from voice.pipeline.recording import hear_recording
from voice.pipeline.understanding import Understanding
from voice.recognition.whisper_recogniser import WhisperRecogniser
from voice.table import CardText, Table

SHORTEST_GAP_SECONDS = 0.4  # Between sentences.
HESITATION_SECONDS = (0.5, 1.2)
# LibriSpeech's texts have no marks. These read as several sentences; the choice is model-labelled.
SEVERAL_SENTENCES = re.compile(
    "2033-164914-0003|2414-128291-0004|2609-156975-0001|3005-163389-000[19]|3331-159605-0005"
)

recogniser = functools.cache(networks.load_recogniser)
embedder = functools.cache(networks.load_embedder)


@dataclass(frozen=True)
class Options:
    data: Path
    every: int
    previews: bool
    verbose: bool
    model: str

    def note(self, *details: object) -> None:
        if self.verbose:
            print("   ", *details, flush=True)


@functools.cache
def understanding(lang: str) -> Understanding:
    cards = tuple(CardText(card.title, card.words) for card in builtin(lang).cards)
    matcher = DeckMatcher(lang, cards)
    matcher.learn(embedder())
    table = Table(lang, tuple(PLAYERS[lang].split(",")), cards, commands=PLUGIN.commands(lang))
    return networks.understand(table, matcher.match)


def listener(lang: str, options: Options) -> Listener:
    whisper = WhisperRecogniser(
        recogniser(options.model), understanding(lang), previews=options.previews
    )
    return Listener(whisper, understanding(lang), threshold=NORMAL)


def hear(samples: Samples, lang: str, options: Options) -> list[tuple[float, Spoken]]:
    return list(hear_recording([samples], listener(lang, options)))


def sentences(data: Path, lang: str) -> Iterator[Samples]:
    """The recordings of adults that hold one sentence each."""
    for clip in read_rows(data / "speech" / "clips.tsv"):
        if clip["lang"] != lang or clip["source"].startswith("speechocean"):
            continue
        if clip["source"] == "librispeech":
            is_one = not SEVERAL_SENTENCES.search(clip["file"])
        else:
            is_one = not re.search(r"[.!?:;].*\w", clip["text"])
        if is_one:
            yield sound.trimmed(sound.read(data / "speech" / clip["file"]))


def tale(
    parts: list[Samples], *, hesitant: bool, longest_gap: float = 1.2, seed: int = 0
) -> tuple[Samples, list[tuple[float, float]]]:
    """Sentences joined with natural gaps, and when each starts and ends."""
    dice = random.Random(seed)
    pieces, spans, at = [sound.hush(1)], [], 1.0
    for number, part in enumerate(parts):
        if hesitant and (number + seed) % 2:
            part = sound.hesitating(part, dice.uniform(*HESITATION_SECONDS))
        gap = sound.hush(dice.uniform(SHORTEST_GAP_SECONDS, longest_gap))
        pieces += [part, gap]
        spans.append((at, at + len(part) / SAMPLE_RATE))
        at += (len(part) + len(gap)) / SAMPLE_RATE
    return np.concatenate(pieces), spans
