"""A seeded regression table for benchmarks."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def write_table(path: Path, rows: int, inputs: int) -> Matrix:
    """Writes and returns smooth but noisy rows, the target last. Every column spans [-1, 1]
    exactly, so a trainer that scales to that range sees the same numbers as one that does not."""
    rng = np.random.default_rng(0)
    mixing, x = rng.standard_normal((inputs, 6)) / np.sqrt(inputs), rng.uniform(-1, 1, (rows, inputs))
    hidden = x @ mixing
    y = np.sin(3 * hidden[:, :3]).sum(axis=1) + 2 * hidden[:, 3] * hidden[:, 4] + np.abs(hidden[:, 5])
    table = np.column_stack([x, y + 0.1 * rng.standard_normal(rows)])
    scaled: Matrix = 2 * (table - table.min(axis=0)) / np.ptp(table, axis=0) - 1
    header = ",".join([*(f"x{number}" for number in range(inputs)), "y"])
    np.savetxt(path, scaled, delimiter=",", header=header, comments="", fmt="%.17g")
    return scaled
