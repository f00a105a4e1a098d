"""Levenberg-Marquardt against Adam, by the time to a validation error, on one thread each.

Burn's kernels must be optimised for this to be fair:

    cargo build --profile kernels
    MAKOOL=target/kernels/makool python scripts/bench_adam.py
"""

import argparse
import tempfile
from pathlib import Path

import makool_cli
from synthetic import write_table

# Levels of error, as multiples of the best that either method reaches.
LEVELS = [2.0, 1.3, 1.1, 1.02]


def compare(data: Path, folder: Path, settings: dict[str, dict[str, object]]) -> None:
    curves = {}
    for method, flags in settings.items():
        model = folder / f"{method}.safetensors"
        makool_cli.run("train", data=data, method=method, out=model, threads=1, **flags)
        epochs = makool_cli.description(model)["history"]["epochs"]
        curves[method] = [(epoch["seconds"], epoch["validation"]) for epoch in epochs]
    least = {method: min(error for _, error in curve) for method, curve in curves.items()}
    goals = [level * min(least.values()) for level in LEVELS]

    def seconds_to(method: str, goal: float) -> str:
        return next((f"{seconds:.3g} s" for seconds, error in curves[method] if error <= goal), "never")

    rows = [
        [
            method,
            *(seconds_to(method, goal) for goal in goals),
            f"{least[method]:.4g}",
            f"{curve[-1][0]:.3g} s",
        ]
        for method, curve in curves.items()
    ]
    makool_cli.print_table([data.name, *(f"to {goal:.4g}" for goal in goals), "best", "whole run"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Levenberg-Marquardt against Adam.")
    parser.add_argument("--table", type=Path, help="a small table of your own, in place of the synthetic one")
    parser.add_argument("--rows", type=int, default=400_000, help="the Awale rows")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table, positions = arguments.table or folder / "synthetic.csv", folder / "awale.parquet"
        if arguments.table is None:
            write_table(table, 1030, 8)
        compare(table, folder, {"lm": {"max_fail": 20}, "adam": {"max_fail": 200}})
        makool_cli.run("generate", game="awale", rows=arguments.rows, agent="alphabeta", out=positions)
        compare(positions, folder, {"lm": {}, "adam": {}})


if __name__ == "__main__":
    main()
