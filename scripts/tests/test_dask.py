"""dask_generate.py on a real scheduler and workers, all on 127.0.0.1 and without dashboards."""

import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest

import makool_cli

GENERATE = ["--game", "awale", "--rows", "24000", "--agent", "alphabeta:depth=10", "--seed", "3"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(find):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def is_generating(worker):
    try:
        return any("generate" in child.cmdline() for child in psutil.Process(worker.pid).children())
    except psutil.NoSuchProcess:  # A child has ended since it was listed.
        return False


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and two workers. Each process has a group of its own."""

    def dask(*words):
        return subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *LOOPBACK], cwd=tmp_path, start_new_session=True
        )

    file = tmp_path / "scheduler.json"
    processes = [dask("scheduler", "--port", "0", "--scheduler-file", file)]
    try:
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        processes += [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def script(folder, *flags, generate=GENERATE, **options):
    line = [
        sys.executable,
        makool_cli.ROOT / "scripts" / "dask_generate.py",
        "--shards",
        "6",
        "--out",
        folder,
    ]
    return subprocess.Popen([*line, *flags, "--", *generate], stderr=subprocess.PIPE, text=True, **options)


def finish(process):
    messages = process.communicate(timeout=300)[1]
    return process.returncode, messages


def rows(paths):
    return pd.concat(map(pd.read_parquet, paths)).sort_values("game_id", kind="stable").reset_index(drop=True)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "whole.parquet"
    makool_cli.run("generate", *GENERATE, out=path)
    return rows([path])


def test_a_killed_worker_changes_no_row_and_finished_shards_are_skipped(cluster, whole, tmp_path):
    (address, workers), folder = cluster, tmp_path / "shards"
    # Whichever worker takes a shard first is killed in the middle of it, together with its makool.
    run = script(folder, "--scheduler", address)
    busy = wait_for(lambda: list(filter(is_generating, workers)))
    os.killpg(busy[0].pid, signal.SIGKILL)
    assert not list(folder.glob("shard-*"))
    assert finish(run)[0] == 0
    shards = sorted(folder.glob("shard-*.parquet"))
    assert len(shards) == 6 and len(whole) == 24000
    pd.testing.assert_frame_equal(rows(shards), whole)

    written = [shard.stat().st_mtime_ns for shard in shards[1:]]
    shards[0].unlink()
    status, messages = finish(script(folder, "--scheduler", address))
    assert status == 0 and "5 of 6 shards are there already" in messages
    assert [shard.stat().st_mtime_ns for shard in shards[1:]] == written
    pd.testing.assert_frame_equal(rows(shards), whole)

    status, messages = finish(script(folder, "--scheduler", address, generate=[*GENERATE[:-1], "4"]))
    assert status == 1 and "the shards of another run" in messages
    chess = ["--game", "chess", "--rows", "60"]
    status, messages = finish(script(tmp_path / "bad", "--scheduler", address, generate=chess))
    assert status == 1 and 'unknown game "chess"' in messages and "Traceback" not in messages


def registered_jobs(folder):
    logs = [log for log in folder.glob("job*.log") if "Registered to" in log.read_text()]
    return [int(log.with_suffix(".pid").read_text()) for log in logs]


@pytest.mark.parametrize("has_wall_time", [False, True])
def test_slurm_jobs_make_the_same_rows(has_wall_time, whole, tmp_path):
    """Slurm is played by two scripts, which run each job on this machine."""
    for name, body in [
        ("sbatch", 'cp "$1" job$$; setsid bash job$$ >job$$.log 2>&1 & echo $! >job$$.pid; echo "job $!"'),
        ("scancel", 'kill -- "-$1"'),
    ]:
        (tmp_path / name).write_text(f"#!/bin/bash\n{body}\n")
        (tmp_path / name).chmod(0o755)
    scheduler = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    settings = {"memory": "2GB", "scheduler-options": scheduler, "worker-extra-args": LOOPBACK}
    (tmp_path / "dask.json").write_text(
        json.dumps(
            {"jobqueue": {"slurm": settings}, "distributed": {"deploy": {"lost-worker-timeout": "1s"}}}
        )
    )
    env = {
        **os.environ,
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "DASK_CONFIG": str(tmp_path / "dask.json"),
    }
    run = script("shards", "--slurm", "--workers", "2", env=env, cwd=tmp_path)
    if has_wall_time:
        jobs = wait_for(lambda: len(found := registered_jobs(tmp_path)) == 2 and found)
        for job in jobs:
            os.killpg(job, signal.SIGKILL)
    status, messages = finish(run)
    assert status == 0, messages
    assert len(list(tmp_path.glob("job*.log"))) == (4 if has_wall_time else 2)
    pd.testing.assert_frame_equal(rows(sorted((tmp_path / "shards").glob("shard-*"))), whole)


def test_a_proof_is_merged_from_the_parts_that_workers_build(cluster, tmp_path):
    address, _ = cluster
    game = ["--game", "hawalees:columns=4"]
    line = [sys.executable, makool_cli.ROOT / "scripts" / "dask_prove.py", "--parts", "6", "--out", "work"]
    subprocess.run([*line, "--scheduler", address, "--", *game], cwd=tmp_path, check=True)
    parts = [makool_cli.run("proof", "verify", part) for part in (tmp_path / "work").glob("part-*.proof")]
    whole = makool_cli.run("proof", "verify", tmp_path / "work" / "whole.proof")
    assert len(parts) >= 6 and {proof["result"] for proof in [*parts, whole]} == {"first"}
    assert whole["position"] == makool_cli.run("show", *game)["position"]
