"""Takes each heard or typed phrase to the tale, to a command, or to an open question."""

import secrets
from dataclasses import replace
from math import ceil

from games.game import Seat
from igroskaz.plugin_api.referee import RefereeContext
from igroskaz.plugins.igroskaz.referee.commands import dispatch
from igroskaz.plugins.igroskaz.referee.commands.request import Request
from igroskaz.plugins.igroskaz.referee.ending_reading import EndingReading
from igroskaz.plugins.igroskaz.referee.hints import Hints
from igroskaz.plugins.igroskaz.referee.moves import Moves
from igroskaz.plugins.igroskaz.referee.narration import Narration
from igroskaz.plugins.igroskaz.referee.questions import Question, Questions
from igroskaz.plugins.igroskaz.referee.short_answers import short_answer, yes_or_no
from igroskaz.plugins.igroskaz.referee.utterance import Speaker, Utterance, speaker_of, view_of
from voice.commands.reader import CommandReader
from voice.events import Commanded, Matched, Phrase, Preview
from voice.matching.inflection import same_words
from voice.reading import Command, Reading
from voice.table import Table
from voice.text.sentences import split_sentences
from voice.text.words import split_words

BEGUN_WORDS = 4  # A shorter preview may yet turn out to be a command or an exclamation.
ATTRIBUTION_SECONDS = 4.0  # "…shouted the guard" follows a character's words within this time.
SURE_CONFIDENCE = 0.65  # The recogniser gives clear speech 0.8 or more.
ENDING_OFFER_SECONDS = 30.0
TYPED_PHRASES = 12  # One message makes at most this many, since each costs an event.
TYPED_KEPT = 100


