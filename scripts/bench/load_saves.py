"""How large a saved game grows. No model runs: the events of speech are made up, on a fast clock.

python -m scripts.bench.load_saves [--lang ru]
"""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

from games.game import Seat
from igroskaz import plugins
from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.lobby.choices import choice
from igroskaz.rooms.record import TABLE, Record
from igroskaz.rooms.room import Room
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.transaction import Transaction
from voice.events import Level, Phrase, Preview

PLAYERS = 6
PHRASE_SECONDS = 4
PHRASE_WORDS = 10  # 150 words a minute, with no pause.
PHRASES_PER_TURN = 10
PHRASES_PER_CARD = 25


class NoParty:
    def changed(self, room: RoomState) -> None: ...

    def match(self, room: RoomState, phrase: str, text: str) -> None: ...

    def teach_voice(self, room: RoomState, phrase: str, seat: Seat, spoke: bool) -> None: ...

    def choose_microphone(self, room: RoomState, source: str) -> None: ...

    def default_deck(self, game: str) -> Any: ...


class Talk:
    def __init__(self, path: Path, lang: str) -> None:
        self.wall = 0.0
        log = Log(path, create=True)
        fields = choice("igroskaz", lang, None, {})
        log.append(Transaction(Record("BENCH", "secret", **fields), 1, 0.0))
        self.room = Room(log, NoParty(), lambda: self.wall)
        for seat in range(PLAYERS):
            self.room.join(f"Player {seat}")
        self.tap(TABLE, "start")
        self.room.set_hearing(True)
        endings = hosting.deck(self.room.record).endings
        self._words = [word.strip(".,!?").lower() for e in endings for word in e.text.split()]
        self._dice = Random(0)

    def tap(self, number: int, type: str) -> None:
        actions = self.room.view(number)["actions"]
        if action := next((each for each in actions if each["type"] == type), None):
            self.room.post(number, action)

    def say(self, count: int) -> None:
        text = " ".join(self._dice.choices(self._words, k=PHRASE_WORDS)).capitalize() + "."
        id, start = f"p{count}", self.wall
        for _ in range(PHRASE_SECONDS):
            self.wall += 1
            self.room.tick()
            self.room.hear(Level(self.wall, 0.5, True))
            self.room.hear(Preview(id, text, start, self.wall))
        self.room.hear(Phrase(id, text, start, self.wall, text))
        teller = self.room.record.players[self.room.view(TABLE)["play"]["storyteller"]].number
        if count % PHRASES_PER_CARD == 0:
            self.tap(teller, "lay")
        if count % PHRASES_PER_TURN == 0:
            self.tap(teller, "pass")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", default="ru")
    lang = parser.parse_args().lang
    plugins.load()
    marks = {300: "300 spoken phrases", 3600 // PHRASE_SECONDS: "An hour of talk"}
    with tempfile.TemporaryDirectory() as folder:
        talk = Talk(path := Path(folder) / "room.sqlite", lang)
        for count in range(1, max(marks) + 1):
            talk.say(count)
            if count in marks:
                told = sum(e["type"] == "phrase" for e in talk.room.chronicle.entries())
                assert told == count, f"only {told} phrases are in the tale"
                talk.room.log.close()
                began, log = time.process_time(), Log(path)
                log.record(log.length)
                print(
                    f"{marks[count]}: {log.length} events, {path.stat().st_size / 1000:.0f} KB, "
                    f"opened in {(time.process_time() - began) * 1000:.0f} ms of processor time"
                )


if __name__ == "__main__":
    main()
