"""Writes sample saves in the present format: python -m tests.igroskaz.storage.save_samples FOLDER

Each sample is a game played at random until it reaches one kind of moment, with what its screens
showed then. The samples of a released format are never written again.
"""

import json
import sys
from pathlib import Path
from random import Random

from tests.igroskaz.playing import NAMES, moves, pick
from tests.igroskaz.scene import Actor, Scene

KEPT = ("version", "game", "lang", "mode", "options", "phase", "hand", "play", "tale", "paused")
ATTEMPTS = 200
LONGEST_ATTEMPT_MOVES = 40


def in_contest(kind, stage):
    def reached(play):
        contest = play["contest"]
        has_ballot = contest and any(question["voted"] for question in contest["questions"])
        is_it = contest and (contest["kind"], contest["stage"]) == (kind, stage)
        return is_it and (stage != "vote" or has_ballot)

    return reached


def in_stage(stage):
    return lambda play: play["stage"] == stage and play["round"] > 1


def play_until(reached, *favourite_moves):
    """Makes a favourite move whenever one is on offer, and a random one otherwise."""

    def arrange(scene, dice):
        players = scene.begin(*NAMES[:4])
        if narrator := scene.table.can("say"):
            scene.table.post(narrator, text="Жил-был король, и было у него три дочери.")
        for _ in range(LONGEST_ATTEMPT_MOVES):
            offered = [(player, move) for player in players for move in moves(player.view)]
            liked = ([(p, m) for p, m in offered if m["type"] == t] for t in favourite_moves)
            anything = [(p, move) for p in players if (move := pick(p.view, dice))]
            able = next(filter(None, liked), anything)
            if able:
                player, move = dice.choice(able)
                player.post(move)
            if reached(scene.play):
                return True
            scene.wait(2 if able else 11)
        return False

    return arrange


def printed_game(scene, dice):
    petya, lena = scene.begin("Petya", "Lena")
    for player, title in ((petya, "Самовар"), (petya, "Трактирщик"), (lena, "Чердак")):
        player.do("enter", {"title": title, "kind": "object"})
    lena.do("write_ending", {"words": "И чай не остыл."})
    petya.types("На столе стоял самовар.")
    petya.do("lay")
    return True


def second_game(scene, dice):
    """A finished tale behind it, a move to undo, a watcher, a lock and a break."""
    petya, _ = scene.deal(Petya=["Рыцарь", "Лес"], Lena=["Птица"])
    petya.types("Рыцарь заблудился.")
    petya.do("lay")
    scene.table.do("close")
    scene.table.do("again")
    scene.join("Olya", watch=True)
    scene.table.do("start", {"first": 0})
    petya.types("А в другой сказке всё было иначе.")
    petya.do("lay")
    scene.table.do("lock")
    scene.table.do("pause")
    return True


def first_story(scene, dice):
    scene.table.do("guide")
    return True


def scoresheet(scene, dice):
    scene.begin(*NAMES[:4])
    return True


def naming_an_owner(scene, dice):
    players = scene.begin(*NAMES[:4])
    for _ in range(LONGEST_ATTEMPT_MOVES):
        if roller := next((player for player in players if player.can("roll")), None):
            roller.do("roll")
        scene.wait(4)
        if scene.play["round"]["phase"] == "racing":
            dice.choice(players).do("cover", card=scene.room.record.play.targets[0])
            scene.wait(1)
        if scene.play["round"]["naming"]:
            return True
    return False


IGROSKAZ = {"game": "igroskaz"}
SAMPLES = {
    "dispute": (IGROSKAZ, play_until(in_contest("dispute", "vote"), "vote", "dispute")),
    "challenge-version": (IGROSKAZ, play_until(in_contest("challenge", "version"), "challenge")),
    "challenge-vote": (IGROSKAZ, play_until(in_contest("challenge", "vote"), "challenge", "vote")),
    "objection": (IGROSKAZ, play_until(in_contest("objection", "vote"), "vote")),
    "call-answer": (IGROSKAZ, play_until(in_contest("call", "answer"), "call", "lay")),
    "call-vote": (
        IGROSKAZ,
        play_until(in_contest("call", "vote"), "vote", "ask_vote", "call", "lay"),
    ),
    "ending": (
        {**IGROSKAZ, "pace": "off"},
        play_until(
            lambda play: play["finale"] and play["finale"]["accepted"],
            *("accept_ending", "ending", "lay"),
        ),
    ),
    "printed": ({**IGROSKAZ, "printed": True}, printed_game),
    "second-game": (IGROSKAZ, second_game),
    "first-story": ({"game": "novosely"}, first_story),
    "imaginarium-add": ({"game": "imaginarium"}, play_until(in_stage("add"), "vote", "add")),
    "imaginarium-vote": (
        {"game": "imaginarium"},
        play_until(
            lambda play: in_stage("vote")(play) and len(play["thinking"]) == 2, "vote", "add"
        ),
    ),
    "imaginarium-scoresheet": ({"game": "imaginarium", "printed": True}, scoresheet),
    "novosely-race": (
        {"game": "novosely", "mode": "3"},
        play_until(lambda play: play["round"]["phase"] == "racing" and play["round"]["verdicts"]),
    ),
    "novosely-naming": ({"game": "novosely", "mode": "2"}, naming_an_owner),
}


def save(folder, name):
    choice, arrange = SAMPLES[name]
    path = folder / f"{name}.sqlite"
    for seed in range(ATTEMPTS):
        scene = Scene(path, lang="ru", **choice)
        reached = arrange(scene, Random(seed))
        numbers = [0, *(player.number for player in scene.room.record.players)]
        views = {number: kept(Actor(scene, number).view) for number in numbers}
        scene.room.log.close()
        if reached:
            path.with_suffix(".json").write_text(json.dumps(views, ensure_ascii=False), "utf-8")
            return
        path.unlink()
    sys.exit(f"no game reached {name}")


def kept(view):
    return {key: view[key] for key in KEPT if key in view}


if __name__ == "__main__":
    for name in sys.argv[2:] or SAMPLES:
        save(Path(sys.argv[1]), name)
