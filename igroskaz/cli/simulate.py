"""`igroskaz simulate`: plays games with random legal moves, checking invariants after each."""

import argparse

from games.game import Outcome, Setup
from games.simulation import simulate
from igroskaz.cli.arguments import add_json, add_lang
from igroskaz.console import BadInput, print_json
from igroskaz.plugin_api.registry import PLUGINS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(PLUGINS))
    parser.add_argument("--players", type=int, required=True, metavar="N")
    parser.add_argument("--mode", metavar="M", help="default: the game's first mode")
    parser.add_argument("--games", type=int, default=1, metavar="K", help="default: 1")
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="of the first game; the next has S+1"
    )
    add_lang(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.game not in PLUGINS:
        raise BadInput(f"there is no game {args.game!r}; choose from {', '.join(PLUGINS)}")
    game = PLUGINS[args.game].rules
    mode = game.modes[0] if args.mode is None else args.mode
    if mode not in game.modes:
        raise BadInput(f"{game.name} has no mode {mode!r}; choose from {', '.join(game.modes)}")
    players = game.players(mode)
    if args.players not in players:
        raise BadInput(
            f"{game.name} ({mode}) takes {players[0]} to {players[-1]} players, not {args.players}"
        )
    if args.games < 1:
        raise BadInput(f"--games must be at least 1, not {args.games}")
    all_finished = True
    for seed in range(args.seed, args.seed + args.games):
        outcome, actions = simulate(game, Setup(args.players, seed, mode), game.deck(args.lang))
        all_finished &= outcome is not None
        if args.json:
            print_json({"seed": seed, "actions": actions, **_result(outcome)})
        else:
            print(f"seed {seed}: {_summary(outcome)}, {actions} actions", flush=True)
    return 0 if all_finished else 1


def _result(outcome: Outcome | None) -> dict[str, object]:
    if outcome is None:
        return {"finished": False, "rounds": None, "scores": [], "winners": []}
    return {
        "finished": True,
        "rounds": outcome.rounds,
        "scores": outcome.scores,
        "winners": outcome.winners,
    }


def _summary(outcome: Outcome | None) -> str:
    if outcome is None:
        return "did not finish"
    scores, winners = list(outcome.scores), list(outcome.winners)
    return f"{outcome.rounds} rounds, scores {scores}, winning seats {winners}"
