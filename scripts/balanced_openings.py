"""Prints openings of random moves that a search of the shipped network finds nearly even."""

import argparse
import subprocess

import makool_cli

PLIES = 6
MOST_SCORE = 200


def candidates(game: str, count: int, plies: int, seed: int) -> list[str]:
    games = makool_cli.match_games(
        "random", "random", game=game, games=2 * count, opening_plies=plies, seed=seed
    )
    return [played["opening"] for played in games[::2]]


def scores(game: str, openings: list[str], depth: int) -> list[int]:
    commands = "setoption name ScoreInSeeds value false\n" + "".join(
        f"ucinewgame\nposition startpos moves {moves}\ngo depth {depth}\n" for moves in openings
    )
    line = makool_cli.command("uci", game=game, agent="net:tables=none,classifier=none,hash=1")
    answers = subprocess.run(line, input=commands, capture_output=True, encoding="utf-8", check=True).stdout
    return [int(search.rsplit("score cp ", 1)[1].split()[0]) for search in answers.split("bestmove")[:-1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--candidates", type=int, default=1500)
    parser.add_argument("--plies", type=int, default=PLIES)
    parser.add_argument("--depth", type=int, default=14)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    game, plies, depth = arguments.game, arguments.plies, arguments.depth
    openings = candidates(game, arguments.candidates, plies, arguments.seed)
    print(f"# {game}: {plies} random plies, scored within ±{MOST_SCORE} by net at depth {depth}.")
    print("# Made by scripts/balanced_openings.py.")
    for moves, score in zip(openings, scores(game, openings, depth), strict=True):
        if abs(score) <= MOST_SCORE:
            print(moves if "-" in moves else moves.replace(" ", ""))


if __name__ == "__main__":
    main()
