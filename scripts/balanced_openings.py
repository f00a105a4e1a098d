"""Prints openings of random moves that a search of the shipped network finds nearly even."""

import argparse
import csv
import subprocess
import tempfile
from pathlib import Path

import makool_cli

PLIES = 6
DEPTH = 14
MOST_SCORE = 200


def candidates(game: str, count: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        games = Path(folder, "games.csv")
        makool_cli.run(
            "match", "random", "random", game=game, games=2 * count, opening_plies=PLIES, out=games
        )
        with games.open(newline="") as file:
            return [row["opening"] for row in csv.DictReader(file)][::2]


def scores(game: str, openings: list[str]) -> list[int]:
    commands = "".join(
        f"ucinewgame\nposition startpos moves {moves}\ngo depth {DEPTH}\n" for moves in openings
    )
    line = makool_cli.command("uci", game=game, agent="net:tables=none,hash=1")
    answers = subprocess.run(line, input=commands, capture_output=True, text=True, check=True).stdout
    return [int(search.rsplit("score cp ", 1)[1].split()[0]) for search in answers.split("bestmove")[:-1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--candidates", type=int, default=1500)
    arguments = parser.parse_args()
    openings = candidates(arguments.game, arguments.candidates)
    print(f"# {arguments.game}: {PLIES} random plies, scored within ±{MOST_SCORE} by net at depth {DEPTH}.")
    print("# Made by scripts/balanced_openings.py.")
    for moves, score in zip(openings, scores(arguments.game, openings), strict=True):
        if abs(score) <= MOST_SCORE:
            print(moves.replace(" ", ""))


if __name__ == "__main__":
    main()
