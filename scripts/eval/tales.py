"""Print tales that Igroskaz's bots tell, for reading.

    python -m scripts.eval.tales [--lang en] [--tales 20] [--seed S]

Each is a whole game in a real room. Every third has a person, whose lines are in `tales.toml` and
are marked with ">". The last four use the detective and the science-fiction deck.
"""

import argparse
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from games.igroskaz.decks.builtin_decks import NAMES
from igroskaz.rooms.lobby import decks
from igroskaz.words import LANGUAGES
from tests.igroskaz.evening import Evening

PEOPLES_TURNS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PERSON_EVERY = 3
LONGEST_SECONDS = 3600


def tale(path: Path, lang: str, deck: str, turns: Sequence[Sequence[str]]) -> Iterator[str]:
    scene = cast(Any, Evening)(path, lang=lang)  # The tests' room has no annotations.
    person = scene.join("Lena") if turns else None
    scene.add_bots(2)
    with scene.room.event() as transaction:
        decks.choose(transaction, deck, None)
    scene.table.do("start", {"first": 0})
    waiting = list(turns)

    def over() -> bool:
        if person and person.can("pass"):
            for line in waiting.pop(0) if waiting else ():
                person.types(line)
            person.do("pass")
        return bool(scene.room.record.phase == "finished")

    scene.run(LONGEST_SECONDS, over)
    for entry in scene.room.chronicle.entries():
        if entry["type"] == "phrase" and not entry["rejected"]:
            yield f"> {entry['text']}" if person and entry["seat"] == 0 else entry["text"]
        elif entry["type"] == "ending":
            yield f"= {entry['text']}"
    scene.room.log.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("--tales", type=int, default=20)
    parser.add_argument("--seed", default="0", help="of the bots' choices; the deal is random")
    args = parser.parse_args()
    people = PEOPLES_TURNS[args.lang]
    with TemporaryDirectory() as folder:
        for number in range(args.tales):
            Evening.seed = f"{args.seed} {number}"
            deck = NAMES[1 + number % 2] if number >= args.tales - 4 else NAMES[0]
            turns = () if number % PERSON_EVERY else people[number // PERSON_EVERY % len(people)]
            lines = tale(Path(folder) / f"{number}.sqlite", args.lang, deck, turns)
            print(f"{number + 1}.", *lines, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
