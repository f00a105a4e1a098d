"""One whole LM epoch on Awale rows against NumPy's f32 JᵀJ alone, one thread each."""

import argparse
import tempfile
import timeit
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import makool_cli

SLICE = 8192


def dense_seconds(rows: int, weights: int) -> float:
    """The best of three `J.T @ J` on a slice, which NumPy hands to ssyrk, scaled by the rows."""
    jacobian = np.random.default_rng(0).standard_normal((SLICE, weights), dtype=np.float32)
    with threadpool_limits(1):
        return min(timeit.repeat(lambda: jacobian.T @ jacobian, number=1, repeat=3)) * rows / SLICE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=360_000)
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder:
        data, model = Path(folder, "positions.parquet"), Path(folder, "model.safetensors")
        makool_cli.run("generate", game="awale", rows=rows, agent="alphabeta:depth=6", out=data)
        fit = makool_cli.run(
            "train", data=data, out=model, split="1,0,0", full_batch=True, epochs=3, threads=1
        )
        ends = [epoch["seconds"] for epoch in makool_cli.description(model)["history"]["epochs"]]
    epoch, dense = min(np.diff(ends)), dense_seconds(rows, fit["weights"])
    print(f"{fit['train']['rows']} rows, {fit['weights']} weights")
    print(f"makool, the best of {fit['epochs']} epochs: {epoch:.2f} s (mean {np.diff(ends).mean():.2f} s)")
    print(f"ssyrk: {dense:.1f} s\nratio: {dense / epoch:.1f}")


if __name__ == "__main__":
    main()
