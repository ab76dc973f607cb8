"""An hour of talk through one listener."""

import gc
import time
from itertools import pairwise
from statistics import median

import psutil

from models.whisper.transcript import SAMPLE_RATE
from scripts.eval.party.table import Options, listener, sentences, tale
from voice.events import Phrase
from voice.pipeline.recording import hear_recording

HOUR_SECONDS = 3600
ROUND_SENTENCES = 16
MOST_GROWTH = 1.1


def hour(options: Options) -> bool:
    """One tale is told over and over with no clear pause, so that its rounds can be compared."""
    samples, _ = tale(list(sentences(options.data, "en"))[:ROUND_SENTENCES], hesitant=False)
    length = len(samples) / SAMPLE_RATE
    rounds = max(4, round(HOUR_SECONDS / options.every / length))
    marks: list[tuple[float, float]] = []  # Processor seconds and megabytes after each round.
    lags: list[list[float]] = [[] for _ in range(rounds + 1)]
    blocks = (
        samples[start : start + SAMPLE_RATE]
        for _ in range(rounds)
        for start in range(0, len(samples), SAMPLE_RATE)
    )
    for at, event in hear_recording(blocks, listener("en", options)):
        if isinstance(event, Phrase):
            lags[int(at / length)].append(at - event.end)
        if at / length >= len(marks):
            gc.collect()
            marks.append((time.process_time(), psutil.Process().memory_info().rss / 1e6))
    costs = [(after[0] - before[0]) / length for before, after in pairwise(marks[:rounds])]
    third = max(1, len(costs) // 3)
    early, late = marks[1][1], marks[-1][1]
    print(
        f"{rounds * length / 60:.0f} minutes, early and late: "
        f"memory {early:.0f} and {late:.0f} MB, "
        f"{median(costs[:third]):.2f} and {median(costs[-third:]):.2f} processor seconds a second, "
        f"phrases final after {median(lags[1]):.1f} and {median(lags[rounds - 1]):.1f} s of sound"
    )
    return late <= MOST_GROWTH * early
