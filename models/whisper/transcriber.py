"""Greedy decoding of one window, with the previous hypothesis checked as a draft."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from models.heap import give_back_memory
from models.hub import DEFAULT_WHISPER
from models.whisper.alignment import token_starts
from models.whisper.decoder import CachedDecoder
from models.whisper.encoder import CachedEncoder
from models.whisper.probes import ProbeBatch
from models.whisper.published import N_SAMPLES_PER_TOKEN, TOKENS_PER_SECOND, log_mel_spectrogram
from models.whisper.transcript import SAMPLE_RATE, Fit, Probe, Samples, Transcript, Word
from models.whisper.vocabulary import TAG_MARKS, Vocabulary, vocabulary_of
from models.whisper.weights import WINDOW_POSITIONS, load_network

SPEECH_TOKENS_PER_SECOND = 14  # Quick Russian takes about 9.
SPARE_TOKENS = 10
LOOP_REPEATS = 4  # People do say a thing three times in a tale: "he walked, walked, walked".
LONG_LOOP_TOKENS = 8  # But a third copy of anything this long is the decoder's.
REPLAY_TOKENS = 16  # So is a second copy of this many, from anywhere in the window.
RESUMED_DRAFT_TOKENS = 8
# A position of the encoder is 20 ms.
MARGIN_POSITIONS = 25  # This much of the padding is encoded with the speech before it.
ROUGH_MARGIN_POSITIONS = 8
REVISED_POSITIONS = 35  # The end of the earlier sound, which is encoded again with what follows.
REVISED_SECONDS = 0.7  # A rough transcript keeps the words that ended this long before the last.
UNSURE_LOGPROB = -0.5  # A word below this may be a guess at what was yet to be said,
UNSURE_SECONDS = 1.5  # so it stays open this much longer.
USUAL_POSITIONS = 60  # What a usual rough update encodes.
USUAL_PASSES = (8, 1, 1, 1)  # The tokens in each of its decoder passes.
TRIM_HEAP_EVERY = 8  # Decodings.
PEAK = 0.5  # Quiet sound is raised to this.
MOST_GAIN = 100


@dataclass
class _Hypothesis:
    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    looped: bool = False


class WhisperTranscriber:
    """A `Transcriber` for one thread."""

    def __init__(self, model: str = DEFAULT_WHISPER) -> None:
        self._network = load_network(model)
        self._encoder = CachedEncoder(self._network)
        self._decoder = CachedDecoder(self._network, self._encoder.sound)
        self._encoded: Samples = np.zeros(0, dtype=np.float32)
        self._is_exact = False  # All of that sound was encoded at once.
        self._latest = Transcript(())
        self._decodings = 0

    def warm_up(self, lang: str = "en") -> None:
        """Pay for the first decoding, which is the slowest, before anybody speaks."""
        self.transcribe(np.zeros(SAMPLE_RATE // 10, dtype=np.float32), lang, rough=True)

    @torch.inference_mode()
    def rehearse(self) -> None:
        """Do the work of a usual rough update, to be timed where there is no speech to hand."""
        self._encoded, self._decoder.tokens = self._encoded[:0], []
        self._encoder.encode(self._spectrogram(self._encoded, USUAL_POSITIONS), 0, USUAL_POSITIONS)
        for count in USUAL_PASSES:
            self._network.head(self._decoder.feed([0] * count))

    @torch.inference_mode()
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
        vocabulary = vocabulary_of(self._network.languages, lang)
        seconds, earlier = len(samples) / SAMPLE_RATE, len(self._encoded) / SAMPLE_RATE
        is_same_sound = self._is_exact and np.array_equal(samples, self._encoded)
        is_continued = not is_same_sound and self._encode(samples, rough)
        context, opening = vocabulary.context(prompt), vocabulary.opening(prompt)

        words = [*fixed, *draft]
        kept = self._settled(words, opening, earlier - REVISED_SECONDS) if is_continued else 0
        given = words[: max(kept, len(fixed))]
        known = _Hypothesis(_tokens(given), [word.logprob for word in given for _ in word.tokens])
        guess = _tokens(words[len(given) :])
        if kept:
            cached = len(opening) + len(_tokens(words[:kept])) - 1
        else:
            cached = (
                len(context) if (is_continued or is_same_sound) and self._has_read(context) else 0
            )
        del self._decoder.tokens[cached:]
        states = self._decoder.feed([*opening, *known.tokens, *guess][cached:])
        if kept:
            no_speech, language = self._latest.no_speech, self._latest.language
        else:
            no_speech, language = self._speech_and_language(
                states[len(context) - cached], vocabulary
            )

        limit = len(_tokens(fixed)) + SPARE_TOKENS + int(seconds * SPEECH_TOKENS_PER_SECOND)
        self._extend(known, states[-len(guess) - 1 :], guess, vocabulary, limit)
        if favoured:
            known = self._favour(known, favoured, len(opening), vocabulary)
        heard = self._words(known, vocabulary, len(opening), seconds)
        self._latest = Transcript(heard, no_speech, language, known.looped)
        self._decodings += 1
        if self._decodings % TRIM_HEAP_EVERY == 0:
            give_back_memory()
        return self._latest

    @torch.inference_mode()
    def score(self, samples: Samples, lang: str, probes: Sequence[Probe]) -> list[Fit]:
        if not np.array_equal(samples, self._encoded):
            self._decoder.tokens = []
            self._encode(samples, rough=False)
        vocabulary = vocabulary_of(self._network.languages, lang)
        batch = ProbeBatch(probes, vocabulary)
        hears = batch.hears(len(samples) // N_SAMPLES_PER_TOKEN + ROUGH_MARGIN_POSITIONS)
        states = self._decoder.branch(batch.tokens, batch.places, batch.sees(), hears)
        return batch.fits(self._logprobs(states[batch.scored_rows], vocabulary))

    def _encode(self, samples: Samples, rough: bool) -> bool:
        """Bring the window up to date, and tell whether only its end was encoded."""
        before = self._encoded
        is_continued = rough and len(before) > 0 and np.array_equal(samples[: len(before)], before)
        start = (
            max(0, len(before) // N_SAMPLES_PER_TOKEN - REVISED_POSITIONS) if is_continued else 0
        )
        margin = ROUGH_MARGIN_POSITIONS if rough else MARGIN_POSITIONS
        end = min(len(samples) // N_SAMPLES_PER_TOKEN + margin, WINDOW_POSITIONS)
        self._encoded = before[:0]  # In case this is interrupted.
        self._encoder.encode(self._spectrogram(samples, end), start, end)
        self._encoded, self._is_exact = samples.copy(), not rough
        return is_continued

    def _spectrogram(self, samples: Samples, positions: int) -> Tensor:
        window = np.zeros((positions + 1) * N_SAMPLES_PER_TOKEN, dtype=np.float32)
        peak = float(np.abs(samples).max(initial=PEAK / MOST_GAIN))
        window[: len(samples)] = samples * max(1.0, PEAK / peak)
        mel: Tensor = log_mel_spectrogram(window, self._network.encoder.conv1.in_channels)
        return mel[None]

    def _settled(self, words: list[Word], opening: list[int], until: float) -> int:
        """How many of the words the decoder still holds from last time, and need not revise."""
        count = 0
        # The last word stays open whenever it ended: it may be half of one, or lack its mark.
        for word, latest in zip(words, self._latest.words[:-1], strict=False):
            if word.tokens != latest.tokens or latest.end > until:
                break
            is_unsure = latest.logprob < UNSURE_LOGPROB and latest.end > until - UNSURE_SECONDS
            if is_unsure or latest.text.startswith(tuple(TAG_MARKS)):
                break
            count += 1
        return count if self._has_read([*opening, *_tokens(words[:count])]) else 0

    def _has_read(self, tokens: list[int]) -> bool:
        return self._decoder.tokens[: len(tokens)] == tokens

    def _speech_and_language(self, state: Tensor, vocabulary: Vocabulary) -> tuple[float, float]:
        """The probabilities that nobody speaks, and that the language is the right one."""
        tokenizer = vocabulary.tokenizer
        probabilities = self._network.head(state[None])[0].softmax(dim=-1)
        no_speech = float(probabilities[tokenizer.no_speech])
        if not self._network.languages:
            return no_speech, 1.0
        languages = probabilities[list(tokenizer.all_language_tokens)].sum()
        return no_speech, float(probabilities[tokenizer.language_token] / languages)

    def _extend(
        self,
        known: _Hypothesis,
        states: Tensor,
        draft: list[int],
        vocabulary: Vocabulary,
        limit: int,
    ) -> None:
        """Decode to the end. `states` follow the last known token and each token of the draft."""
        end, proposed = vocabulary.end, draft
        while True:
            logprobs, choices = self._logprobs(states, vocabulary).max(dim=-1)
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
                    del self._decoder.tokens[len(self._decoder.tokens) - len(proposed) + index :]
                    break
            proposed = _resumed(draft, known.tokens[-1])
            states = self._decoder.feed([known.tokens[-1], *proposed])

    def _favour(
        self, own: _Hypothesis, texts: Mapping[str, float], offset: int, vocabulary: Vocabulary
    ) -> _Hypothesis:
        """Choose between what was decoded and these texts, which start with an advantage."""
        best, most = own.tokens, self._force(own.tokens, offset, vocabulary)[1]
        for text, advantage in texts.items():
            tokens = vocabulary.encode(text)
            fit = self._force(tokens, offset, vocabulary)[1] + advantage
            if fit > most:
                best, most = tokens, fit
        return self._force(best, offset, vocabulary)[0]

    def _force(
        self, tokens: list[int], offset: int, vocabulary: Vocabulary
    ) -> tuple[_Hypothesis, float]:
        """Make the decoder write these tokens and stop. The fit leaves out their punctuation."""
        last = self._decoder.tokens[offset - 1]
        del self._decoder.tokens[offset - 1 :]
        table = self._logprobs(self._decoder.feed([last, *tokens]), vocabulary)
        *logprobs, ending = table[range(len(table)), [*tokens, vocabulary.end]].tolist()
        spoken = (piece.strip(b" .,!?") for piece in vocabulary.pieces(tokens))
        fit = ending + sum(logprob for logprob, text in zip(logprobs, spoken, strict=True) if text)
        return _Hypothesis(tokens, logprobs), fit

    def _logprobs(self, states: Tensor, vocabulary: Vocabulary) -> Tensor:
        scores: Tensor = self._network.head(states)[:, : vocabulary.end + 1]
        scores[:, vocabulary.forbidden] = -math.inf
        return scores.log_softmax(dim=-1)

    def _words(
        self, known: _Hypothesis, vocabulary: Vocabulary, offset: int, seconds: float
    ) -> tuple[Word, ...]:
        tokens = known.tokens
        if not tokens:
            return ()
        # A token is chosen at the place before its own; the last row chose to stop.
        positions = max(1, int(seconds * TOKENS_PER_SECOND))
        attention = self._decoder.attention(offset - 1, offset + len(tokens), positions)
        times = [start / TOKENS_PER_SECOND for start in token_starts(attention.numpy())]
        pieces = vocabulary.pieces(tokens)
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
    tail, starts = tokens[-REPLAY_TOKENS:], range(len(tokens) - 2 * REPLAY_TOKENS + 1)
    return REPLAY_TOKENS if any(tokens[at : at + REPLAY_TOKENS] == tail for at in starts) else 0


def _resumed(draft: list[int], token: int) -> list[int]:
    """What the draft had after this token: one corrected word seldom changes the rest."""
    if draft.count(token) != 1:
        return []
    return draft[draft.index(token) + 1 :][:RESUMED_DRAFT_TOKENS]


def _tokens(words: Sequence[Word]) -> list[int]:
    return [token for word in words for token in word.tokens]
