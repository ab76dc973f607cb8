"""Writes down what the leader says, and warns when it is not in the form that a flag asks for.

A voice proves nobody's identity, and the table is still arguing about the last reveal. So what was
heard goes only to the leader, as prompts, and becomes the association when they send it.
"""

from collections import deque
from collections.abc import Iterator, Sequence

from games.game import Json, Seat
from games.imaginarium.track import breaks_form
from igroskaz.plugin_api.referee import Prompt, Referee, RefereeContext
from igroskaz.refusal import malformed
from igroskaz.words import words
from voice.events import Heard, Phrase

PHRASES_KEPT = 3
PROMPT_SECONDS = 300.0
JOINING_GAP_SECONDS = 1.0  # Phrases closer than this are parts of one association.
LONGEST_JOINED_CHARACTERS = 400


class ImaginariumReferee(Referee):
    def __init__(self, room: RefereeContext) -> None:
        super().__init__(room)
        self._heard: deque[Prompt] = deque(maxlen=PHRASES_KEPT)
        self._turn = self._whose_turn()
        self._turn_began = 0.0
        self._silent_since = 0.0

    def take(self, seat: Seat | None, type: str, args: Json) -> None:
        if args.get("text") == "":
            raise malformed("empty_text")
        super().take(seat, type, args)

    def hear(self, event: Heard, speaker: Seat | None) -> None:
        view = self.room.view(None)
        if view["sheet"] or not isinstance(event, Phrase) or speaker not in (None, view["leader"]):
            return
        start, end = self.room.game_time(event.start), self.room.game_time(event.end)
        if view["stage"] != "associate" or end <= self._turn_began or not event.text:
            return
        # An association may well be "Applause!", so the whole text counts, commands and all.
        heard = Prompt("heard", start + PROMPT_SECONDS, words=event.text)
        if self._heard and start - self._silent_since < JOINING_GAP_SECONDS:
            joined = f"{self._heard[-1].words} {event.text}"
            if len(joined) <= LONGEST_JOINED_CHARACTERS:
                heard = Prompt("heard", self._heard.pop().until, words=joined)
        self._heard.append(heard)
        self._silent_since = end

    def changed(self, news: Sequence[Json]) -> None:
        if self._turn != self._whose_turn():
            self._turn, self._turn_began = self._whose_turn(), self.room.now()
            self._heard.clear()

    def prompts(self, seat: Seat) -> Sequence[Prompt]:
        view, now = self.room.view(None), self.room.now()
        if seat != view["leader"]:
            return ()
        if view["association"]:
            return list(self._warnings(view["form"], [view["association"]["text"]]))
        heard = [prompt for prompt in self._heard if prompt.until > now]
        return [*heard, *self._warnings(view["form"], [prompt.words for prompt in heard])]

    def _warnings(self, form: str | None, texts: Sequence[str]) -> Iterator[Prompt]:
        question_words = words(self.room.table.lang)["imaginarium"]["question_words"]
        for text in texts:
            if text and breaks_form(form, text, question_words):
                yield Prompt("off_form", self._turn_began + PROMPT_SECONDS, words=text)

    def _whose_turn(self) -> tuple[int, Seat]:
        view = self.room.view(None)
        return view["round"], view["leader"]
