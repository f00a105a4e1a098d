"""How well `estimate --proof` forecasts the proofs that `proof build` then makes.

Each position of standard Al-Hawalees is from the start of another game, in which `net` meets random moves.
It counts if its proof has from a hundred to a million positions, whatever the forecast was.
"""

import argparse
import json
import math
import random
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import makool_cli

GAME = "hawalees"
DECADES = range(2, 6)
# Work that fills this much memory has well over a million positions.
MEMORY_GIB = 0.06

Trial = dict[str, Any]


def positions(count: int, seed: int) -> Iterator[str]:
    """Different positions, after three random plies and up to five more."""
    rng = random.Random(seed)
    games = makool_cli.match_games(
        "net:nodes=20000", "random", game=GAME, games=count, opening_plies=3, seed=seed
    )
    lines = (moves[: rng.randint(3, 8)] for game in games if len(moves := game["moves"].split()) > 8)
    for line in dict.fromkeys(map(" ".join, lines)):
        yield makool_cli.run("show", game=GAME, moves=line)["position"]


def trial(position: str) -> Trial:
    """The proof of a position and, if that counts, its forecast. Each has one thread."""
    task = {"game": GAME, "position": position, "threads": 1}
    with tempfile.TemporaryDirectory() as folder:
        proof = makool_cli.run("proof", "build", memory=MEMORY_GIB, out=Path(folder, "proof"), **task)
    counts = proof["result"] and decade(proof) in DECADES
    return {"proof": proof, "forecast": makool_cli.run("estimate", proof=True, **task) if counts else None}


def decade(proof: dict[str, Any]) -> int:
    return int(math.log10(max(proof["positions"], 1)))


def row(name: str, trials: list[Trial]) -> list[str]:
    def marks(proof: dict[str, Any], forecast: dict[str, Any]) -> list[bool]:
        winner = forecast["result"] == proof["result"]
        if forecast["positions"] is None:
            return [winner, False, False, False]
        held = [
            forecast[f"{key}_low"] <= proof[key] <= forecast[f"{key}_high"]
            for key in ["positions", "seconds"]
        ]
        return [winner, 1 / 3 <= forecast["positions"] / proof["positions"] <= 3, *held]

    columns = zip(*(marks(**own) for own in trials), strict=True)
    return [name, str(len(trials)), *(f"{sum(column) / len(trials):.1%}" for column in columns)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="the proofs that are built at once")
    parser.add_argument(
        "--log", type=Path, help="a file that keeps each trial, so that the same command goes on"
    )
    arguments = parser.parse_args()
    lines = arguments.log.read_text().splitlines() if arguments.log and arguments.log.exists() else []
    logged = {own["proof"]["position"]: own for own in map(json.loads, lines)}

    def kept(position: str) -> Trial:
        if position not in logged:
            logged[position] = trial(position)
            if arguments.log:
                with arguments.log.open("a") as log:
                    log.write(json.dumps(logged[position]) + "\n")
        return dict(logged[position])

    trials: list[Trial] = []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for own in pool.map(kept, positions(4 * arguments.positions, arguments.seed)):
            trials += [own] if own["forecast"] else []
            if len(trials) == arguments.positions:
                pool.shutdown(cancel_futures=True)
                break

    groups = {
        f"{10**power:,} to {10 ** (power + 1):,}": [own for own in trials if decade(own["proof"]) == power]
        for power in DECADES
    }
    header = ["Positions of the proof", "Proofs", "Right winner", "Size within a factor of 3"]
    rows = [row(name, group) for name, group in (groups | {"all": trials}).items() if group]
    makool_cli.print_table([*header, "Size in its interval", "Time in its interval"], rows)


if __name__ == "__main__":
    main()
