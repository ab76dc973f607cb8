"""python -m scripts.eval.evenings [EVENING ...]

Every voice is synthetic: Festival's and Piper's in English, and in Russian one Festival voice at
four pitches. It needs the `bench` extra and the Festival packages that the tests use.
"""

import argparse
from collections import Counter
from collections.abc import Sequence

from scripts.eval.evenings import script
from scripts.eval.evenings.grading import GRADES, Result, play
from scripts.eval.evenings.host import SpokenParty, serving


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("evenings", nargs="*", help=f"of {', '.join(script.names())}")
    names = parser.parse_args().evenings or script.names()
    if unknown := set(names) - set(script.names()):
        parser.error(f"there is no evening {', '.join(sorted(unknown))}")
    results: dict[str, list[Result]] = {}
    with serving() as server:
        for evening in map(script.load, names):
            party = SpokenParty(server, evening)
            with party.begun():
                known = len(party.view(None)["live"]["voices"]["known"])
                print(f"{evening.name}: {known} of {len(evening.hands)} voices are known")
                for result in play(evening, party):
                    results.setdefault(evening.name, []).append(result)
                    heard = " ".join(f"[{p.speaker or '?'}] {p.text}" for p in party.heard)
                    line = result.line
                    print(f"{result.grade:5} {line.who}: {line.says}\n      {heard}", flush=True)
    results["all"] = [result for each in results.values() for result in each]
    for name, graded in results.items():
        print(summary(name, graded))


def summary(name: str, results: Sequence[Result]) -> str:
    counts = Counter(result.grade for result in results)
    grades = (f"{counts[grade]} {grade} ({counts[grade] / len(results):.0%})" for grade in GRADES)
    secrets = sum(len(result.secrets) for result in results)
    return f"{name}: {len(results)} lines, {', '.join(grades)}, {secrets} secrets turned over"


if __name__ == "__main__":
    main()
