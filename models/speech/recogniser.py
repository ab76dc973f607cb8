"""Greedy decoding of one window, with the previous hypothesis checked as a draft."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from whisper.audio import TOKENS_PER_SECOND, log_mel_spectrogram
from whisper.tokenizer import Tokenizer, get_tokenizer

from models.hub import DEFAULT_WHISPER
from models.speech.alignment import token_starts
from models.speech.decoder import CachedDecoder
from models.speech.transcript import SAMPLE_RATE, WINDOW_SAMPLES, Samples, Transcript, Word
from models.speech.weights import load_network

PROMPT_TOKENS = 160
SPEECH_TOKENS_PER_SECOND = 14  # Quick Russian takes about 9.
SPARE_TOKENS = 10
LOOP_REPEATS = 4  # People do say a thing three times in a tale: "he walked, walked, walked".
LONG_LOOP_TOKENS = 8  # But a third copy of anything this long is the decoder's.
RESUMED_DRAFT_TOKENS = 8
PEAK = 0.5  # Quiet sound is raised to this.
MOST_GAIN = 100
# Whisper brackets what is not speech. With these forbidden, clapping is the bare word "applause".
TAG_MARKS = "()[]*♪"


@dataclass
class _Hypothesis:
    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    looped: bool = False


class Recogniser:
    """A `Transcriber` for one thread."""

    def __init__(self, size: str = DEFAULT_WHISPER) -> None:
        self._network = load_network(size)
        self._decoder = CachedDecoder(self._network)
        self._encoded: Samples | None = None  # A second opinion on this sound needs no encoder.

    def warm_up(self, lang: str = "en") -> None:
        """Pay for the first decoding, which is the slowest, before anybody speaks."""
        self.transcribe(np.zeros(SAMPLE_RATE // 10, dtype=np.float32), lang)

    @torch.inference_mode()
    def transcribe(
        self,
        samples: Samples,
        lang: str,
        *,
        prompt: str = "",
        fixed: Sequence[Word] = (),
        draft: Sequence[Word] = (),
    ) -> Transcript:
        tokenizer = _tokenizer(lang)
        seconds = len(samples) / SAMPLE_RATE
        if self._encoded is None or not np.array_equal(samples, self._encoded):
            self._decoder.begin(self._network.encoder(_spectrogram(samples)))
            self._encoded = samples.copy()
        self._decoder.length = 0

        context = _context(tokenizer, prompt)
        opening = [*context, *tokenizer.sot_sequence_including_notimestamps]
        known = _Hypothesis(_tokens(fixed), [word.logprob for word in fixed for _ in word.tokens])
        guess = _tokens(draft)
        states = self._decoder.feed([*opening, *known.tokens, *guess])
        beliefs = self._network.head(states[len(context)][None])[0].softmax(dim=-1)

        limit = len(known.tokens) + SPARE_TOKENS + int(seconds * SPEECH_TOKENS_PER_SECOND)
        self._extend(known, states[-len(guess) - 1 :], guess, lang, limit)
        return Transcript(
            self._words(known, tokenizer, len(opening), seconds),
            no_speech=float(beliefs[tokenizer.no_speech]),
            language=float(
                beliefs[tokenizer.language_token]
                / beliefs[list(tokenizer.all_language_tokens)].sum()
            ),
            looped=known.looped,
        )

    def _extend(
        self, known: _Hypothesis, states: Tensor, draft: list[int], lang: str, limit: int
    ) -> None:
        """Decode to the end. `states` follow the last known token and each token of the draft."""
        end, proposed = _tokenizer(lang).eot, draft
        while True:
            scores = self._network.head(states)[:, : end + 1]
            scores[:, _forbidden(lang)] = -math.inf
            logprobs, choices = scores.log_softmax(dim=-1).max(dim=-1)
            for index, token in enumerate(choices.tolist()):
                if token == end:
                    return
                known.tokens.append(token)
                known.logprobs.append(float(logprobs[index]))
                surplus = repeated_tail(known.tokens)
                if surplus or len(known.tokens) > limit:
                    del known.tokens[-max(surplus, 1) :]
                    known.looped = True
                    return
                if index == len(proposed) or token != proposed[index]:
                    self._decoder.length -= len(proposed) - index
                    break
            proposed = _resumed(draft, known.tokens[-1])
            states = self._decoder.feed([known.tokens[-1], *proposed])

    def _words(
        self, known: _Hypothesis, tokenizer: Tokenizer, offset: int, seconds: float
    ) -> tuple[Word, ...]:
        tokens = known.tokens
        if not tokens:
            return ()
        # A token is chosen at the place before its own; the last row chose to stop.
        positions = max(1, int(seconds * TOKENS_PER_SECOND))
        attention = self._decoder.attention(offset - 1, offset + len(tokens), positions)
        times = [start / TOKENS_PER_SECOND for start in token_starts(attention.numpy())]
        pieces = [tokenizer.encoding.decode_single_token_bytes(token) for token in tokens]
        starts = [0, *(at for at in range(1, len(tokens)) if pieces[at].startswith(b" "))]
        return tuple(
            Word(
                b"".join(pieces[start:end]).decode(errors="ignore").strip(),
                tuple(tokens[start:end]),
                times[start],
                times[end],
                sum(known.logprobs[start:end]) / (end - start),
            )
            for start, end in pairwise([*starts, len(tokens)])
        )


def repeated_tail(tokens: list[int]) -> int:
    """If the tokens end in a loop, how many to drop so that one turn of it is left; else 0."""
    for period in range(1, len(tokens) // 3 + 1):
        repeats = 3 if period >= LONG_LOOP_TOKENS else LOOP_REPEATS
        if tokens[-period * repeats :] == tokens[-period:] * repeats:
            return period * (repeats - 1)
    return 0


def _resumed(draft: list[int], token: int) -> list[int]:
    """What the draft had after this token: one corrected word seldom changes the rest."""
    if draft.count(token) != 1:
        return []
    return draft[draft.index(token) + 1 :][:RESUMED_DRAFT_TOKENS]


def _tokens(words: Sequence[Word]) -> list[int]:
    return [token for word in words for token in word.tokens]


def _spectrogram(samples: Samples) -> Tensor:
    window = np.zeros(WINDOW_SAMPLES, dtype=np.float32)
    peak = float(np.abs(samples).max(initial=PEAK / MOST_GAIN))
    window[: len(samples)] = samples * max(1.0, PEAK / peak)
    mel: Tensor = log_mel_spectrogram(window)
    return mel[None]


def _context(tokenizer: Tokenizer, prompt: str) -> list[int]:
    if not prompt:
        return []
    # Names come from players, and one that looks like a special token must stay text.
    tokens = tokenizer.encode(" " + prompt.strip(), disallowed_special=())
    return [tokenizer.sot_prev, *tokens[:PROMPT_TOKENS]]


def _tokenizer(lang: str) -> Tokenizer:
    return get_tokenizer(multilingual=True, language=lang, task="transcribe")


@functools.cache
def _forbidden(lang: str) -> list[int]:
    tokenizer = _tokenizer(lang)
    return [
        token
        for token in tokenizer.non_speech_tokens
        if not set(tokenizer.decode([token])) & set(TAG_MARKS)
    ]
