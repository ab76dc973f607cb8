"""Fits the voice encoder's projection, `models/speakers/projection.npz`.

Each person is heard in several simulated rooms. The projection whitens the variation within one
person, so that what is left of a vector is mostly who is speaking. It needs the recordings that
`scripts.eval.speakers` reads, and uses none of the people on whom figures are reported.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.speakers.encoder import NETWORK_WIDTH, PROJECTION, VoiceFeatures
from models.whisper.transcript import SAMPLE_RATE
from scripts.eval.speakers import corpus, room
from scripts.eval.speech import DATA
from voice.sound.frames import Framer
from voice.speakers.segments import samples_of

Rows = NDArray[np.float32]

HEARINGS = 5  # Of each person, and twice as many of one who has more than a few clips.
FEW_CLIPS = 3
SHRINKAGE = 0.5  # Added to each variance, as a share of the mean one.
SPECTRUM_WEIGHT = 1.0  # The spread of the spectrum's features, against that of the network's.
# A direction in which people differ much, such as men from women, would drown the rest. So it is
# divided by its variance to this power.
FLATTENING = 0.2


def rows_of(clips: Sequence[corpus.Clip], features: VoiceFeatures, dice: Generator) -> Rows:
    """The features of one person's segments."""
    rows = []
    for hearing in range(HEARINGS * (2 if len(clips) > FEW_CLIPS else 1)):
        speech = corpus.samples(clips[hearing % len(clips)])
        chair = room.Chair.anywhere(dice.uniform(0.25, 0.6), dice)
        heard = chair.hear(room.at_speed(speech, dice.uniform(0.97, 1.03)), dice)
        heard += room.noise(len(heard), dice.uniform(12, 35), dice)
        frames = Framer()(heard, len(heard) / SAMPLE_RATE)
        rows += [sample.vector for sample in samples_of(frames, features)]
    return np.array(rows)


def fit(people: Sequence[Rows]) -> dict[str, NDArray[np.floating]]:
    means = np.array([rows.mean(axis=0) for rows in people])
    within = np.concatenate([rows - rows.mean(axis=0) for rows in people])
    scale = np.full(within.shape[1], 1 / within[:, :NETWORK_WIDTH].std())
    scale[NETWORK_WIDTH:] = SPECTRUM_WEIGHT / within[:, NETWORK_WIDTH:].std()
    variances, axes = np.linalg.eigh(np.cov(within * scale, rowvar=False))
    whiten = scale[:, None] * axes / np.sqrt(variances + SHRINKAGE * variances.mean())
    variances, axes = np.linalg.eigh(np.cov(means @ whiten, rowvar=False))
    matrix = whiten @ (axes / (1 + variances.clip(0)) ** FLATTENING)
    return {"mean": means.mean(axis=0), "matrix": matrix.astype(np.float16)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    data = parser.parse_args().data
    if not (data / "voices" / "clips.tsv").is_file():
        parser.error(f"there is no voices/clips.tsv in {data}")
    features, dice = VoiceFeatures(), np.random.default_rng(0)
    people = corpus.people(data, "fit") | corpus.people(data, "tune")
    fitted = fit([rows_of(clips, features, dice) for clips in people.values()])
    np.savez_compressed(PROJECTION, mean=fitted["mean"], matrix=fitted["matrix"])
    print(f"Fitted on {len(people)} people, and wrote {PROJECTION}")


if __name__ == "__main__":
    main()
