"""Plays any game through its views, as a program that knows no rules would."""

from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.rooms.lobby.offers import CHANGES

NAMES = ("Petya", "Lena", "Danila", "Ivan", "Olya")
EVERY_GAME = tuple(PLUGINS)
NOT_PLAYING = {*CHANGES, "microphone", "undo", "close"}


def moves(view):
    """The game's own actions, with any words filled in."""
    offered = (action for action in view["actions"] if action["type"] not in NOT_PLAYING)
    return [{**a, "text": "Far away and long ago."} if "text" in a else a for a in offered]


def pick(view, dice):
    """A move, with each type as likely as another. None if there is none."""
    offered = moves(view)
    if not offered:
        return None
    type = dice.choice(sorted({action["type"] for action in offered}))
    return dice.choice([action for action in offered if action["type"] == type])


def play_on(scene, players, dice, steps):
    """Returns how many moves were made. A refused one fails the test."""
    made = 0
    for _ in range(steps):
        able = [(p, move) for p in players if (move := pick(p.view, dice))]
        if able:
            player, move = dice.choice(able)
            player.post(move)
            made += 1
        scene.wait(dice.choice([2, 2, 11]) if able else 31)
    return made


def lasting(view):
    """A view without what is true only of this moment."""
    players = [{**player, "online": None} for player in view["players"]]
    passing = dict.fromkeys(("now", "live", "notices", "prompts", "join_url", "microphones"))
    return {**view, **passing, "players": players}
