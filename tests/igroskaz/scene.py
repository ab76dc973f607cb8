"""A room with no server: the test deals the hands, turns the clock and says what was heard."""

import itertools
from dataclasses import replace

from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.lobby.choices import choice
from igroskaz.rooms.record import TABLE, Record
from igroskaz.rooms.room import Room
from igroskaz.rooms.saves.log import Log
from igroskaz.rooms.transaction import Transaction
from tests.igroskaz.party import find, keyword_matcher
from voice.commands.reader import CommandReader
from voice.events import Commanded, Matched, Mention, Phrase


class Actor:
    def __init__(self, scene, number):
        self.scene, self.number = scene, number

    @property
    def view(self):
        return self.scene.room.view(self.number)

    @property
    def hand(self):
        return [card["title"] for card in self.view["hand"]]

    def prompts(self, *kinds):
        shown = self.view["prompts"]
        return [(p["kind"], p["card"]) for p in shown if not kinds or p["kind"] in kinds]

    def can(self, type, **args):
        return find(self.view, type, **args)

    def post(self, action, **blanks):
        self.scene.room.post(self.number, {**action, **blanks})
        self.scene.deliver_matches()

    def do(self, type, blanks=None, **args):
        action = self.can(type, **args)
        assert action, f"{type} {args} is not on offer"
        self.post(action, **(blanks or {}))

    def types(self, text):
        self.do("say", {"text": text})

    def follows(self, kind):
        """Taps the button of a prompt."""
        view = self.view
        prompt = next(prompt for prompt in view["prompts"] if prompt["kind"] == kind)
        self.post(next(action for action in view["actions"] if action["id"] == prompt["action"]))


class Scene:
    def __init__(self, path, game="igroskaz", lang="en", mode=None, **options):
        self.wall = 1000.0
        self.taught = []
        self._asked, self._ids = [], itertools.count()
        log = Log(path, create=True)
        log.append(Transaction(Record("TESTS", "s", **choice(game, lang, mode, options)), 1, 0))
        self.room = Room(log, self, lambda: self.wall)
        self.table = Actor(self, TABLE)

    def default_deck(self, game):
        return None

    def changed(self, room):
        pass

    def match(self, room, phrase, text):
        self._asked.append((phrase, text))

    def teach_voice(self, room, phrase, seat, spoke):
        self.taught.append((phrase, seat, spoke))

    def deliver_matches(self):
        while self._asked:
            phrase, text = self._asked.pop(0)
            self.room.hear(Matched(phrase, tuple(self._matches(text))))

    def join(self, name, **wishes):
        return Actor(self, int(self.room.join(name, **wishes).partition(".")[0]))

    def begin(self, *names):
        players = [self.join(name) for name in names]
        self.table.do("start", {"first": 0})
        return players

    def deal(self, **hands):
        """Begins a game of Igroskaz in which each player holds just these titles."""
        players = self.begin(*hands)
        story = self.room.record.play
        cards = {card.title: card for card in hosting.deck(self.room.record).cards}
        dealt = [tuple(cards.pop(title) for title in hand) for hand in hands.values()]
        seats = tuple(replace(p, hand=hand) for p, hand in zip(story.players, dealt, strict=True))
        with self.room.event() as draft:
            draft.change(play=replace(story, players=seats, deck=tuple(cards.values())))
        return players

    def restart(self, downtime=0):
        self.room.log.close()
        self.wall += downtime
        self.room = Room(Log(self.room.log.path), self, lambda: self.wall)

    def wait(self, seconds):
        self.wall += seconds
        self.room.tick()

    def hears(self, text, *, seconds=2, doubtful=False, speaker=None):
        """A phrase is spoken from now on, and its events arrive as the worker sends them."""
        phrase, start = f"p{next(self._ids)}", self.wall
        self.wait(seconds)
        reading = CommandReader(self.room.table).read(text)
        for event in (
            *(Mention(phrase, match, self.wall) for match in self._matches(reading.narration)),
            Phrase(phrase, text, start, self.wall, reading.narration, doubtful),
            *(Commanded(phrase, command, self.wall) for command in reading.commands),
        ):
            self.room.hear(event, speaker)
        self.wait(0.5)
        return phrase

    @property
    def play(self):
        return self.table.view["play"]

    @property
    def applause(self):
        return [player["applause"] for player in self.play["players"]]

    def _matches(self, text):
        table = self.room.table
        return keyword_matcher(table.lang, table.cards).match(text)
