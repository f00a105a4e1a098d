"""What the Dask scripts share: the cluster, its flags, and running makool on its workers."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster, wait

import makool_cli

RECIPE = "recipe.json"
# How often Slurm is asked for jobs in place of those that have ended.
POLL_SECONDS = 5


def start(main: Callable[[argparse.ArgumentParser], None], description: str) -> None:
    """Runs a script with a new parser. A failed command or file operation ends it without a traceback."""
    try:
        main(
            argparse.ArgumentParser(
                description=description, formatter_class=argparse.RawDescriptionHelpFormatter
            )
        )
    except subprocess.CalledProcessError as failure:
        raise SystemExit(failure.returncode) from None
    except OSError as error:
        raise SystemExit(f"error: {error}") from None


def parse(parser: argparse.ArgumentParser, own_flags: set[str]) -> argparse.Namespace:
    """Adds the cluster's flags, and makool's arguments after --, which may not hold `own_flags`."""
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="use a running cluster, not this machine")
    where.add_argument(
        "--slurm", action="store_true", help="start Slurm jobs, as Dask's jobqueue.slurm settings say"
    )
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="the workers or jobs to start")
    parser.add_argument("--threads", type=int, default=1, help="makool's threads for each part")
    parser.add_argument("--retries", type=int, default=2, help="how often a part that fails is tried again")
    parser.add_argument("words", nargs="+", help="the arguments for makool")
    arguments = parser.parse_args()
    if min(arguments.workers, arguments.threads, arguments.retries + 1) < 1:
        parser.error("--workers and --threads must be at least 1, and --retries at least 0")
    if own := {word.split("=")[0] for word in arguments.words} & {*own_flags, "--out", "--threads"}:
        parser.error(f"leave {', '.join(sorted(own))} out after --; this script sets it")
    return arguments


def binary() -> str:
    """The full path of makool."""
    found = shutil.which(makool_cli.BINARY) or shutil.which("makool")
    if found is None:
        raise SystemExit("error: there is no makool; build it, or name it in MAKOOL")
    return os.path.abspath(found)


def claim(folder: Path, pattern: str, what: str, recipe: dict[str, Any]) -> None:
    """Makes sure that any files of that pattern in the folder belong to this run."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / RECIPE
    if any(folder.glob(pattern)):
        if not path.exists() or path.read_text() != json.dumps(recipe):
            raise SystemExit(
                f"error: {folder} holds the {what} of another run (see its {RECIPE}); give another --out"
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


def run_all(commands: dict[str, list[str]], arguments: argparse.Namespace) -> None:
    """Runs each named command on some worker. Dask itself gives the command of a lost worker to another."""

    # Defined here, it travels to workers that lack this module.
    def run(command: list[str], folder: str) -> None:
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        if done.returncode != 0:
            raise RuntimeError(done.stderr.strip() or f"makool ended with status {done.returncode}")

    with connect(arguments) as client:
        names = {}
        for name, command in commands.items():
            line = [*command, f"--threads={arguments.threads}"]
            names[client.submit(run, line, os.getcwd(), retries=arguments.retries, pure=False)] = name
        while names:
            if arguments.slurm:
                client.cluster.scale(arguments.workers)
            with suppress(TimeoutError):
                wait(list(names), timeout=POLL_SECONDS, return_when="FIRST_COMPLETED")
            for future in [future for future in names if future.done()]:
                name = names.pop(future)
                if (error := future.exception()) is not None:
                    raise SystemExit(f"{name} has failed: {error}")
                print(f"{name} is done", file=sys.stderr, flush=True)
