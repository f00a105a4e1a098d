"""The checks of emulated.sh, which gives the folder with the unpacked releases, and any names of checks."""

import functools
import json
import math
import os
import shutil
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from emulated_system import PATIENCE_SECONDS, Failure, System, require
from makool_cli import description

SMALL = "hawalees:columns=4"
RUN = "runs/hawalees-columns-4"
# Each model that `make_models` leaves, with rows for it.
MODELS = {
    "models/committee": "data/table.csv",
    "models/lm": "data/table.csv",
    "models/adam": "data/table.csv",
    f"{RUN}/models/value.safetensors": f"{RUN}/data/positions.parquet",
    f"{RUN}/models/classifier.safetensors": f"{RUN}/data/moves.parquet",
}
# Each system has its own exp and tanh, which may differ in their last bit.
TOLERANCE = 1e-12


@functools.cache
def make_models(system: System) -> None:
    system.run(f"pipeline --game {SMALL} --preset smoke")
    table = f"train --data {Path('data', 'table.csv')}"
    system.run(f"{table} --target load --exclude verdict --out models/committee")
    system.run(f"{table} --target load --exclude verdict --method lm --out models/lm")
    system.run(f"{table} --target verdict --method adam --epochs 20 --out models/adam")


def pipeline_train_and_report(system: System, host: System) -> None:
    make_models(system)
    report = system.run("report --model models/committee --out report")
    require(report["models"][0]["test"]["r"] > 0.95, report["models"][0]["test"])
    for page in [f"{RUN}/reports/index.html", "report/index.html"]:
        require("<svg" in (system.folder / page).read_text(), f"{page} has no figure")


def proof(system: System, host: System) -> None:
    built = system.run(f"proof build --game {SMALL} --out small.proof")
    require(built["result"], built)
    for checker in [system, host]:
        checked = checker.run(f"proof verify ../{system.name}/small.proof --game {SMALL}")
        require(checked["result"] == built["result"], checked)


def serve(system: System, host: System) -> None:
    with system.running("serve --port 0") as server:
        url = json.loads(server.stdout.readline() if server.stdout else "")["url"]

        def ask(path: str, question: object = None) -> bytes:
            body = None if question is None else json.dumps(question).encode()
            with build_opener(ProxyHandler({})).open(url + path, body, PATIENCE_SECONDS) as answer:
                return bytes(answer.read())

        require(b"app.js" in ask("") and b"import" in ask("app.js"), "the page is not served")
        scene = json.loads(ask("api/begin", {"game": "awale", "seats": {"side": 1, "opponent": "easy"}}))
        after = json.loads(ask("api/step", {"record": scene["record"], "change": "reply"}))
        require("1. " in after["record"] and "1. " not in scene["record"], after["record"])


@functools.cache
def bench_nodes(system: System) -> list[int]:
    return [run["nodes"] for run in system.run("bench")["runs"]]


def bench(system: System, host: System) -> None:
    nodes, expected = bench_nodes(system), bench_nodes(host)
    require(nodes and nodes == expected, f"{nodes}, and on this machine {expected}")
    print(f"  {sum(nodes):,} nodes")


def gap(one: Any, other: Any) -> float:
    """How far two cells are apart, as a share of their size if that is above 1."""
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) / max(1.0, abs(one))
    return 0.0 if one == other else math.inf


def predictions(system: System, host: System) -> None:
    """The models of each of the two systems give the same answers on the other, and find their data there."""
    largest = 0.0
    for maker, user in [(system, host), (host, system)]:
        make_models(maker)
        for model, rows in MODELS.items():
            line = f"predict --model ../{maker.name}/{model} --data ../{maker.name}/{rows}"
            own, other = maker.run(line)["columns"], user.run(line)["columns"]
            require(own["prediction"] and own.keys() == other.keys(), line)
            gaps = [gap(*cells) for name in own for cells in zip(own[name], other[name], strict=True)]
            require(max(gaps) <= TOLERANCE, f"{line} differs by {max(gaps)}")
            largest = max(largest, *gaps)
    print(f"  the largest difference is {largest:.1e}")


def lock_and_kill(system: System, host: System) -> None:
    """A second run is refused, and a killed one goes on to the network of one that was left alone."""
    line = "pipeline --game awale --preset smoke --rows 400000 --threads 1"
    checkpoint = system.folder / "runs/awale/learning/latest.safetensors"

    def milestones() -> int:
        return len(description(checkpoint)["learning_curve"]) if checkpoint.exists() else 0

    with system.running(line, until=lambda: milestones() >= 2):
        system.refuses(line, "another run is at work in")
    reached = milestones()
    resumed = system.run(line, note="has learned from")
    require(milestones() > reached, "the kill came too late")
    require(resumed["value"]["hash"] == system.run(f"{line} --out whole")["value"]["hash"], "another network")


