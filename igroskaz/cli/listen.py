"""`igroskaz listen`: hears files or the microphone through the same path as a game."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from igroskaz.cli.arguments import add_json, add_model, add_table, table_from
from igroskaz.console import BadInput, print_json
from voice.errors import SoundError
from voice.events import Commanded, Mention, Microphone, Phrase, Preview, Withdrawn
from voice.matching.thresholds import NORMAL

if TYPE_CHECKING:
    from models.whisper.transcript import Samples
    from voice.pipeline.assembly import Models
    from voice.pipeline.listener import Listener, Spoken
    from voice.sound.frames import Frame
    from voice.speakers.prints import VoicePrints

BAD_INPUT = 2
WARNINGS = {
    "listening": "listening; press Ctrl+C to stop",
    "unplugged": "the microphone is unplugged; waiting for it",
    "denied": "the microphone gives pure silence: unmute it, and check that this terminal has "
    "permission to use it in the system's privacy settings",
    "slow": "this machine is not keeping up, so words will come late",
}
MODEL_CHANGES = {
    True: "changed to a smaller model, which is quicker and makes more errors",
    False: "changed back to the usual model",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: the microphone")
    add_table(parser)
    parser.add_argument("--realtime", action="store_true", help="play files at natural speed")
    parser.add_argument("--mic", metavar="NAME", help="a microphone, by any part of its name")
    add_model(parser)
    parser.add_argument(
        "--voice",
        action="append",
        default=[],
        metavar="NAME=FILE",
        help="a few seconds of a player's voice, by which to tell their words; repeatable",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from voice.background import in_background
    from voice.pipeline import networks
    from voice.pipeline.assembly import Models, Pipeline
    from voice.pipeline.live import hear_live
    from voice.pipeline.recording import hear_recording
    from voice.sound import devices, files, sources

    table = table_from(args)
    if args.files and args.mic:
        raise BadInput("give either files or --mic, not both")
    # Check the input first, because the models take seconds to load.
    voices = [_voice(argument) for argument in args.voice]
    names = dict.fromkeys([*table.players, *(name for name, _ in voices)])
    table = replace(table, players=tuple(names))
    readable = [path for path in args.files if _is_readable(path)]
    if not args.files:
        devices.check(args.mic)
    elif not readable:
        return BAD_INPUT
    models = Models()
    is_live = args.realtime or not args.files
    models.load_speech(args.model, _tell_of_fallback if is_live else None)
    pipeline = Pipeline(models, table)
    prints = _learn_voices(models, voices)

    def listener(*, previews: bool) -> Listener:
        made = pipeline.listener(previews=previews, threshold=NORMAL)
        made.speakers = pipeline.speakers(prints)
        return made

    if args.files:
        models.load_embedder()
        pipeline.wait_for_matcher()
    else:  # Cards are matched by keywords until the embedder has loaded.
        networks.switch_threads_often()
        in_background(models.load_embedder).add_done_callback(_if_failed)
        _show(hear_live(sources.DeviceSource(args.mic), listener(previews=True), _warn), None, args)
    status = 0 if readable == args.files else BAD_INPUT
    for path in readable:
        if len(args.files) > 1 and not args.json:
            print(f"{path}:")
        try:
            if args.realtime:
                _show(
                    hear_live(sources.FileSource(path), listener(previews=True), _warn_if_slow),
                    path,
                    args,
                )
            else:
                _show(hear_recording(files.read(path), listener(previews=False)), path, args)
        except SoundError as error:
            _complain(error)
            if error.code != "damaged":  # Then only the damaged spots were skipped.
                status = BAD_INPUT
    return status


def fields_of(event: Spoken) -> dict[str, object] | None:
    """The event as the public contract spells it. It has no previews or doubtful commands."""
    match event:
        case Phrase(text=text, start=start, end=end):
            return {
                "type": "phrase",
                "text": text,
                "start": _time(start),
                "end": _time(end),
                "speaker": event.speaker,
            }
        case Mention(match=found):
            return {
                "type": "mention",
                "card": found.card,
                "words": found.words,
                "speaker": event.speaker,
            }
        case Withdrawn(card=card):
            return {"type": "withdrawn", "card": card}
        case Commanded(command=command) if not command.doubtful:
            return {"type": "command", **command.public_fields(), "speaker": event.speaker}
    return None


def _show(
    events: Iterable[tuple[float, Spoken]], path: str | None, args: argparse.Namespace
) -> None:
    previewed = 0  # Columns of the terminal's last line that a preview took.
    for at, event in events:
        fields = fields_of(event)
        if args.json:
            if fields:
                print_json({"file": path, "at": _time(at), **fields})
            continue
        if previewed:
            print("\r" + " " * previewed, end="\r")
            previewed = 0
        if fields:
            print(f"{at:7.1f}  {_line(fields)}", flush=True)
        elif isinstance(event, Preview) and sys.stdout.isatty():
            line = f"{'…':>7}  {event.text[-68:]}"
            print(line, end="", flush=True)
            previewed = len(line)


def _line(fields: dict[str, object]) -> str:
    if fields["type"] == "phrase":
        return ": ".join(str(fields[key]) for key in ("speaker", "text") if fields[key])
    kind, *details = (
        str(value) for key, value in fields.items() if value is not None and key != "speaker"
    )
    return f"  {kind}: {' · '.join(details)}"


def _time(seconds: float) -> float:
    return round(max(0.0, seconds), 2)


def _voice(argument: str) -> tuple[str, list[Frame]]:
    """The name and the speech that one `--voice` gives."""
    from voice.sound import files
    from voice.speakers.introductions import speech_in

    name, _, path = argument.partition("=")
    if not (name.strip() and path):
        raise BadInput(f"--voice takes NAME=FILE, not {argument!r}")

    def blocks() -> Iterator[Samples]:
        try:
            yield from files.read(Path(path).expanduser())
        except SoundError as error:
            if error.code not in ("damaged", "cut_off"):
                raise BadInput(f"--voice {name}: {error}") from error
            _complain(error)

    if not (frames := speech_in(blocks())):
        raise BadInput(f"--voice {name}: {path} has too little speech; give a few seconds of it")
    return " ".join(name.split()), frames


def _learn_voices(models: Models, voices: list[tuple[str, list[Frame]]]) -> VoicePrints:
    """With no names to give, the voice model only cuts phrases, and is not worth a download."""
    from models.speakers import weights
    from voice.speakers.introductions import introduce
    from voice.speakers.prints import VoicePrints

    prints = VoicePrints()
    if voices or weights.cached():
        encode = models.load_voice_encoder()
        for name, frames in voices:
            introduce(prints, name, frames, encode)
    return prints


def _is_readable(path: str) -> bool:
    from voice.sound import files

    try:
        files.check(path)
    except SoundError as error:
        _complain(error)
        return False
    return True


def _tell_of_fallback(is_smaller: bool) -> None:
    _complain(MODEL_CHANGES[is_smaller])


def _if_failed(loading: Future[None]) -> None:
    if error := loading.exception():
        _complain(f"matching by keywords alone: {error}")


def _warn(microphone: Microphone) -> None:
    if microphone.state in WARNINGS:
        _complain(WARNINGS[microphone.state])


def _warn_if_slow(microphone: Microphone) -> None:
    if microphone.state == "slow":
        _warn(microphone)


def _complain(problem: object) -> None:
    print("igroskaz:", " ".join(str(problem).splitlines()), file=sys.stderr)
