"""Writes down what the leader says, and warns when it is not in the form that a flag asks for.

The table is still arguing about the last reveal, and a voice may be mistaken for another. So what
was heard goes only to the leader, as prompts, and becomes the association when they send it.

    heard       A clue, without the thinking aloud around it. It fills an empty field.
    announced   The same, after words like "my clue is". It also replaces what was heard before.
    overheard   Words that are only offered: the leader's in full, or someone else's.
    off_form    These words are not in the form that the flag asks for.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.game import Json, Seat
from games.imaginarium.track import breaks_form
from igroskaz.plugin_api.referee import Prompt, Referee, RefereeContext
from igroskaz.plugins.imaginarium.spoken_clue import find_clue
from igroskaz.refusal import malformed
from igroskaz.words import words
from voice.events import Heard, Phrase

REMARKS_KEPT = 3
PROMPT_SECONDS = 300.0
JOINING_GAP_SECONDS = 1.0  # Phrases closer than this are parts of one association.
ANNOUNCED_GAP_SECONDS = 10.0  # After "my clue is…", the clue itself may come this much later.
LONGEST_JOINED_CHARACTERS = 400


@dataclass(frozen=True)
class Remark:
    """Phrases that were said one after another."""

    phrases: tuple[str, ...]  # Their ids.
    text: str
    start: float
    end: float


class ImaginariumReferee(Referee):
    def __init__(self, room: RefereeContext) -> None:
        super().__init__(room)
        self._remarks: deque[Remark] = deque(maxlen=REMARKS_KEPT)
        self._overheard: Remark | None = None  # Kept apart, so that it displaces no clue.
        self._turn = self._whose_turn()
        self._turn_began = 0.0

    def take(self, seat: Seat | None, type: str, args: Json) -> None:
        if args.get("text") == "":
            raise malformed("empty_text")
        remarks = list(self._remarks)
        super().take(seat, type, args)
        if type == "associate" and seat is not None:
            self._learn_voice(seat, args["text"], remarks)

    def hear(self, event: Heard, speaker: Seat | None) -> None:
        view = self.room.view(None)
        if view["sheet"] or not isinstance(event, Phrase) or speaker not in (None, view["leader"]):
            return
        start, end = self.room.game_time(event.start), self.room.game_time(event.end)
        if view["stage"] != "associate" or end <= self._turn_began or not event.text:
            return
        leader = self.room.name_of(view["leader"])
        guessed = event.speaker in (None, leader) and leader not in event.ruled_out
        remark = Remark((event.phrase,), event.text, start, end)
        if speaker is None and not guessed:
            self._overheard = remark
        elif self._remarks and self._continues(self._remarks[-1], remark):
            first = self._remarks.pop()
            text = f"{first.text} {remark.text}"
            self._remarks.append(Remark((*first.phrases, event.phrase), text, first.start, end))
        else:
            self._remarks.append(remark)

    def changed(self, news: Sequence[Json]) -> None:
        if self._turn != self._whose_turn():
            self._turn, self._turn_began = self._whose_turn(), self.room.now()
            self._remarks.clear()
            self._overheard = None

    def prompts(self, seat: Seat) -> Sequence[Prompt]:
        view, now = self.room.view(None), self.room.now()
        if seat != view["leader"]:
            return ()
        if view["association"]:
            return list(self._warnings(view["form"], [view["association"]["text"]]))
        heard = [prompt for prompt in self._heard() if prompt.until > now]
        return [*heard, *self._warnings(view["form"], [prompt.words for prompt in heard])]

    def _heard(self) -> Iterator[Prompt]:
        if other := self._overheard:
            yield Prompt("overheard", other.start + PROMPT_SECONDS, words=other.text)
        for remark in self._remarks:
            clue, until = (
                find_clue(remark.text, self.room.table.lang),
                remark.start + PROMPT_SECONDS,
            )
            if clue.text != remark.text and remark is self._remarks[-1]:
                yield Prompt("overheard", until, words=remark.text)
            if clue.text:
                yield Prompt("announced" if clue.announced else "heard", until, words=clue.text)

    def _continues(self, earlier: Remark, later: Remark) -> bool:
        clue = find_clue(earlier.text, self.room.table.lang)
        awaited = clue.announced and not clue.text
        gap = ANNOUNCED_GAP_SECONDS if awaited else JOINING_GAP_SECONDS
        short = len(earlier.text) + len(later.text) < LONGEST_JOINED_CHARACTERS
        return short and later.start - earlier.end < gap

    def _learn_voice(self, leader: Seat, sent: str, remarks: Sequence[Remark]) -> None:
        """A leader who sends what was heard confirms that they said it."""
        for remark in remarks:
            # In joined phrases, only one may have been theirs.
            if (
                len(remark.phrases) == 1
                and find_clue(remark.text, self.room.table.lang).text == sent
            ):
                self.room.teach_voice(remark.phrases[0], leader)

    def _warnings(self, form: str | None, texts: Sequence[str]) -> Iterator[Prompt]:
        question_words = words(self.room.table.lang)["imaginarium"]["question_words"]
        for text in texts:
            if text and breaks_form(form, text, question_words):
                yield Prompt("off_form", self._turn_began + PROMPT_SECONDS, words=text)

    def _whose_turn(self) -> tuple[int, Seat]:
        view = self.room.view(None)
        return view["round"], view["leader"]