def proof_lock_and_ctrl_c(system: System, host: System) -> None:
    line = "proof build --game hawalees --moves Li --expect first --out work.proof --threads 1"
    journal = system.folder / "work.proof"
    with system.running(line, until=lambda: journal.exists() and journal.stat().st_size > 10_000) as build:
        system.refuses(f"{line} --minutes 0", "being built by another process")
        build.send_signal(signal.SIGINT)
        said, _ = build.communicate(timeout=PATIENCE_SECONDS)
        require(build.returncode == 130, f"Ctrl-C gave the status {build.returncode}")
    kept = system.run(f"{line} --minutes 0")["positions"]
    require(kept == json.loads(said)["positions"] > 0, f"{kept} positions were kept of {said}")


def paths(system: System, host: System) -> None:
    """Arabic letters, spaces, a drive, backslashes, a wildcard and a reserved name."""
    (home,) = (
        path for path in Path(os.environ["WINEPREFIX"], "drive_c/users").iterdir() if path.name != "Public"
    )
    folder = home / "لعبة الحواليس"
    there = rf"C:\users\{home.name}\{folder.name}"
    (folder / "data").mkdir(parents=True)
    shutil.copy(system.folder / "data/table.csv", folder / "data/جدول 1.csv")

    fit = system.run(rf"train --data '{there}\data\جدول 1.csv' --method lm --out '{there}\نموذج'")
    require(folder.name in fit["out"], fit["out"])
    recipe = description(folder / "نموذج")["recipe"]
    require("users" not in json.dumps(recipe), f"the model names the home folder: {recipe}")
    for reader, model in [(system, rf"{there}\نموذج"), (host, str(folder / "نموذج"))]:
        report = reader.run(f"report --model '{model}' --out arabic-report")
        require(report["models"][0]["test"], f"{reader.name} has not found the model's data")

    system.run(rf"pipeline --game tictactoe --preset smoke --out '{there}\runs'")
    agent = rf"net:model={there}\runs\tictactoe\models\value.safetensors"
    require(system.run(f"search --game tictactoe --agent '{agent}'")["move"], "no move")
    system.run(r"train --data 'data\*.csv' --method lm --out wild")
    system.refuses(f"proof build --game {SMALL} --out {SMALL}.proof", "on Windows a name cannot hold")


def outside_engine(system: System, host: System) -> None:
    engine = system.folder / "O'Neil's engines" / "محرك.exe"
    engine.parent.mkdir()
    shutil.copy(system.binary, engine)
    command = rf"\"{engine.parent.name}\{engine.name}\" uci --game loa --agent minimax"
    played = system.run(f'match --game loa "uci:cmd={command},depth=3" minimax:depth=3 --games 8')
    require(played["pairs"] == [0, 0, 4, 0, 0] and played["forfeits"] == [0, 0], played)
    said = system.attempt("uci --game awale", "\ufeffuci\r\nposition startpos moves F\r\ngo depth 2\r\n")
    require("uciok" in said.stdout and "bestmove" in said.stdout, said)


Check = Callable[[System, System], None]
EVERYWHERE: list[Check] = [pipeline_train_and_report, proof, serve, bench, predictions]
ON_WINDOWS: list[Check] = [lock_and_kill, proof_lock_and_ctrl_c, paths, outside_engine]


def unpacked(work: Path, name: str, target: str, *emulator: str) -> System:
    (release,) = work.glob(f"makool-*-{target}")
    (binary,) = release.glob("makool*")
    (work / name / "data").mkdir(parents=True)
    shutil.copy(release / "data/example-table.csv", work / name / "data/table.csv")
    return System(name, emulator, binary, work / name)


def main(work: Path, names: list[str]) -> None:
    host = unpacked(work, "host", "x86_64-unknown-linux-gnu")
    windows = unpacked(work, "windows", "x86_64-pc-windows-gnu", "wine")
    arm = unpacked(work, "arm", "aarch64-unknown-linux-gnu", "qemu-aarch64")
    if unknown := set(names) - {check.__name__ for check in EVERYWHERE + ON_WINDOWS}:
        raise SystemExit(f"There is no check {', '.join(unknown)}")
    failures = 0
    for system, checks in [(windows, EVERYWHERE + ON_WINDOWS), (arm, EVERYWHERE)]:
        for check in (check for check in checks if not names or check.__name__ in names):
            print(f"{system.name}: {check.__name__}", flush=True)
            try:
                check(system, host)
            except Failure as failure:
                failures += 1
                print(f"  FAILED: {failure}", flush=True)
    if failures:
        raise SystemExit(f"{failures} checks failed")
    print("All checks passed")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
