"""Kronecker-factored Levenberg-Marquardt against tuned Adam and SOAP, on Awale rows and 290-64-16-1.

All start from the same weights and see the same training and validation rows. The goal is the
validation error of ten passes of Adam. Every run is planned for its own number of passes, since each
method's steps shrink to nothing at its end.

Needs `pip install torch heavyball` besides requirements.txt.
"""

import argparse
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from safetensors.numpy import load_file

import makool_cli
import torch_peers
from torch_peers import Network, Recipe, Rows

# The best of the settings tried, by the validation error at these passes. Makool's own penalty did better
# than AdamW's decoupled decay.
ADAM = Recipe("Adam", passes=10, batch=2048, rate=0.028, betas=(0.985, 0.99), warmup=0.001)
SOAP = Recipe("SOAP", passes=3, batch=4096, rate=0.07, betas=(0.9, 0.99), warmup=0.02)
MAX_PASSES = 10


@dataclass(frozen=True)
class Result:
    method: str
    threads: int
    passes: int
    seconds: float
    error: float


def add_parts(source: Path, out: Path) -> pa.Table:
    """Writes the rows with a column `part`, 70/15/15 by game. As Makool does, it leaves out
    validation and test rows whose position is in a training row."""
    table = pq.read_table(source)
    # PyArrow cannot filter string views.
    table = table.cast(
        pa.schema(
            (field.name, pa.string() if field.type == pa.string_view() else field.type)
            for field in table.schema
        )
    )
    games = np.unique(table["game_id"].to_numpy(), return_inverse=True)[1]
    lots = np.random.default_rng(0).choice(3, games.max() + 1, p=[0.7, 0.15, 0.15])[games]
    positions = table["position"]
    seen = pc.is_in(positions, positions.filter(lots == 0).combine_chunks()).to_numpy()
    table = table.append_column("part", pa.array(["train", "validation", "test"]).take(lots))
    table = table.filter((lots == 0) | ~seen)
    pq.write_table(table, out)
    return table


def encode(table: pa.Table, part: str, model: Path) -> Rows:
    """The rows of one part as a value network sees them."""
    coding = makool_cli.description(model)
    rows = table.filter(pc.equal(table["part"], part))
    columns = []
    first = 0
    for column in coding["inputs"]:
        counts = rows[column["name"]].to_numpy().astype(np.int32)
        columns.append(first + counts.clip(0, column["levels"] - 1))
        first += column["levels"]
    targets = rows[coding["target"]["columns"][0]].to_numpy()
    return Rows(np.column_stack(columns), targets.astype(np.float32))


class Bench:
    def __init__(self, source: Path, folder: Path, hidden: str, repeats: int) -> None:
        self.data = folder / "parts.parquet"
        self.model = folder / "model.safetensors"
        self.hidden = hidden
        self.repeats = repeats
        table = add_parts(source, self.data)
        self.run_makool(passes=0, threads=1)
        self.start = load_file(self.model)
        self.training = encode(table, "train", self.model)
        self.validation = encode(table, "validation", self.model)

    def run_makool(self, passes: int, threads: int) -> Result:
        flags = {"split_column": "part", "hidden": self.hidden, "curvature": "kronecker", "max_fail": 0}
        flags["activation"] = "isru"
        makool_cli.run("train", data=self.data, out=self.model, epochs=passes, threads=threads, **flags)
        last = makool_cli.description(self.model)["history"]["epochs"][-1]
        return Result("Kronecker LM", threads, passes, last["seconds"], last["validation"])

    def ours(self, passes: int, threads: int, repeats: int) -> Result:
        """The fastest of some runs. Its time includes measuring the errors after each pass."""
        result = min((self.run_makool(passes, threads) for _ in range(repeats)), key=lambda run: run.seconds)
        if not np.isclose(Network(load_file(self.model)).error(self.validation), result.error, rtol=1e-4):
            raise SystemExit("Makool and the peers disagree on the validation error of the same weights")
        return result

    def peer(self, recipe: Recipe, repeats: int) -> Result:
        """The fastest of some runs."""
        networks = [Network(self.start) for _ in range(repeats)]
        seconds = min(torch_peers.train(network, self.training, recipe) for network in networks)
        return Result(recipe.optimiser, 1, recipe.passes, seconds, networks[0].error(self.validation))

    def compare(self) -> None:
        goal = self.peer(ADAM, self.repeats)
        results = [self.peer(replace(ADAM, passes=4), 1), goal, self.peer(SOAP, 1)]
        for passes in range(2, MAX_PASSES + 1):
            results.append(self.ours(passes, 1, 1))
            if results[-1].error <= goal.error:
                break
        results.pop()
        one = self.ours(passes, 1, self.repeats)
        two = self.ours(passes, 2, self.repeats)
        results += [one, two]
        if passes < MAX_PASSES:
            results.append(self.ours(MAX_PASSES, 1, 1))

        print(
            f"{len(self.training.targets):,} training and {len(self.validation.targets):,} validation rows\n"
        )
        header = ["method", "threads", "passes", "seconds", "÷ Adam's ten", "validation MSE", "goal met"]
        makool_cli.print_table(header, [cells(result, goal) for result in results])
        print(f"Two threads are {one.seconds / two.seconds:.2f} times as fast as one.")


def cells(result: Result, goal: Result) -> list[str]:
    times = [f"{result.seconds:.2f}", f"{result.seconds / goal.seconds:.2f}"]
    met = "yes" if result.error <= goal.error else "no"
    return [result.method, str(result.threads), str(result.passes), *times, f"{result.error:.5f}", met]


def main() -> None:
    parser = argparse.ArgumentParser(description="Levenberg-Marquardt against Adam and SOAP.")
    parser.add_argument("--data", type=Path, help="Awale positions from `generate`, to save making them")
    parser.add_argument("--rows", type=int, default=1_300_000, help="the rows to generate")
    parser.add_argument("--hidden", default="64,16", help="the peers are tuned for the default")
    parser.add_argument("--repeats", type=int, default=3, help="the runs behind each time that is compared")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = arguments.data or folder / "awale.parquet"
        if arguments.data is None:
            makool_cli.run("generate", game="awale", rows=arguments.rows, agent="alphabeta", out=source)
        Bench(source, folder, arguments.hidden, arguments.repeats).compare()


if __name__ == "__main__":
    main()
