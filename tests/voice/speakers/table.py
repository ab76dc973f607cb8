"""A table with no network: every sample of a word holds the number of the voice that says it."""

from itertools import count

import numpy as np

from models.activity import FRAME_SAMPLES
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in
from voice.speakers.prints import VoicePrints
from voice.speakers.tracker import SpeakerTracker
from voice.timed_words import TimedWord

PLAYERS = ("Petya", "Lena", "Danila", "Ivan")
WORD_SECONDS = 0.45
WIDTH = 400
NOISE = 1.6  # About what the real encoder has in one word.


def unit(vector):
    return (vector / np.linalg.norm(vector)).astype(np.float32)


class Table:
    def __init__(self, *introduced):
        self.dice = np.random.default_rng(0)
        self.voices = {name: self.direction() for name in (*PLAYERS, "Stranger")}
        self.prints = VoicePrints()
        self.tracker = SpeakerTracker(self.encode, self.prints, PLAYERS)
        self.now, self.ids = 0.0, count()
        for name in introduced:
            self.introduces(name, name)

    def direction(self):
        return unit(self.dice.normal(size=WIDTH))

    def resembling(self, name, likeness):
        """A voice that is this much like a player's."""
        return likeness * self.voices[name] + (1 - likeness**2) ** 0.5 * self.direction()

    def encode(self, samples):
        voices = list(self.voices.values())
        heard = [voices[int(number) - 1] for number in samples[::FRAME_SAMPLES] if number]
        return unit(np.mean(heard, axis=0) + NOISE * self.direction())

    def introduces(self, voice, name):
        self.says(voice)
        self.prints.teach(self.phrase, name)

    def turn_of(self, name):
        self.tracker.give_floor(name, self.now)

    def speaks(self, voice, length):
        """The words, with no pause and no full stop after them."""
        words = []
        for _ in range(length):
            start = self.now
            self._sound(list(self.voices).index(voice) + 1, WORD_SECONDS)
            words.append(TimedWord("word", start, self.now, -0.1, 1, -20))
        return words

    def pauses(self, seconds):
        self._sound(0, seconds)

    def says(self, voice, length=9):
        """The guess for one whole phrase."""
        words = self.speaks(voice, length)
        self.pauses(1)
        self.phrase = str(next(self.ids))
        return self.tracker.close(self.phrase, words)

    def runs(self, words):
        return [(run.length, run.guess.speaker) for run in self.tracker.runs(words)]

    def _sound(self, number, seconds):
        length = frames_in(seconds)
        for index in range(length):
            samples = np.full(FRAME_SAMPLES, number, dtype=np.float32)
            decibels = -70 if not number else -30 if index == 0 else -20
            self.tracker.hear(Frame(samples, self.now, float(number > 0), number > 0, decibels))
            self.now += FRAME_SECONDS
