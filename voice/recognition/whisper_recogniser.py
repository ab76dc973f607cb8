"""Decides when Whisper decodes, and whether a rough pass will do."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from models.whisper.transcript import Transcriber
from voice.events import Reaction
from voice.recognition.command_rescoring import rescore_commands
from voice.recognition.reactions import ReactionDetector
from voice.recognition.recogniser import CommandHints
from voice.recognition.utterance import Utterance
from voice.sound.frames import Frame, frames_in
from voice.timed_words import BREATH_SECONDS, COMMAND_PAUSE_SECONDS, Hypothesis, TimedWord, text_of

LEAD_IN_SECONDS = 0.6  # The detector is late, and the first syllable must not be lost.
REST_SECONDS = 0.35  # After this much silence, there is time for a full pass.
OVERDUE_SECONDS = 1.1  # After this much, the speech is decoded however much sound is waiting.
FIRST_PREVIEW_SECONDS = 0.7  # Short commands are over by then, and need only one decoding.
PREVIEW_SECONDS = 0.25  # The least new sound that is worth another.
LONGEST_COMMAND_SECONDS = 3.5  # With previews off, only such speech is decoded at a short pause.


class WhisperRecogniser:
    """A `Recogniser`. It has no clock and no thread: the same calls give the same words."""

    def __init__(
        self, transcriber: Transcriber, hints: CommandHints, *, previews: bool = True
    ) -> None:
        self.hints = hints
        self.previews = previews
        self._transcriber = transcriber
        self._lead_in: deque[Frame] = deque(maxlen=frames_in(LEAD_IN_SECONDS))
        self._utterance: Utterance | None = None
        self._shouts: deque[TimedWord] = deque()
        self._reactions = ReactionDetector(transcriber)
        self._onset = self._now = -math.inf

    @property
    def hypothesis(self) -> Hypothesis:
        if not (utterance := self._utterance):
            return Hypothesis()
        return Hypothesis(
            tuple(word.timed for word in utterance.words.open),
            is_final=not (utterance.is_rough or self._awaits_rescoring(utterance)),
            is_brief=utterance.may_be_command,
            has_sentence_ends=not utterance.is_prompted,  # The prompt chops narration up.
            is_garbled=utterance.looped,
        )

    @property
    def silence(self) -> float:
        return self._utterance.window.silence if self._utterance else 0.0

    @property
    def is_up_to_date(self) -> bool:
        utterance = self._utterance
        return not utterance or not (utterance.undecoded or utterance.is_rough)

    def hear(self, frame: Frame) -> Iterator[Hypothesis]:
        self._now = frame.at
        self._reactions.hear(frame)
        if not self._utterance:
            if not frame.voiced:
                self._lead_in.append(frame)
                return
            self._utterance, self._onset = Utterance(self._lead_in), frame.at
        utterance = self._utterance
        if not frame.voiced and self.silence:
            self._lead_in.append(frame)
        else:
            self._lead_in.clear()
        utterance.window.add(frame)
        if utterance.window.is_full:
            yield from self._update(utterance)
            if utterance.window.is_full and not utterance.skip_to_unwritten():
                utterance.slide()
        elif not self.is_up_to_date and self.silence >= OVERDUE_SECONDS:
            yield from self._update(utterance)

    def catch_up(self) -> Iterator[Hypothesis]:
        if (utterance := self._utterance) and self._is_due(utterance):
            is_resting = self.silence >= (
                BREATH_SECONDS if utterance.may_be_command else REST_SECONDS
            )
            yield from self._update(utterance, rough=not (is_resting or utterance.is_lagging))

    def finalise(self) -> None:
        if not (utterance := self._utterance):
            return
        if utterance.is_rough:
            self._decode(utterance)
        if self._awaits_rescoring(utterance):
            self._rescore(utterance)

    def commit(self, count: int) -> None:
        if utterance := self._utterance:
            following = text_of(utterance.words.open[count:])
            self._collect_shouts(utterance)  # While the words to compare them with are there.
            utterance.commit(count)
            if not self.hints.read(following).commands:
                utterance.retry_with_prompt()

    def finish(self) -> Iterator[Hypothesis]:
        if not (utterance := self._utterance):
            return
        try:
            if not self.is_up_to_date:
                self._decode(utterance)
            if utterance.skip_to_unwritten():
                self._decode(utterance)
            self._rescore(utterance)
            while utterance.words.open:
                yield self.hypothesis
                if utterance.undecoded:
                    self._decode(utterance)
                    self._rescore(utterance)
        finally:
            self._utterance = None

    def shouts(self) -> Iterator[TimedWord]:
        while self._shouts:
            yield self._shouts.popleft()

    def reactions(self) -> Iterator[Reaction]:
        if self.previews and (reaction := self._reactions.detect()):
            yield reaction

    def _is_due(self, utterance: Utterance) -> bool:
        silence, undecoded, length = self.silence, utterance.undecoded, self._now - self._onset
        if not self.previews:
            is_brief = length < LONGEST_COMMAND_SECONDS
            return is_brief and undecoded > 0 and silence >= COMMAND_PAUSE_SECONDS
        if silence >= REST_SECONDS:
            return not self.is_up_to_date
        if silence:
            return undecoded > 0 and silence >= BREATH_SECONDS
        return length >= FIRST_PREVIEW_SECONDS and undecoded >= PREVIEW_SECONDS

    def _update(self, utterance: Utterance, *, rough: bool = False) -> Iterator[Hypothesis]:
        self._transcribe(utterance, rough=rough)
        shown = None
        if self.previews:  # Its mentions need not wait for the shouts or the rescoring.
            yield self.hypothesis
            shown = replace(self.hypothesis, is_final=not utterance.is_rough)
        self._spot_shouts(utterance)
        if not rough:
            self.finalise()
        if self.hypothesis != shown or self._shouts:
            yield self.hypothesis

    def _awaits_rescoring(self, utterance: Utterance) -> bool:
        return not utterance.is_rescored and self.silence >= BREATH_SECONDS

    def _decode(self, utterance: Utterance) -> None:
        self._transcribe(utterance, rough=False)
        self._spot_shouts(utterance)

    def _transcribe(self, utterance: Utterance, *, rough: bool) -> None:
        hints = self.hints
        utterance.decode(
            self._transcriber, hints.lang, hints.prompt, shouts=hints.shouts, rough=rough
        )

    def _spot_shouts(self, utterance: Utterance) -> None:
        utterance.spot_shouts()
        if not (self.silence or utterance.may_be_command):  # No rescoring will come soon.
            self._collect_shouts(utterance)

    def _rescore(self, utterance: Utterance) -> None:
        utterance.spot_shouts()
        rescore_commands(utterance, self._transcriber, self.hints)
        utterance.spotter.drop_written(utterance.words.all, self.hints.read)
        # A shout that became the only word stays pending, in case more speech overwrites it.
        if not utterance.write_lone_shout():
            self._collect_shouts(utterance)

    def _collect_shouts(self, utterance: Utterance) -> None:
        utterance.spot_shouts()
        utterance.spotter.drop_written(utterance.words.all, self.hints.read)
        self._shouts += utterance.spotter.pending
        utterance.spotter.pending.clear()
