"""Speech from players whose voices are known, with no sound: the listener's events for a text."""

import itertools
from dataclasses import replace

from tests.igroskaz.party import keyword_matcher
from voice.commands.reader import CommandReader
from voice.events import Commanded, Mention, Phrase

_ids = itertools.count()


def speak(scene, name, text, *, seconds=2, read=None, match=None, doubtful=False):
    """Lets the words be said, and returns their events. A name of None is an unknown voice."""
    table = scene.room.table
    reading = (read or CommandReader(table).read)(text)
    matches = (match or keyword_matcher(table.lang, table.cards).match)(reading.narration)
    voice = {"speaker": name, "ruled_out": frozenset(set(table.players) - {name} if name else ())}
    phrase, start = f"v{next(_ids)}", scene.wall
    scene.wait(seconds)
    commands = [replace(c, doubtful=True) if doubtful else c for c in reading.commands]
    narration = text if doubtful else reading.narration
    events = [
        *(Mention(phrase, found, scene.wall, **voice) for found in matches),
        Phrase(phrase, text, start, scene.wall, narration, **voice),
        *(Commanded(phrase, command, scene.wall, start, **voice) for command in commands),
    ]
    scene.wait(0.5)
    return events


def deliver(scene, events, phone=None):
    for event in events:
        scene.room.hear(event, phone)
    return events[-1].phrase


def says(scene, name, text, *, phone=None, **how):
    """The words are said and decoded at once. Returns the listener's id of their phrase."""
    return deliver(scene, speak(scene, name, text, **how), phone)


def tale(scene):
    """Each line of the tale, with its teller's name."""
    view = scene.table.view
    lines = (e for e in view["tale"] if e["type"] == "phrase" and not e["struck"])
    return [(view["players"][line["seat"]]["name"], line["text"]) for line in lines]


def notices(scene):
    return [notice["code"] for notice in scene.table.view["notices"]]
