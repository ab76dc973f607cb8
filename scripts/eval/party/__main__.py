"""Measures hearing at a party that is made from recordings: noise, echo, chatter and commands.

    python -m scripts.eval.party [--every N] [--previews] [--verbose] [--data DATA] [MEASURE...]

DATA is laid out as for scripts.eval.speech. It needs the `bench` extra, and the synthetic voices
need Festival with festvox-ru, festvox-us-slt-hts and festvox-kallpc16k.
It exits with 1 if a target is missed.
"""

import argparse
import sys
from pathlib import Path

from models.hub import DEFAULT_WHISPER
from scripts.eval.party import commands, hour, noise, pace, shouts, words
from scripts.eval.party.table import Options
from scripts.eval.speech import DATA

MEASURES = {
    "noise": noise.alone,
    "curve": noise.curve,
    "commands": commands.commands,
    "lookalikes": commands.lookalikes,
    "boundaries": pace.boundaries,
    "background": pace.background,
    "requests": words.requests,
    "far": words.far,
    "meetings": words.meetings,
    "shouts": shouts.over,
    "together": shouts.together,
    "talk": shouts.none,
    "reactions": noise.reactions,
    "hour": hour.hour,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)}; default: all")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")
    parser.add_argument("--previews", action="store_true", help="as in a game: four times slower")
    parser.add_argument("--verbose", action="store_true", help="show what was heard")
    parser.add_argument("--model", default=DEFAULT_WHISPER)
    args = parser.parse_args()
    if unknown := set(args.measures) - set(MEASURES):
        parser.error(f"there is no measure called {', '.join(sorted(unknown))}")
    if not (args.data / "speech" / "clips.tsv").is_file():
        parser.error(f"there is no speech/clips.tsv in {args.data}")
    options = Options(args.data, args.every, args.previews, args.verbose, args.model)
    results = [MEASURES[name](options) for name in args.measures or MEASURES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
