"""Reads a word or two as the answer to what the game is asking: "Yes", "Two", "Lena's", "Bird".

Such words are no command on their own. The moment puts them into a whole sentence, and the
grammar reads that.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from games.game import Seat
from games.igroskaz.view import View
from igroskaz.words import words
from voice.reading import Command, Reading
from voice.text.words import folded_words

MOST_WORDS = 4


def yes_or_no(text: str, lang: str) -> bool | None:
    """Whether the text is nothing but words of assent, or nothing but words of refusal."""
    answers = words(lang)["igroskaz"]["answers"]
    said = "".join(f"{word} " for word in folded_words(text) if word not in answers["fillers"])
    for answer, key in ((True, "yes"), (False, "no")):
        known = "|".join(re.escape(" ".join(folded_words(each))) for each in answers[key])
        if re.fullmatch(f"(?:(?:{known}) ){{1,{MOST_WORDS}}}", said):
            return answer
    return None


def short_answer(
    text: str, seat: Seat, view: View, lang: str, read: Callable[[str], Reading]
) -> Command | None:
    """The command that these words amount to, from this player at this moment."""
    if not 0 < len(folded_words(text)) <= MOST_WORDS:
        return None
    contest, finale, answer = view["contest"], view["finale"], yes_or_no(text, lang)
    if answer is not None and contest and contest["kind"] != "challenge":
        # The table asks "Was it a foul?", so there "yes" goes against the storyteller.
        stands = answer != (contest["kind"] == "call" and contest["stage"] == "vote")
        return Command("vote", choice="yes" if stands else "no")
    if answer and finale and finale["ending"] and seat != finale["seat"]:
        return Command("vote", choice="yes")
    sentences = words(lang)["igroskaz"]["answers"]["sentences"]
    for name in _awaited(seat, view):
        reading = read(sentences[name].format(words=text.strip(" .,!?…")))
        if len(reading.commands) == 1 and not reading.narration:
            command = reading.commands[0]
            if command.card or command.choice or (name == "applaud" and not command.cheer):
                return replace(command, player=None) if name != "applaud" else command
    return None


def _awaited(seat: Seat, view: View) -> Iterator[str]:
    contest, request, ovation = view["contest"], view["request"], view["ovation"]
    if contest and contest["kind"] == "challenge" and contest["stage"] == "vote":
        yield "vote"
    if request and request["seat"] == seat and request["kind"] != "object":
        yield request["kind"]
    if ovation and seat not in (ovation["seat"], view["speaker"]):
        yield "applaud"
