"""Measures how well the listener tells who speaks: `python -m scripts.eval.speakers [MEASURE...]`.

scenes    Simulated tables and AMI's meetings. The words come from Whisper's reading of each clean
          clip, or from AMI's transcribers, so that many scenes take little time.
troubles  The same English scenes with a stranger, swapped names, the wolf's voice and so on.
whisper   A few of the same scenes through the whole pipeline, with Whisper on the mixed sound.
cost      Processor time and memory that telling voices apart adds, with previews as in a game.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from scripts.eval.speakers import corpus, measures, whole_pipeline
from scripts.eval.speakers.scenes import Conditions, Scene, SceneBuilder, meetings
from scripts.eval.speech import DATA
from voice.pipeline import networks
from voice.speakers.tracker import SpeakerTracker

voice_encoder = cache(networks.load_voice_encoder)

CONDITIONS = {
    "every full stop written": Conditions(full_stops=1.0),
    "equal spectra": Conditions(same_spectrum=True),
    "no introductions": Conditions(introduced=0),
    "two late guests": Conditions(introduced=4),
    "two names swapped": Conditions(swapped=True),
    "a stranger": Conditions(stranger=True),
    "the wolf's voice": Conditions(wolf=True),
    "shouts over the tale": Conditions(over=True),
}


def scenes(data: Path, group: str, count: int) -> None:
    print(measures.HEADER)
    for who in (group, "russian") if group == "english" else (group,):
        _report(who, _built(corpus.people(data, who), Conditions(), count))
    _report("AMI", meetings(data))


def troubles(data: Path, group: str, count: int) -> None:
    print(measures.HEADER)
    for title, conditions in CONDITIONS.items():
        _report(title, _built(corpus.people(data, group), conditions, count))


def _built(people: corpus.People, conditions: Conditions, count: int) -> Iterator[Scene]:
    return (SceneBuilder(people, conditions, seed).build() for seed in range(count))


def _report(title: str, built: Iterable[Scene]) -> None:
    encode = voice_encoder()
    counts: Counter[str] = Counter()
    for scene in built:
        tracker = SpeakerTracker(encode, measures.introduced(scene, encode), scene.players)
        phrases = measures.play(scene, measures.frames_of(scene), tracker)
        counts += measures.counted(scene, list(phrases))
    print(measures.report(title, counts), flush=True)


def main() -> int:
    runs = {
        "scenes": scenes,
        "troubles": troubles,
        "whisper": whole_pipeline.accuracy,
        "cost": whole_pipeline.cost,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(runs)}; default: all")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--scenes", type=int, default=6, metavar="N", help="for each row")
    parser.add_argument("--tune", action="store_true", help="use the people kept for tuning")
    args = parser.parse_args()
    if unknown := set(args.measures) - set(runs):
        parser.error(f"there is no measure called {', '.join(sorted(unknown))}")
    if not (args.data / "voices" / "clips.tsv").is_file():
        parser.error(f"there is no voices/clips.tsv in {args.data}")
    for name in args.measures or runs:
        runs[name](args.data, "tune" if args.tune else "english", args.scenes)
    return 0


if __name__ == "__main__":
    sys.exit(main())
