"""The tokens of one Whisper, for one language."""

import functools
from collections.abc import Iterable

from models.hub import ModelError
from models.whisper.published import Tokenizer, get_tokenizer

PROMPT_TOKENS = 160
# Whisper brackets what is not speech. With these forbidden, clapping is the bare word "applause".
TAG_MARKS = "()[]*♪"


class Vocabulary:
    def __init__(self, languages: int, lang: str) -> None:
        """`languages` is how many the model knows, or 0 if it knows only English."""
        if not languages and lang != "en":
            raise ModelError("this speech model knows only English: choose a multilingual one")
        self.tokenizer: Tokenizer = (
            get_tokenizer(True, num_languages=languages, language=lang, task="transcribe")
            if languages
            else get_tokenizer(False)
        )
        self.end: int = self.tokenizer.eot
        self.forbidden = [
            token
            for token in self.tokenizer.non_speech_tokens
            if not set(self.tokenizer.decode([token])) & set(TAG_MARKS)
        ]

    def encode(self, text: str) -> list[int]:
        # Names come from players, and one that looks like a special token must stay text.
        tokens: list[int] = self.tokenizer.encode(" " + text.strip(), disallowed_special=())
        return tokens[:PROMPT_TOKENS]

    def context(self, prompt: str) -> list[int]:
        return [self.tokenizer.sot_prev, *self.encode(prompt)] if prompt else []

    def opening(self, prompt: str) -> list[int]:
        """All the tokens before the first word of a transcript."""
        return [*self.context(prompt), *self.tokenizer.sot_sequence_including_notimestamps]

    def pieces(self, tokens: Iterable[int]) -> list[bytes]:
        return [self.tokenizer.encoding.decode_single_token_bytes(token) for token in tokens]


vocabulary_of = functools.cache(Vocabulary)
