"""The recorded people, split into those who fit the model, tune it and measure it."""

import hashlib
import json
from collections import defaultdict
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

from models.hub import cache_dir
from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.party import sound
from scripts.eval.tsv import read_rows
from voice.pipeline import networks
from voice.timed_words import TimedWord

CLIP_SECONDS = 9  # The start of each recording, which fits one window of Whisper.
# Three women and three men. Nothing was fitted or tuned on them.
REPORTED_READERS = ("ls-1688", "ls-1998", "ls-2033", "ls-2609", "ls-3331", "ls-533")

transcriber = cache(networks.load_recogniser)


@dataclass(frozen=True)
class Clip:
    path: Path
    lang: str


People = dict[str, list[Clip]]


def people(data: Path, group: str) -> People:
    """One of four groups, which share nobody: "fit", "tune", "english" or "russian"."""
    everyone: People = defaultdict(list)
    for row in read_rows(data / "voices" / "clips.tsv"):
        if row["set"] in ("commonvoice-ru", "librispeech-speakers"):
            everyone[row["speaker"]].append(Clip(data / "voices" / row["file"], row["lang"]))
    for row in read_rows(data / "speech" / "clips.tsv"):
        clip = Clip(data / "speech" / row["file"], row["lang"])
        source, _, number = clip.path.stem.partition("_")
        if source == "speechocean":
            everyone[f"speechocean-{number[:5]}"].append(clip)
        elif source in ("festvox", "asterisk") and len(everyone[source]) < 6:
            everyone[source].append(clip)
    return {name: clips for name, clips in everyone.items() if _group(name, clips) == group}


@cache
def samples(clip: Clip) -> Samples:
    return sound.trimmed(sound.read(clip.path))[: CLIP_SECONDS * SAMPLE_RATE]


@cache
def words(clip: Clip) -> list[TimedWord]:
    """What Whisper makes of the clean clip. It is decoded once, and kept in the cache folder."""
    digest = hashlib.sha256(samples(clip).tobytes()).hexdigest()
    path = cache_dir() / "clip-words" / f"{digest}.json"
    if not path.exists():
        heard = transcriber().transcribe(samples(clip), clip.lang).words
        timed = [TimedWord(w.text, w.start, w.end, w.logprob, len(w.tokens), 0) for w in heard]
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(list(map(astuple, timed))))
    return [TimedWord(*fields) for fields in json.loads(path.read_text())]


def _group(name: str, clips: list[Clip]) -> str:
    if name.startswith("cv-"):
        return "russian" if len(clips) > 1 else "fit"
    if name.startswith("speechocean"):
        return "fit"
    return "english" if name in REPORTED_READERS else "tune"
