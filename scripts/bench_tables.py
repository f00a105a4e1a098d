"""Times reading a large CSV file against pandas, and training on a wide one against a narrower one."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import makool_cli


def best_seconds(jobs: list[Callable[[], object]], repeats: int) -> list[float]:
    """The jobs take turns, so that a change in the machine's speed meets them all."""

    def timed(job: Callable[[], object]) -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    rounds = [[timed(job) for job in jobs] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def write_table(path: Path, rows: int, columns: int) -> Path:
    cells = np.random.default_rng(1).normal(size=(rows, columns)).round(6)
    pd.DataFrame(cells).add_prefix("x").to_csv(path, index=False)
    return path


def read(path: Path, threads: int) -> None:
    """`train` reads every cell before it finds that the target is not there."""
    line = makool_cli.command(
        "train", data=path, target="absent", out=path.with_name("model"), threads=threads
    )
    if "no column" not in (message := subprocess.run(line, capture_output=True, encoding="utf-8").stderr):
        raise SystemExit(message)


def read_by_pandas(path: Path, threads: int) -> None:
    with pd.option_context("mode.max_threads", threads):
        pd.read_csv(path)


def train(path: Path) -> None:
    makool_cli.run("train", data=path, hidden=2, epochs=3, out=path.with_name("model"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as name:
        long = write_table(Path(name, "long.csv"), 535_000, 20)
        wide, wider = (write_table(Path(name, f"{columns}.csv"), 40, columns) for columns in [4500, 45_000])
        results = {
            f"reading {long.stat().st_size / 1e6:.0f} MB against pandas, threads={threads}": best_seconds(
                [partial(job, long, threads) for job in [read, read_by_pandas]], repeats
            )
            for threads in [1, 2]
        }
        results["training on 45,000 columns, against 4,500"] = best_seconds(
            [partial(train, wider), partial(train, wide)], repeats
        )
    rows = [
        [job, f"{own:.2f}", f"{other:.2f}", f"{own / other:.2f}"] for job, (own, other) in results.items()
    ]
    makool_cli.print_table(["job", "seconds", "against", "ratio"], rows)


if __name__ == "__main__":
    main()
