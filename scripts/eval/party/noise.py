"""Noise on its own, and under speech."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party import sound
from scripts.eval.party.table import Options, hear
from scripts.eval.speech import PLAYERS
from scripts.eval.tsv import read_rows
from voice.events import Commanded, Mention, Phrase, Reaction, Withdrawn

LEVELS_DECIBELS = (20, 10, 5, 0)
AFTER_WORD_SECONDS = 1.5  # Of a clip, only this much is heard after its last card word.
LEAST_STILL_HEARD = 0.85


def alone(options: Options) -> bool:
    paths = sorted((options.data / "noise").glob("*.flac"))[:: options.every]
    met = True
    for lang in PLAYERS:
        kinds: Counter[type] = Counter()
        for path in paths:
            for _, event in hear(sound.read(path), lang, options):
                options.note(path.name, event)
                kinds[type(event)] += 1
        print(
            f"noise, {lang}: {len(paths)} clips, {kinds[Phrase]} phrases, "
            f"{kinds[Mention]} mentions, {kinds[Commanded]} commands"
        )
        met &= not kinds[Mention] and not kinds[Commanded] and kinds[Phrase] <= len(paths) / 20
    return met


def reactions(options: Options) -> bool:
    """Each noise begins in a quiet room."""
    meant = {"applause": "applause", "cheering": "applause", "laughter": "laughter"}
    right: Counter[bool] = Counter()
    clips = read_rows(options.data / "noise" / "noise.tsv")[:: options.every]
    for clip in clips:
        samples = np.concatenate([sound.hush(1), sound.read(options.data / "noise" / clip["file"])])
        events = hear(samples, "en", replace(options, previews=True))
        kinds = {event.kind for _, event in events if isinstance(event, Reaction)}
        options.note(clip["file"], *kinds)
        kind = meant.get(clip["kind"])
        right[kind is not None] += kinds == ({kind} if kind else set())
    count = sum(clip["kind"] in meant for clip in clips)
    print(
        f"reactions: {right[True]} of {count} named; "
        f"{len(clips) - count - right[False]} of {len(clips) - count} other noises taken for one"
    )
    return right[True] == count


def curve(options: Options) -> bool:
    """Each clip gets the next of the noises, the same one at every level."""
    cues = defaultdict(list)
    for cue in read_rows(options.data / "speech" / "cues.tsv"):
        cues[cue["file"]].append(cue)
    noises = [sound.read(path) for path in sorted((options.data / "noise").glob("*.flac"))]
    still: Counter[str] = Counter()
    in_quiet = 0
    for number, (name, own) in enumerate(list(cues.items())[:: options.every]):
        end = max(float(cue["word_end"]) for cue in own) + AFTER_WORD_SECONDS
        speech = sound.read(options.data / "speech" / name)[: round(end * SAMPLE_RATE)]
        lang = own[0]["lang"]
        cards = _cards(speech, lang, options) & {cue["card"] for cue in own}
        in_quiet += len(cards)
        noise = noises[number % len(noises)]
        rooms = {f"{level} dB": sound.mixed(speech, noise, level) for level in LEVELS_DECIBELS}
        rooms["echo"] = sound.echoed(speech)
        rooms["echo and 10 dB"] = sound.mixed(rooms["echo"], noise, 10)
        for room, samples in rooms.items() if cards else ():
            heard = cards & _cards(samples, lang, options)
            still[room] += len(heard)
            if heard != cards:
                options.note(name, room, "lost", cards - heard)
    for room, count in still.items():
        print(f"{room}: {count} of the {in_quiet} cards heard in quiet ({count / in_quiet:.0%})")
    return min(still["10 dB"], still["echo"]) >= LEAST_STILL_HEARD * in_quiet


def _cards(samples: Samples, lang: str, options: Options) -> set[str]:
    events = [event for _, event in hear(samples, lang, options)]
    given = Counter(event.match.card for event in events if isinstance(event, Mention))
    return set(given - Counter(event.card for event in events if isinstance(event, Withdrawn)))
