"""What goes into Whisper and what comes out. Importing this does not import torch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]  # From -1 to 1.

SAMPLE_RATE = 16_000
WINDOW_SECONDS = 10  # Shorter windows make the decoder loop.
WINDOW_SAMPLES = WINDOW_SECONDS * SAMPLE_RATE


@dataclass(frozen=True)
class Word:
    """Whatever stands between two spaces."""

    text: str  # With its punctuation.
    tokens: tuple[int, ...]  # Empty for a word that was not decoded.
    start: float  # Seconds, good to about 0.2.
    end: float
    logprob: float  # The mean over its tokens.

    @property
    def token_count(self) -> int:
        return max(1, len(self.tokens))


@dataclass(frozen=True)
class Transcript:
    """One decoding of one window."""

    words: tuple[Word, ...]
    no_speech: float = 0.0  # Whisper's probability that nobody speaks.
    language: float = 1.0  # Its probability that the sound is in the language asked for.
    looped: bool = False  # The decoder began to repeat itself, and was cut off.


@dataclass(frozen=True)
class Probe:
    """A text to be scored against a part of the window, as if there were no other sound."""

    text: str
    start: float  # Seconds.
    end: float
    prompt: str = ""
    tokens: int | None = None  # Score only this many of the text's first tokens.


@dataclass(frozen=True)
class Fit:
    """How well the tokens of a probe fit its sound. Both figures are sums over them."""

    logprob: float
    # Above the log probability of an unlikely token. Unlike `logprob`, this stays high when a
    # second voice says something else.
    margin: float


class Transcriber(Protocol):
    def transcribe(
        self,
        samples: Samples,
        lang: str,
        *,
        prompt: str = "",
        fixed: Sequence[Word] = (),
        draft: Sequence[Word] = (),
        rough: bool = False,
        favoured: Mapping[str, float] | None = None,
    ) -> Transcript:
        """The words of at most one window of sound.

        `prompt` holds words to expect. The transcript is made to begin with `fixed`. `draft` is a
        guess at what follows them, which only saves time. If the sound goes on from that of the
        last call, a `rough` transcript looks again only at its end: it is several times quicker,
        and good enough for a preview. One of the `favoured` texts is given instead if it fits the
        sound best, once its advantage is added to its log probability.
        """

    def score(self, samples: Samples, lang: str, probes: Sequence[Probe]) -> list[Fit]:
        """Score all the probes in one pass. It is quick if the last call had the same sound."""
