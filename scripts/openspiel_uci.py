"""OpenSpiel's MCTS as a UCI engine for Awale. `go nodes N` runs N simulations.

pip install open_spiel
makool match --game awale net:ms=10 "uci:cmd=python scripts/openspiel_uci.py,nodes=10000"
"""

import argparse
import sys
from typing import Any

import pyspiel

LETTERS = ["ABCDEF", "abcdef"]
# The exploration constant of OpenSpiel's own MCTS example, which also turns its solver on.
EXPLORATION = 2.0


def replay(game: Any, words: list[str]) -> Any:
    """The state after `startpos [moves MOVES]`."""
    if words[:1] != ["startpos"]:
        raise ValueError("only startpos is known")
    state = game.new_initial_state()
    for letter in "".join(words[2:]):
        action = -1 if state.is_terminal() else LETTERS[state.current_player()].find(letter)
        if action not in state.legal_actions():
            raise ValueError(f"{letter} is not legal")
        state.apply_action(action)
    return state


def best_move(game: Any, state: Any, simulations: int, seed: int) -> str:
    if state.is_terminal():
        return "0000"
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, rollouts, EXPLORATION, simulations, 1000, True, seed, False)
    return LETTERS[int(state.current_player())][int(bot.step(state))]


def main() -> None:
    parser = argparse.ArgumentParser(description="OpenSpiel's MCTS as a UCI engine for Awale.")
    parser.add_argument("--simulations", type=int, default=10_000, help="unless go names nodes")
    arguments = parser.parse_args()
    game = pyspiel.load_game("oware")
    state = game.new_initial_state()
    for seed, line in enumerate(sys.stdin):
        try:
            match line.split():
                case ["uci"]:
                    print("id name OpenSpiel MCTS\nuciok")
                case ["isready"]:
                    print("readyok")
                case ["position", *words]:
                    state = replay(game, words)
                case ["go", *words]:
                    limits = dict(zip(words, words[1:], strict=False))
                    print(
                        "bestmove",
                        best_move(game, state, int(limits.get("nodes", arguments.simulations)), seed),
                    )
                case ["quit"]:
                    return
        except ValueError as error:
            print("info string", error)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
