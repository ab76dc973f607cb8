"""Races Igroskaz's decoding against openai-whisper and faster-whisper, and times a whole host.

    python -m scripts.bench.speech [--every N] [--updates N] [--model SIZE] [--data DATA] [PART...]

The parts are `updates`, `stream`, `commands` and `host`. It needs the `bench` extra and a quiet
machine, and `commands` needs Festival. DATA is laid out as for scripts.eval.speech.
"""

import argparse
import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, median
from typing import Any, TypeVar

import numpy as np
import psutil

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.hub import DEFAULT_WHISPER, WHISPER_SIZES
from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.bench import engines, host
from scripts.eval.party import sound, table
from scripts.eval.speech import DATA, PLAYERS, Event, Tally, listen
from scripts.eval.tsv import read_rows
from voice.commands.reader import examples
from voice.matching.thresholds import NORMAL

Result = TypeVar("Result")

STEP_SECONDS = 0.3  # By which an utterance grows, about as it does in a game.
FIRST_SECONDS = 0.9
LONGEST_SECONDS = 8.7  # Then our window would slide.
OURS, OURS_FINAL = "igroskaz", "igroskaz, every update as if final"


def clips_of(args: argparse.Namespace) -> list[dict[str, str]]:
    """Every Nth of the clips that hold a card word."""
    cued = {cue["file"] for cue in read_rows(args.data / "speech" / "cues.tsv")}
    clips = read_rows(args.data / "speech" / "clips.tsv")
    return [clip for clip in clips if clip["file"] in cued][:: args.every]


def time_updates(engine: str, args: argparse.Namespace) -> tuple[list[float], float]:
    """The seconds that evenly chosen updates take, and the peak memory in megabytes."""
    utterances: list[tuple[Samples, str, bool, bool]] = []
    for clip in clips_of(args):
        samples = sound.read(args.data / "speech" / clip["file"])
        length = min(len(samples) / SAMPLE_RATE, LONGEST_SECONDS)
        ends = [*np.arange(FIRST_SECONDS, length, STEP_SECONDS), length]
        utterances += [
            (samples[: round(end * SAMPLE_RATE)], clip["lang"], end == ends[0], end == ends[-1])
            for end in ends
        ]
    chosen = set(np.linspace(0, len(utterances) - 1, args.updates).round().astype(int))
    seconds = []
    if engine in engines.RIVALS:
        decode = engines.RIVALS[engine](args.model, args.threads)
        decode(*utterances[0][:2])
        for index in chosen:
            began = time.perf_counter()
            decode(*utterances[index][:2])
            seconds.append(time.perf_counter() - began)
        return seconds, _peak_megabytes()
    ours = engines.Ours(args.model)
    for index, (samples, lang, first, last) in enumerate(utterances):
        rough = engine == OURS and not last
        if engine == OURS or {index, index + 1} & chosen:
            began = time.perf_counter()
            ours.update(samples, lang, first=first, rough=rough)
            seconds += [time.perf_counter() - began] * (index in chosen)
    return seconds, _peak_megabytes()


def updates(args: argparse.Namespace) -> None:
    names = (OURS, OURS_FINAL, *engines.RIVALS)
    results = {name: _apart(time_updates, name, args) for name in names}
    ours = results[OURS][0]
    for name, (seconds, megabytes) in results.items():
        print(
            f"{name}: {len(seconds)} updates, median {median(seconds):.2f} s "
            f"({median(seconds) / median(ours):.1f}x ours), mean {fmean(seconds):.2f} s "
            f"({fmean(seconds) / fmean(ours):.1f}x); peak memory {megabytes:.0f} MB"
        )


def stream_clips(engine: str, args: argparse.Namespace) -> Tally:
    folder, tally = args.data / "speech", Tally()
    cues = read_rows(folder / "cues.tsv")
    decode = engines.RIVALS[engine](args.model, args.threads) if engine != OURS else None
    for lang in PLAYERS:
        clips = {folder / clip["file"]: clip for clip in clips_of(args) if clip["lang"] == lang}
        if decode:
            heard = {path: _again_and_again(decode, sound.read(path), lang) for path in clips}
        else:
            heard = listen(list(clips), lang, "--realtime", "--model", args.model)
        for path, clip in clips.items():
            tally.add(clip, [cue for cue in cues if cue["file"] == clip["file"]], heard[path])
    return tally


def stream(args: argparse.Namespace) -> None:
    for name in (OURS, *engines.RIVALS):
        print(f"{name}: {_apart(stream_clips, name, args).summary(realtime=True)}")


def commands(args: argparse.Namespace) -> None:
    delays, total = [], 0
    for lang, voices in sound.VOICES.items():
        parts, ends = [sound.hush(1)], []
        for ways in examples(PLUGIN.commands(lang)).values():
            parts.append(sound.said(ways[0], voices[0]))
            ends.append(sum(map(len, parts)) / SAMPLE_RATE)
            parts.append(sound.hush(1.5))
        with tempfile.TemporaryDirectory() as folder:
            path = sound.write(Path(folder) / "commands.wav", np.concatenate(parts))
            events = _apart(listen, [path], lang, "--realtime", "--model", args.model)[path]
        for name, end in zip(examples(PLUGIN.commands(lang)), ends, strict=True):
            delays += [e["at"] - end for e in events if e.get("command") == name][:1]
        total += len(ends)
    print(
        f"end of a command to its event: median {median(delays):.2f} s, "
        f"worst {max(delays):.2f} s; {len(delays)} of {total} understood"
    )


def whole_host(args: argparse.Namespace) -> None:
    clips = [clip for clip in clips_of(args) if clip["lang"] == "ru"][:2]
    speech = [sound.read(args.data / "speech" / clip["file"]) for clip in clips]
    print(host.measure(np.concatenate(speech), "ru"))


def _again_and_again(decode: engines.Decode, samples: Samples, lang: str) -> list[Event]:
    """Decode all that has been said, whenever the last decoding ends. The clock is simulated."""
    match = table.understanding(lang).match
    events: list[Event] = []
    standing: set[str] = set()
    now, heard, text = FIRST_SECONDS, 0, ""
    while heard < len(samples):
        heard, began = round(now * SAMPLE_RATE), time.perf_counter()
        text = decode(samples[:heard], lang)
        cards = {found.card for found in match(text) if found.score >= NORMAL}
        now += max(time.perf_counter() - began, STEP_SECONDS)
        events += [{"type": "mention", "card": card, "at": now} for card in cards - standing]
        events += [{"type": "withdrawn", "card": card, "at": now} for card in standing - cards]
        standing = cards
    return [*events, {"type": "phrase", "text": text, "at": now}]


def _apart(job: Callable[..., Result], *arguments: Any) -> Result:
    """Run in a new process, so that no contestant inherits another's memory or threads."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return float(psutil.Process().memory_info().peak_wset / 1e6)
    import resource

    unit_bytes = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit_bytes / 1e6


PARTS = {"host": whole_host, "commands": commands, "updates": updates, "stream": stream}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--every", type=int, default=5, metavar="N", help="take every Nth clip")
    parser.add_argument("--updates", type=int, default=16, metavar="N", help="how many to time")
    parser.add_argument("--model", choices=WHISPER_SIZES, default=DEFAULT_WHISPER)
    parser.add_argument("--threads", type=int, default=psutil.cpu_count(logical=False))
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    if not (args.data / "speech" / "clips.tsv").is_file():
        parser.error(f"there is no speech/clips.tsv in {args.data}")
    os.environ["OMP_NUM_THREADS"] = str(args.threads)
    for name in args.parts or PARTS:
        PARTS[name](args)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
