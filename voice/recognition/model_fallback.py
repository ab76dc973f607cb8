"""Changes to a smaller model while the machine cannot keep up, and back when it can."""

import logging
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from statistics import median

from models.whisper.transcript import Fit, Probe, Samples, Transcriber, Transcript, Word

JUDGED_DECODINGS = 15  # Their median counts, so a moment of load changes nothing.
SLOW_SECONDS = 1.5  # For one decoding. Prompts then come about three seconds late.
LIGHTER_SPEEDUP = 3  # How many times quicker the lighter model is.
REST_SECONDS = 60  # Before the usual model gets another chance. It doubles each time.
LONGEST_REST_SECONDS = 900

log = logging.getLogger(__name__)


class ModelFallback:
    """A `Transcriber`. All sizes of Whisper share their tokens, so it can change in mid-phrase."""

    def __init__(
        self,
        usual: Transcriber,
        load_lighter: Callable[[], Future[Transcriber]],
        on_change: Callable[[bool], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`on_change` is told whether the lighter model is now in use."""
        self._usual = self._current = usual
        self._load_lighter, self._on_change, self._clock = load_lighter, on_change, clock
        self._lighter: Future[Transcriber] | None = None
        self._durations: deque[float] = deque(maxlen=JUDGED_DECODINGS)
        self._rest: float = REST_SECONDS
        self._held_until = clock()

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
        began = self._clock()
        transcript = self._current.transcribe(
            samples, lang, prompt=prompt, fixed=fixed, draft=draft, rough=rough, favoured=favoured
        )
        self._durations.append(self._clock() - began)
        if len(self._durations) == JUDGED_DECODINGS and self._clock() >= self._held_until:
            self._judge(median(self._durations))
        return transcript

    def score(self, samples: Samples, lang: str, probes: Sequence[Probe]) -> list[Fit]:
        return self._current.score(samples, lang, probes)

    def _judge(self, seconds: float) -> None:
        if self._current is not self._usual:
            if seconds * LIGHTER_SPEEDUP < SLOW_SECONDS:
                self._change(self._usual)
        elif seconds > SLOW_SECONDS:
            self._lighter = self._lighter or self._load_lighter()
            if not self._lighter.done():
                return
            self._held_until = self._clock() + self._rest
            self._rest = min(2 * self._rest, LONGEST_REST_SECONDS)
            if error := self._lighter.exception():
                log.warning("This machine is slow, and has no smaller model: %s", error)
                self._lighter = None
            else:
                self._change(self._lighter.result())

    def _change(self, transcriber: Transcriber) -> None:
        self._current = transcriber
        self._durations.clear()
        self._on_change(transcriber is not self._usual)
