"""Noise on its own, and under speech."""

from collections import Counter, defaultdict

from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party import sound
from scripts.eval.party.table import Options, hear
from scripts.eval.speech import PLAYERS, rows
from voice.events import Commanded, Mention, Phrase, Withdrawn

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


def curve(options: Options) -> bool:
    """Each clip gets the next of the noises, the same one at every level."""
    cues = defaultdict(list)
    for cue in rows(options.data / "speech" / "cues.tsv"):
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
