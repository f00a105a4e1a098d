"""Spreads the shards of one `makool generate` over a Dask cluster.

    python scripts/dask_generate.py --shards 64 --out shards -- --game awale --rows 10000000

What follows -- goes to `makool generate`. The workers need that binary, any file that it names and the
--out folder under the same paths as here. Run the same command again to make the shards that are missing.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster, as_completed

import makool_cli

RECIPE = "recipe.json"


def make_shard(command: list[str], folder: str, path: str) -> None:
    """Runs on a worker. makool gives a file its name only when it is whole."""
    if not Path(path).exists():
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode != 0:
            raise RuntimeError(done.stderr.strip() or f"makool ended with status {done.returncode}")


def claim(folder: Path, recipe: dict[str, Any]) -> None:
    """Makes sure that any shards in the folder belong to this run."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / RECIPE
    if any(folder.glob("shard-*.parquet")):
        if not path.exists() or path.read_text() != json.dumps(recipe):
            raise SystemExit(
                f"error: {folder} holds the shards of another run (see its {RECIPE}); give another --out"
            )
    else:
        path.write_text(json.dumps(recipe))


@contextmanager
def connect(arguments: argparse.Namespace) -> Iterator[Any]:
    """A client of the cluster that the arguments name. One that is started here also ends here."""
    if arguments.scheduler:
        with Client(arguments.scheduler) as client:
            yield client
        return
    cluster: Any
    if arguments.slurm:
        from dask_jobqueue.slurm import SLURMCluster

        cluster = SLURMCluster(n_workers=arguments.workers, cores=1, job_cpu=arguments.threads)
    else:
        cluster = LocalCluster(
            n_workers=arguments.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        )
    with cluster, Client(cluster) as client:
        yield client


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--shards", type=int, required=True, help="the number of parts")
    parser.add_argument("--out", type=Path, required=True, help="the folder for them")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="use a running cluster, not this machine")
    where.add_argument(
        "--slurm", action="store_true", help="start Slurm jobs, as Dask's jobqueue.slurm settings say"
    )
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="the workers or jobs to start")
    parser.add_argument("--threads", type=int, default=1, help="makool's threads for each shard")
    parser.add_argument("--retries", type=int, default=2, help="how often a shard that fails is tried again")
    parser.add_argument("generate", nargs="+", help="the arguments of makool generate")
    arguments = parser.parse_args()
    if min(arguments.shards, arguments.workers, arguments.threads, arguments.retries + 1) < 1:
        parser.error("--shards, --workers and --threads must be at least 1, and --retries at least 0")
    if own := {word.split("=")[0] for word in arguments.generate} & {"--shard", "--out", "--threads"}:
        parser.error(f"leave {', '.join(sorted(own))} out after --; this script sets it")
    return arguments


def main() -> None:
    arguments = parse()
    binary = shutil.which(makool_cli.BINARY) or shutil.which("makool")
    if binary is None:
        raise SystemExit("error: there is no makool; build it, or name it in MAKOOL")
    folder, count = arguments.out.resolve(), arguments.shards
    claim(folder, {"shards": count, "generate": arguments.generate})
    paths = {f"{k}/{count}": folder / f"shard-{k:0{len(str(count))}}.parquet" for k in range(1, count + 1)}
    missing = {shard: str(path) for shard, path in paths.items() if not path.exists()}
    print(f"{count - len(missing)} of {count} shards are there already", file=sys.stderr)

    if missing:
        generate = [
            os.path.abspath(binary),
            "generate",
            *arguments.generate,
            f"--threads={arguments.threads}",
        ]
        with connect(arguments) as client:
            # Dask itself gives the shard of a lost worker to another.
            shards = {}
            for shard, path in missing.items():
                command = [*generate, f"--shard={shard}", f"--out={path}"]
                future = client.submit(
                    make_shard, command, os.getcwd(), path, retries=arguments.retries, pure=False
                )
                shards[future] = shard
            for future in as_completed(shards):
                if (error := future.exception()) is not None:
                    raise SystemExit(f"shard {shards[future]} has failed: {error}")
                print(f"shard {shards[future]} is done", file=sys.stderr, flush=True)
    if lost := [path.name for path in paths.values() if not path.exists()]:
        raise SystemExit(
            f"error: {lost[0]} is not in {folder}; the workers must share that folder with this machine"
        )
    print(f"All {count} shards are in {folder}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        raise SystemExit(f"error: {error}") from None
