"""Removes what a recogniser writes for sounds that are not speech."""

import re

from voice.commands.language import Language, languages
from voice.text.words import folded_words

_TAG = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|\*[^*]+\*|<\|[^|]*\|>|[♪♫]+")
_SENTENCE = re.compile(r".+?(?:[.!?…]+(?=\s|$)(?<!\b\w\.)|$)", re.DOTALL)
MOST_TAG_WORDS = 4  # A longer aside in round brackets belongs to the tale.


def without_tags(text: str, language: Language) -> str:
    """The text without its bracketed sounds and subtitle credits."""

    def untagged(found: re.Match[str]) -> str:
        words = folded_words(found[0])
        if found[0][0] in "(*" and found[0] != text.strip(" \n.!"):
            is_sound = len(words) <= MOST_TAG_WORDS and not language.sounds.isdisjoint(words)
            return "" if is_sound else found[0]
        return ""

    kept = "".join(s for s in _SENTENCE.findall(_TAG.sub(untagged, text)) if not _is_credit(s))
    return text if kept == text else " ".join(kept.split())


def without_bare_sounds(text: str, language: Language) -> str:
    """The text without sentences that only name a sound, such as "APPLAUSE"."""
    return "".join(
        sentence
        for sentence in _SENTENCE.findall(text)
        if not (words := folded_words(sentence)) or not language.sounds.issuperset(words)
    ).strip()


def _is_credit(sentence: str) -> bool:
    # A recogniser writes its credits in any language, whatever the table speaks.
    words = " ".join(folded_words(sentence))
    return any(language.credits.fullmatch(words) for language in languages())
