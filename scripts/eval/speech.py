"""Measures `igroskaz listen` on real voices: word errors, cards found, and noise taken for speech.

    python -m scripts.eval.speech [--realtime] [--every N] [--cued] [--only SOURCE] [DATA]

DATA holds speech/clips.tsv (file, lang, seconds, source, text), speech/cues.tsv (file, card,
word_end) and, optionally, noise/*.flac. The exit status is 1 if a target is missed.
"""

import argparse
import contextlib
import io
import json
import math
import re
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from igroskaz.cli.main import main as igroskaz
from scripts.eval.tsv import read_rows

Event = dict[str, Any]

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
# The decoder is prompted with names, as it is at a party.
PLAYERS = {"ru": "Лена,Петя,Данила,Иван", "en": "Lena,Peter,Daniel,Ivan"}
MOST_WORD_ERRORS = {"russian": 0.20, "librispeech": 0.12}
LEAST_CARDS_FOUND = 0.85


@dataclass
class Tally:
    """The results of one group of speakers."""

    clips: int = 0
    words: int = 0
    errors: int = 0
    cues: int = 0
    commands: int = 0  # All false: the clips hold narration only.
    delays: list[float] = field(default_factory=list)  # From each card word to its mention.
    lags: list[float] = field(default_factory=list)  # From the end of each clip to its last event.

    def add(self, clip: dict[str, str], cues: list[dict[str, str]], events: list[Event]) -> str:
        """Count a clip, and describe what was heard in it."""
        said = words_of(clip["text"])
        heard = " | ".join(event["text"] for event in events if event["type"] == "phrase")
        errors = Levenshtein.distance(said, words_of(heard))
        standing = mentions(events)
        self.clips += 1
        self.words += len(said)
        self.errors += errors
        self.cues += len(cues)
        self.commands += sum(event["type"] == "command" for event in events)
        self.lags += [event["at"] - float(clip["seconds"]) for event in events[-1:]]
        missed = [cue["card"] for cue in cues if not standing[cue["card"]]]
        self.delays += [
            standing[cue["card"]][0] - float(cue["word_end"])
            for cue in cues
            if standing[cue["card"]]
        ]
        return f"{clip['file']}: {errors}/{len(said)} wrong, missed {missed}: {heard}"

    def summary(self, realtime: bool) -> str:
        line = (
            f"{self.clips} clips, {self.errors / self.words:.1%} word errors, "
            f"{len(self.delays)} of {self.cues} cards, {self.commands} false commands"
        )
        if realtime and self.delays:
            line += (
                f"; word to mention: median {statistics.median(self.delays):.2f} s, 95% within "
                f"{sorted(self.delays)[math.ceil(0.95 * len(self.delays)) - 1]:.2f} s, worst "
                f"{max(self.delays):.2f} s; done at most {max(self.lags):.2f} s after a clip"
            )
        return line


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)?", text.lower().replace("ё", "е").replace("’", "'"))


def mentions(events: list[Event]) -> dict[str, list[float]]:
    """For each card, the times of its mentions that were not withdrawn."""
    standing: dict[str, list[float]] = defaultdict(list)
    for event in events:
        if event["type"] == "mention":
            standing[event["card"]].append(event["at"])
        elif event["type"] == "withdrawn":
            standing[event["card"]].pop()
    return standing


def listen(paths: list[Path], lang: str, *options: str) -> dict[Path, list[Event]]:
    """The events of each file, listening for the whole deck."""
    arguments = ["listen", "--json", "--lang", lang, "--players", PLAYERS[lang], *options]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        if paths and (status := igroskaz([*arguments, *map(str, paths)])):
            sys.exit(status)
    events: dict[Path, list[Event]] = {path: [] for path in paths}
    for event in map(json.loads, output.getvalue().splitlines()):
        events[Path(event["file"])].append(event)
    return events


def group_of(clip: dict[str, str]) -> str:
    return "russian" if clip["lang"] == "ru" else clip["source"]


def measure_speech(args: argparse.Namespace) -> bool:
    """Print a line for each group of speakers, and tell whether the targets are met."""
    folder = args.data / "speech"
    clips = [clip for clip in read_rows(folder / "clips.tsv") if args.only in group_of(clip)]
    cues = read_rows(folder / "cues.tsv")
    cued = {cue["file"] for cue in cues}
    clips = [clip for clip in clips if clip["file"] in cued or not args.cued][:: args.every]
    tallies: dict[str, Tally] = defaultdict(Tally)
    whole = Tally()
    for lang in PLAYERS:
        chosen = {folder / clip["file"]: clip for clip in clips if clip["lang"] == lang}
        for path, events in listen(list(chosen), lang, *["--realtime"] * args.realtime).items():
            clip = chosen[path]
            own = [cue for cue in cues if cue["file"] == clip["file"]]
            description = tallies[group_of(clip)].add(clip, own, events)
            whole.add(clip, own, events)
            if args.verbose:
                print(description, flush=True)
    if not tallies:
        return True
    for group, tally in tallies.items():
        print(f"{group}: {tally.summary(args.realtime)}")
    print(f"all: {whole.summary(args.realtime)}")
    return all(
        tally.errors <= MOST_WORD_ERRORS[group] * tally.words
        and len(tally.delays) >= LEAST_CARDS_FOUND * tally.cues
        for group, tally in tallies.items()
        if group in MOST_WORD_ERRORS
    )


def measure_noise(args: argparse.Namespace) -> None:
    paths = sorted((args.data / "noise").glob("*.flac"))[:: args.every]
    for lang in PLAYERS:
        events = [event for heard in listen(paths, lang).values() for event in heard]
        kinds = [event["type"] for event in events]
        counts = ", ".join(f"{kinds.count(k)} {k}s" for k in ("phrase", "mention", "command"))
        print(f"noise, {lang}: {len(paths)} clips, {counts}", *(events if args.verbose else ()))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("--realtime", action="store_true", help="also measure the delay")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth clip")
    parser.add_argument("--cued", action="store_true", help="only clips that hold a card word")
    parser.add_argument("--only", default="", help="russian, librispeech, speechocean or noise")
    parser.add_argument("--verbose", action="store_true", help="show every clip")
    args = parser.parse_args()
    if not (args.data / "speech" / "clips.tsv").is_file():
        parser.error(f"there is no speech/clips.tsv in {args.data}")
    met = measure_speech(args)
    if args.only in "noise" and not args.cued:
        measure_noise(args)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
