"""OpenSpiel's MCTS as a UCI engine for Awale or Lines of Action. `go nodes N` runs N simulations.

pip install open_spiel
makool match --game loa net:ms=50 "uci:cmd=python scripts/openspiel_uci.py --game loa,nodes=1000"
"""

import argparse
import sys
from typing import Any

import pyspiel

GAMES = {"awale": "oware", "loa": "lines_of_action"}
# The exploration constant of OpenSpiel's own MCTS example, which also turns its solver on.
EXPLORATION = 2.0


def replay(name: str, words: list[str]) -> Any:
    """The state after `startpos [moves MOVES]`.

    OpenSpiel draws Lines of Action at the first repetition and Makool at the second, so moves that
    only lead back to an earlier position are left out.
    """
    if words[:1] != ["startpos"]:
        raise ValueError("only startpos is known")
    state = pyspiel.load_game(GAMES[name]).new_initial_state()
    earlier: dict[tuple[str, int], Any] = {}
    for ply, move in enumerate("".join(words[2:]) if name == "awale" else words[2:]):
        actions = {state.action_to_string(action): action for action in state.legal_actions()}
        if move not in actions:
            raise ValueError(f"{move} is not legal")
        earlier.setdefault((board(state), ply % 2), state)
        state = state.child(actions[move])
        if name == "loa":
            state = earlier.get((board(state), (ply + 1) % 2), state)
    return state


def board(state: Any) -> str:
    return str(state).partition("Current player")[0]


def best_move(state: Any, simulations: int, seed: int) -> str:
    if state.is_terminal():
        return "0000"
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(state.get_game(), rollouts, EXPLORATION, simulations, 1000, True, seed, False)
    return str(state.action_to_string(bot.step(state)))


def main() -> None:
    parser = argparse.ArgumentParser(description="OpenSpiel's MCTS as a UCI engine.")
    parser.add_argument("--game", choices=GAMES, default="awale")
    parser.add_argument("--simulations", type=int, default=10_000, help="unless go names nodes")
    arguments = parser.parse_args()
    state = replay(arguments.game, ["startpos"])
    for seed, line in enumerate(sys.stdin):
        try:
            match line.split():
                case ["uci"]:
                    print("id name OpenSpiel MCTS\nuciok")
                case ["isready"]:
                    print("readyok")
                case ["position", *words]:
                    state = replay(arguments.game, words)
                case ["go", *words]:
                    limits = dict(zip(words, words[1:], strict=False))
                    print("bestmove", best_move(state, int(limits.get("nodes", arguments.simulations)), seed))
                case ["quit"]:
                    return
        except ValueError as error:
            print("info string", error)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
