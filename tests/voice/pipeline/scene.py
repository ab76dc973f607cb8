"""Scenes for the listener with no network: every sample of a word holds that word's number."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from models.activity import FRAME_SAMPLES
from models.whisper.transcript import SAMPLE_RATE, WINDOW_SAMPLES, Fit, Transcript, Word
from voice.pipeline.listener import Listener
from voice.pipeline.networks import understand
from voice.reading import Match
from voice.recognition.whisper_recogniser import WhisperRecogniser
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in
from voice.speakers.guess import Guess
from voice.speakers.tracker import Run
from voice.table import Table

WORD_SECONDS = 0.32
KEYWORDS = {"bird": "Bird", "forest": "Forest"}


def match(text):
    return [Match(card, word, 0.9) for word, card in KEYWORDS.items() if word in text]


class Speakers:
    """Stands in for the speaker tracker, and knows from the scene who spoke when."""

    def __init__(self):
        self.turns = []  # When each began, and whose it is.

    def hear(self, frame):
        pass

    def runs(self, words):
        names = ([name for at, name in self.turns if at <= word.start][-1] for word in words)
        return [Run(len(list(run)), Guess(name)) for name, run in groupby(names)]

    def close(self, phrase, words):
        (run,) = self.runs(words)
        return run.guess

    def close_overlapping(self, phrase, words):
        return Guess(None, frozenset({self.close(phrase, words).speaker}))


class Scene:
    def __init__(self, *, previews=True, keeps_up=True):
        understanding = understand(
            Table("en", ("Lena", "Peter"), commands=PLUGIN.commands("en")), match
        )
        self.listener = Listener(
            WhisperRecogniser(self, understanding, previews=previews), understanding
        )
        self.keeps_up = keeps_up
        self.stops_after = None  # A word after which the decoder gives up.
        self.alone = {}  # What a word is heard as, with the prompt or as a favoured text.
        self.skips = set()  # Words that the decoder leaves out, unless they are alone.
        self.is_raw = False  # With no prompt, it writes no capitals or marks.
        self.rough_no_speech = 0.0  # How much a rough transcript doubts that anybody speaks.
        self.crowds = False  # In a long window, it puts all words near the start.
        self.tag = None  # What it writes for sound with no words.
        self.under = {}  # What is shouted under the word with each number.
        self.logprob = -0.1  # Of the other words.
        self.loops = False
        self.rough = []  # Of each decoding.
        self.prompts = []  # The same.
        self.script = [None]
        self.events = []  # Each with the time at which it came.
        self.windows = []  # The sound of each decoding.
        self.now = 0.0

    def by(self, name):
        self.listener.speakers = self.listener.speakers or Speakers()
        self.listener.speakers.turns.append((self.now, name))
        return self

    def says(self, text, *, decibels=-20):
        for word in text.split():
            self.script.append(word)
            self._sound(len(self.script) - 1, WORD_SECONDS, decibels)
        return self

    def says_under_a_shout(self, word, shout):
        self.under[len(self.script)] = shout
        return self.says(word)

    def pauses(self, seconds, *, decibels=-70):
        self._sound(0, seconds, decibels)
        return self

    def laughs(self, seconds):
        self._sound(0, seconds, -15, voiced=True)
        return self

    def heard(self, kind):
        return [event for _, event in self.events if isinstance(event, kind)]

    def first_time_of(self, kind):
        return next(at for at, event in self.events if isinstance(event, kind))

    def transcribe(self, samples, lang, *, prompt="", fixed=(), draft=(), rough=False, favoured=()):
        assert len(samples) <= WINDOW_SAMPLES
        self.windows.append(samples)
        self.rough.append(rough)
        self.prompts.append(prompt)
        runs, start = [], 0
        for number, run in groupby(samples[::FRAME_SAMPLES].astype(int).tolist()):
            end = start + len(list(run)) * FRAME_SAMPLES / SAMPLE_RATE
            if number:
                text = self.script[number]
                logprob = -0.4 if text in self.alone else self.logprob
                if prompt or self.alone.get(text) in favoured:
                    text = self.alone.get(text, text)
                runs.append(Word(text, (number,), start, end, logprob))
            start = end
        # Like Whisper, it begins with the fixed words, and writes even a scrap of any other.
        first = fixed[0].tokens if fixed else ()
        words = [word for word in runs if word.tokens >= first]
        stops = (at + 1 for at, word in enumerate(words) if word.text == self.stops_after)
        words = words[: next(stops, None)]
        forced = {word.tokens for word in fixed}
        kept = [word for word in words if word.text not in self.skips or word.tokens in forced]
        words = kept or words
        if self.is_raw and not prompt:
            words = [replace(word, text=word.text.lower().strip(".,")) for word in words]
        if self.crowds and len(samples) > 2.5 * SAMPLE_RATE:
            words = [replace(word, start=word.start / 8, end=word.end / 8) for word in words]
        if self.tag and not words:
            words = [Word(self.tag, (0,), 0, 1, -0.5)]
        return Transcript(tuple(words), self.rough_no_speech * rough, looped=self.loops)

    def score(self, samples, lang, probes):
        numbers = samples[::FRAME_SAMPLES].astype(int).tolist()
        fits = []
        for probe in probes:
            span = numbers[frames_in(probe.start) : frames_in(probe.end)]
            count = sum(self.under.get(number, "").startswith(probe.text) for number in span)
            fits.append(Fit(-0.2, 12) if count >= frames_in(WORD_SECONDS) else Fit(-6, 0))
        return fits

    def _sound(self, number, seconds, decibels, *, voiced=False):
        voiced = voiced or number > 0
        for _ in range(frames_in(seconds)):
            samples = np.full(FRAME_SAMPLES, number, dtype=np.float32)
            frame = Frame(samples, self.now, float(voiced), voiced, decibels)
            self.now += FRAME_SECONDS
            events = [*self.listener.hear(frame)]
            if self.keeps_up:
                events += self.listener.catch_up()
            self.events += [(self.now, event) for event in events]