class Listening:
    def __init__(
        self,
        room: RefereeContext,
        hints: Hints,
        questions: Questions,
        moves: Moves,
        narration: Narration,
    ) -> None:
        self._room = room
        self._hints = hints
        self._questions = questions
        self._moves = moves
        self._narration = narration
        self.ending = EndingReading(room)
        self._reader: tuple[Table, CommandReader] | None = None
        self._begun: str | None = None  # The latest phrase that the game knows has begun.
        self._latest: dict[Seat | None, Utterance] = {}  # By the phone that heard it.
        self._obeyed: Utterance | None = None  # The latest that held a command which applied.
        self._settled: str | None = None  # The latest phrase whose commands are to be ignored.
        self._typed: dict[str, Utterance] = {}  # Until their mentions come.

    def preview(self, event: Preview, phone: Seat | None) -> None:
        if event.doubtful or event.phrase == self._begun:
            return
        told = self._narration.is_teller(speaker_of(self._room, event, phone))
        if told and len(self.reader.read(event.text).narration.split()) >= BEGUN_WORDS:
            self._begun = event.phrase
            self._room.report("speech", doubtful=False)

    def phrase(self, event: Phrase, phone: Seat | None) -> None:
        start, end = self._room.game_time(event.start), self._room.game_time(event.end)
        if end <= 0:
            self._settled = event.phrase  # It was said in the lobby.
            return
        speaker = speaker_of(self._room, event, phone)
        doubtful = event.doubtful or event.confidence < SURE_CONFIDENCE
        said = Utterance(event.phrase, event.text, event.narration, start, end, speaker, doubtful)
        if self._take_as_answer(said):
            self._settled = said.id
            return
        # The table's microphone also hears a listener who speaks into their phone.
        if phone not in (None, *map(self._narration.teller_at, (start, self._room.now()))):
            self._latest[phone] = replace(said, text="", narration="")
            return
        self._latest[phone] = said
        if said.narration:
            self._restore_quotation(said)
            self._narration.tell(said, said.narration)
            self._keep_waiting(said)
            self._follow_narration(said)

    def command(self, event: Commanded, phone: Seat | None) -> None:
        end = self._room.game_time(event.at)
        if event.phrase == self._settled:
            return
        said = self._latest.get(phone)
        if said is None or said.id != event.phrase:
            start = end if event.start is None else self._room.game_time(event.start)
            said = Utterance(event.phrase, "", "", start, end)
        said = replace(said, speaker=speaker_of(self._room, event, phone))
        if self._obey(event.command, said):
            self._obeyed = said
            if event.command.doubtful:
                self._narration.drop_words(said)
        elif self._obeyed is None or self._obeyed.id != said.id:
            self._keep_words(said)

    def confirm(self, question: Question) -> None:
        """A player says that a doubtful reading was right."""
        assert question.command
        self._questions.drop(question.said)
        said = replace(question.said, speaker=Speaker(question.seat))
        if not said.typed:
            self._room.teach_voice(said.id, question.seat)
        if self._obey(replace(question.command, doubtful=False), replace(said, narration="")):
            self._narration.drop_words(said)

    def type(self, text: str, typist: Seat | None, teller: Seat | None) -> None:
        """Typed words are kept as they are, except for commands that apply."""
        speaker = view_of(self._room, None)["speaker"]
        by_bot = typist is not None and self._room.is_bot(typist)
        whole = self.reader.read(text, typed=True)
        commands = () if by_bot or teller not in (None, speaker) else whole.commands
        for piece in [text] if commands and not whole.narration else _typed_phrases(text):
            now = self._room.now()
            reading = self.reader.read(piece, typed=True) if commands else Reading((), piece)
            said = Utterance(secrets.token_hex(4), piece, reading.narration, now, now, typed=True)
            own = view_of(self._room, None)["speaker"] if said.narration_comes_first else None
            asked = [c for c in reading.commands if c in commands and _may_type(c, typist, said)]
            obeyed = [self._obey(command, said) for command in asked]
            if told := said.narration if any(obeyed) else piece:
                self._type_phrase(replace(said, narration=told), own if teller is None else teller)

    def typed_mentions(self, event: Matched) -> None:
        if said := self._typed.pop(event.phrase, None):
            self._narration.typed_mentions(said.id, event.matches)
            self._follow_narration(said)

    @property
    def reader(self) -> CommandReader:
        table = self._room.table
        if self._reader is None or self._reader[0] != table:
            self._reader = (table, CommandReader(table))
        return self._reader[1]

    def _type_phrase(self, said: Utterance, teller: Seat | None) -> None:
        self._typed[said.id] = said
        if len(self._typed) > TYPED_KEPT:  # With no listener, mentions never come.
            del self._typed[next(iter(self._typed))]
        self._narration.type(said.id, said.narration, teller)

    def _obey(self, command: Command, said: Utterance) -> bool:
        parts = (self._room, self._moves, self._questions, self._hints, self.ending)
        return dispatch.obey(Request(command, said, *parts))

    def _take_as_answer(self, said: Utterance) -> bool:
        seat, lang = said.speaker.seat, self._room.table.lang
        if seat is None or said.speaker.by_open_phone:
            return False
        # A stray "yes" must not turn a secret card over.
        asked = [q for q in self._questions.of(seat) if q.kind == "confirm" and not q.plays_a_card]
        answer = yes_or_no(said.text, lang) if len(asked) == 1 else None
        if answer is False:
            self._questions.drop(asked[0].said)
        elif answer and asked[0].command:
            self.confirm(asked[0])
        elif answer:
            self._moves.play(seat, asked[0].offer, said)
        if answer is not None:
            return True
        command = short_answer(said.text, seat, view_of(self._room, seat), lang, self.reader.read)
        return command is not None and self._obey(command, replace(said, narration=""))

    def _restore_quotation(self, said: Utterance) -> None:
        """A speech tag shows that the command just before it was a character's line."""
        quoted = self._obeyed
        if quoted is None or said.start - quoted.end > ATTRIBUTION_SECONDS:
            return
        teller = self._narration.teller_at(quoted.start)
        by_teller = teller not in quoted.speaker.ruled_out | said.speaker.ruled_out
        if teller is not None and by_teller and self.reader.is_attribution(said.text):
            self._obeyed = None
            self._questions.drop(quoted)
            self._moves.retract(quoted)
            self._keep_words(quoted)

    def _keep_words(self, said: Utterance) -> None:
        """What looked like a command was none, so its words stay where they were said."""
        text = self.reader.read(said.text).text
        if said.narration and text != said.narration:
            self._narration.rewrite(said, text)
        elif text:
            self._narration.tell(said, text)

    def _keep_waiting(self, said: Utterance) -> None:
        """A player who goes straight on into their version gets more time to pick the card."""
        request, seat = view_of(self._room, None)["request"], said.speaker.seat
        if (
            request
            and seat is not None
            and request["seat"] == seat
            and self._questions.extend(seat)
        ):
            self._room.report("hold", kind=request["kind"], player=seat)

    def _follow_narration(self, said: Utterance) -> None:
        """The storyteller's words may be their ending, or the title of a card to lay."""
        phrase, storyteller = (
            self._narration.game_id(said.id),
            view_of(self._room, None)["storyteller"],
        )
        if not self._narration.is_in_this_turn(phrase):
            return
        known = said.speaker.seat == storyteller
        if self.ending.hear(phrase, said.narration, by_known_voice=known):
            self.ending.cut_from_tale()
            if offer := self._room.offered(storyteller, "ending"):
                until = self._questions.deadline(ENDING_OFFER_SECONDS)
                self._questions.ask(Question(storyteller, said, until, offer))
        auto_lay = self._room.options["auto_lay"]
        if auto_lay is True or (auto_lay == "known" and known):
            self._lay_by_title(storyteller, said)

    def _lay_by_title(self, storyteller: Seat, said: Utterance) -> None:
        lang = self._room.table.lang
        self._narration.follow(self._narration.game_id(said.id))
        mentioned = {match.card for match in self._narration.matches(said.id)}
        for nudge in self._hints.nudges(storyteller):
            title = nudge.card or ""
            if nudge.offer and title in mentioned and _says_title(said.narration, title, lang):
                self._moves.play(storyteller, nudge.offer, said)
                return


def _says_title(text: str, title: str, lang: str) -> bool:
    """Whether the text holds the title, or either half of "Brother/Sister", in any form."""
    words = split_words(text)
    for name in title.split("/"):
        length = len(split_words(name))
        spans = zip(words, words[length - 1 :], strict=False)
        if any(same_words(text[first.start : last.end], name, lang) for first, last in spans):
            return True
    return False


def _typed_phrases(text: str) -> list[str]:
    sentences = split_sentences(text)
    step = ceil(len(sentences) / TYPED_PHRASES) or 1
    return [" ".join(sentences[at : at + step]) for at in range(0, len(sentences), step)]


def _may_type(command: Command, typist: Seat | None, said: Utterance) -> bool:
    """Whether a typed command can be meant as one."""
    if command.command == "ending":
        return not said.narration  # As in "That was the end of the story, or nearly."
    protest = command.command in ("interrupt", "challenge", "object")
    # Only a teller types on a phone, and nobody protests against themselves.
    return not protest or typist is None or bool(command.player or command.card)
