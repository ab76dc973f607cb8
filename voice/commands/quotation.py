"""Tells a character's words from a player's: "Bravo!" cried the jester."""

from voice.commands.language import Language
from voice.text.words import Break, Word, break_before

MOST_SPEAKER_WORDS = 5  # "The old grey wolf said".


def is_quotation(words: list[Word], start: int, end: int, language: Language) -> bool:
    """Whether the tale puts these words into somebody's mouth."""
    if start == 0 and end == len(words):
        return False
    return (
        words[start].quoted
        or _is_introduced(words, start, language)
        or _is_attributed(words, end, language)
    )


def is_attribution(words: list[Word], language: Language) -> bool:
    """Shouted the guard. The old guard shouted. But not: The guard said that he was tired."""
    for at, word in enumerate(words[:MOST_SPEAKER_WORDS]):
        if language.speech_verb.fullmatch(word.text):
            ends = break_before(words, at + 1) >= Break.SENTENCE
            # A colon or a quotation after the verb makes it introduce other words.
            introduces = any(":" in later.gap or later.quoted for later in words[at + 1 :])
            return (at == 0 or ends) and not introduces
        if word.text in language.conjunctions or break_before(words, at + 1):
            break
    return False


def _is_introduced(words: list[Word], start: int, language: Language) -> bool:
    """The crowd shouted, bravo."""
    if start == 0 or words[start].parted >= Break.SENTENCE:
        return False
    if ":" in words[start].gap:
        return True
    for word in reversed(words[max(0, start - MOST_SPEAKER_WORDS) : start]):
        if language.speech_verb.fullmatch(word.text):
            return True
        if word.parted:
            break
    return False


def _is_attributed(words: list[Word], end: int, language: Language) -> bool:
    """Bravo, the king shouted. But not: Interrupt! The king said that he was tired."""
    if end == len(words):
        return False
    following = words[end]
    dashed = any(dash in following.gap for dash in "—–-")
    if dashed and following.parted == Break.SENTENCE and not following.capital:
        return True
    for at in range(end, min(len(words), end + MOST_SPEAKER_WORDS)):
        if at > end and words[at].parted:
            # The quotation ran on: "I interrupt nobody, said the owl".
            return not following.parted and bool(language.speech_verb.fullmatch(words[at].text))
        if language.speech_verb.fullmatch(words[at].text):
            if following.capital and following.parted == Break.SENTENCE:
                return at == end or break_before(words, at + 1) >= Break.SENTENCE
            return (
                at - end <= 1
                or break_before(words, at + 1) > Break.NONE
                or words[at + 1].text in language.conjunctions
            )
        if words[at].text in language.conjunctions:
            break
    return False
