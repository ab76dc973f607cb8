"""Words that are lost: short requests, far and quiet speech, and meetings."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np
from rapidfuzz.distance import Levenshtein

from models.whisper.transcript import Samples
from scripts.eval.party import sound
from scripts.eval.party.table import Options, hear
from scripts.eval.tsv import read_rows
from voice.events import Phrase
from voice.text.words import folded_words

FAR_PEAK = 0.005  # As in the quietest of the real recordings.
LONG_WORD_LETTERS = 4
LEAST_WRITTEN = 0.85
TUNED_MEETINGS = re.compile("EN2001a|EN2002a|EN2002b|EN2004a")


def requests(options: Options) -> bool:
    sets = ("golos-farfield", "golos-crowd", "commonvoice-ru")
    return all([_errors(name, _clips(name, options), options) for name in sets])  # noqa: C419


def far(options: Options) -> bool:
    """Read speech, with an echo as loud as itself, and very quiet."""

    def from_afar(speech: Samples) -> Samples:
        echoed = sound.echoed(speech)
        return echoed * np.float32(FAR_PEAK / np.abs(echoed).max())

    return _errors("far and quiet", _clips("commonvoice-ru", options)[1::3], options, from_afar)


def meetings(options: Options) -> bool:
    """A word counts as written as many times as it is in both the transcript and the truth."""
    written, said = Counter[str](), Counter[str]()
    for clip in _clips("ami", options):
        long = Counter(
            word for word in folded_words(clip["text"]) if len(word) >= LONG_WORD_LETTERS
        )
        heard = Counter(folded_words(" ".join(_phrases(clip, options))))
        options.note("lost:", *(long - heard).elements())
        for part in ("all", "tuned on" if TUNED_MEETINGS.search(clip["file"]) else "not tuned on"):
            written[part] += (long & heard).total()
            said[part] += long.total()
    for part, count in said.items():
        print(
            f"meetings, {part}: {written[part]} of {count} long words ({written[part] / count:.0%})"
        )
    return written["all"] >= LEAST_WRITTEN * said["all"]


def _errors(
    name: str,
    clips: list[dict[str, str]],
    options: Options,
    room: Callable[[Samples], Samples] = np.asarray,
) -> bool:
    errors = words = empty = raw = 0
    for clip in clips:
        said, heard = folded_words(clip["text"]), " ".join(_phrases(clip, options, room))
        errors += Levenshtein.distance(said, folded_words(heard))
        words += len(said)
        empty += not heard
        raw += heard[:1].islower()
    print(
        f"{name}: {len(clips)} clips, {errors / words:.1%} word errors of {words}, "
        f"{empty} gave nothing, {raw} began with no capital",
        flush=True,
    )
    return not empty


def _clips(name: str, options: Options) -> list[dict[str, str]]:
    clips = read_rows(options.data / "voices" / "clips.tsv")
    return [clip for clip in clips if clip["set"] == name][:: options.every]


def _phrases(
    clip: dict[str, str], options: Options, room: Callable[[Samples], Samples] = np.asarray
) -> list[str]:
    events = hear(room(sound.read(options.data / "voices" / clip["file"])), clip["lang"], options)
    phrases = [event.text for _, event in events if isinstance(event, Phrase)]
    options.note(clip["file"], " | ".join(phrases))
    return phrases
