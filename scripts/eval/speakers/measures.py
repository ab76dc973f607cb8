"""Plays a scene to the speaker tracker, and counts the words that it gives to the right person."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from models.whisper.transcript import SAMPLE_RATE
from scripts.eval.speakers.scenes import Line, Scene
from voice.sound.frames import Frame, Framer
from voice.speakers.guess import Guess
from voice.speakers.introductions import introduce, speech_in
from voice.speakers.prints import VoicePrints
from voice.speakers.samples import Encode
from voice.speakers.tracker import SpeakerTracker
from voice.timed_words import TimedWord, ends_sentence

SETTLING_WORDS = 4  # A phrase is closed once this many words follow it,
CLOSING_SECONDS = 1.5  # or after this much silence.
SHOUT_DELAY_SECONDS = 0.3

Judged = tuple[Sequence[tuple[Line, TimedWord]], Guess]  # A phrase's words, and its speaker.


def frames_of(scene: Scene) -> list[Frame]:
    return Framer()(scene.samples, len(scene.samples) / SAMPLE_RATE)


def introduced(scene: Scene, encode: Encode) -> VoicePrints:
    prints = VoicePrints()
    for name, sound in scene.introductions.items():
        introduce(prints, name, speech_in([sound]), encode)
    return prints


def play(scene: Scene, frames: Sequence[Frame], tracker: SpeakerTracker) -> Iterator[Judged]:
    """The scene's own words stand in for a recogniser, and arrive as the sound passes them."""
    for since, name in scene.turns:
        tracker.give_floor(name, since)
    coming = deque(
        (line, word) for line in scene.lines if line.kind != "over" for word in line.words
    )
    shouts = deque(line for line in scene.lines if line.kind == "over")
    heard: list[tuple[Line, TimedWord]] = []
    for frame in frames:
        tracker.hear(frame)
        if shouts and shouts[0].words[-1].end + SHOUT_DELAY_SECONDS <= frame.at:
            shout = shouts.popleft()
            yield [(shout, shout.words[0])], tracker.close_overlapping("", shout.words)
        is_last, count = frame is frames[-1], len(heard)
        while coming and (coming[0][1].end <= frame.at or is_last):
            heard.append(coming.popleft())
        is_over = is_last or bool(heard and frame.at > heard[-1][1].end + CLOSING_SECONDS)
        while heard and (is_over or len(heard) > max(count, SETTLING_WORDS)):
            words = [word for _, word in heard]
            stops = (index for index, word in enumerate(words, 1) if ends_sentence(word))
            length = min(tracker.runs(words)[0].length, next(stops, len(words)))
            if not is_over and len(words) - length < SETTLING_WORDS:
                break
            yield heard[:length], tracker.close(f"{frame.at} {len(heard)}", words[:length])
            del heard[:length]


def counted(scene: Scene, phrases: Sequence[Judged]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for words, guess in phrases:
        for line, word in words:
            if line.kind == "unscored":
                continue
            is_player = line.speaker in scene.players
            verdict = "unsure" if guess.speaker is None else "wrong"
            if guess.speaker == (line.speaker if is_player else None):
                verdict = "right"
            teller = next((name for at, name in reversed(scene.turns) if at <= word.end), None)
            place = "out" if teller in guess.ruled_out else "in"
            kind = "shout" if line.kind == "over" else line.kind
            counts.update(
                ["words", f"words {verdict}", kind, f"{kind} {verdict}", f"{kind} {place}"]
            )
    return counts


def report(title: str, counts: Counter[str]) -> str:
    def share(whole: str, part: str) -> str:
        return f"{counts[f'{whole} {part}'] / counts[whole]:6.1%}" if counts[whole] else f"{'-':>6}"

    figures = [share("words", "right"), share("words", "wrong")]
    if counts["tale"]:
        figures += [share("talk", "in"), share("tale", "out")]
        figures += [share("shout", "right"), share("shout", "wrong"), share("wolf", "out")]
    return f"{title:<24} {counts['words']:6} {counts['shout']:6}  " + "  ".join(figures)


HEADER = (
    f"{'':<24} {'words':>6} {'shouts':>6}  {'words':<14}  {'talk':>6}  {'tale':>6}  "
    f"{'shouts':<14}  {'wolf':>6}\n{'':<38}   right   wrong      in     out   right   wrong     out"
)
