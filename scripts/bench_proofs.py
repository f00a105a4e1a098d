"""The sizes of proofs that the proof-cost estimator guides, against those by the value network alone.

Each position is reached from the standard board by `net`'s moves for South and random ones for North.
"""

import argparse
import random
import tempfile
from itertools import compress
from pathlib import Path

import makool_cli

GAME = "hawalees"
AGENTS = {"proof-cost estimator": "net", "value network alone": "net:proof_cost=none"}


def sample(plies: int, chance: random.Random) -> str:
    """A position with South to move."""
    moves = ["L"]
    while (shown := makool_cli.run("show", game=GAME, moves=" ".join(moves)))["legal"]:
        if len(moves) == plies:
            return str(shown["position"])
        if len(moves) % 2:
            moves.append(chance.choice(shown["legal"]))
        else:
            found = makool_cli.run("search", game=GAME, moves=" ".join(moves), agent="net:nodes=50000")
            moves.append(found["move"])
    return sample(plies, chance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--moves", type=int, default=5, help="the moves of each side before a position")
    parser.add_argument("--minutes", type=float, default=0.5, help="the most time for a proof")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    positions = [sample(2 * arguments.moves, chance) for _ in range(arguments.positions)]

    def prove(position: str, agent: str) -> dict[str, float]:
        with tempfile.TemporaryDirectory() as folder:
            settings = {"minutes": arguments.minutes, "expect": "first", "out": Path(folder) / "proof"}
            return makool_cli.run("proof", "build", game=GAME, position=position, agent=agent, **settings)

    proofs = {name: [prove(position, agent) for position in positions] for name, agent in AGENTS.items()}
    # An open proof has no size, so only positions that both guides proved are compared.
    both = [all(proof["result"] for proof in pair) for pair in zip(*proofs.values(), strict=True)]
    rows = [
        [
            name,
            str(sum(not proof["result"] for proof in own)),
            f"{sum(proof['positions'] for proof in compress(own, both)):,}",
            f"{sum(proof['seconds'] for proof in own):.0f}",
        ]
        for name, own in proofs.items()
    ]
    makool_cli.print_table(["Guide", "Left open", f"Positions in the {sum(both)} others", "Seconds"], rows)


if __name__ == "__main__":
    main()
