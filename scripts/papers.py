"""Rebuilds every repeatable figure and table of the papers. docs/papers.md says which is which.

For Al-Hawalees it runs the pipeline first, unless its results are already in the runs folder.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

import pandas as pd

import makool_cli
from makool_cli import run

PAPERS = ["hawalees", "awale", "loa", "tictactoe"]
PAPERS_GAME = "hawalees:rules=paper,sowing=either,opening=outer"


def experiment(name: str, out: Path) -> None:
    file = makool_cli.ROOT / "examples" / "papers" / f"{name}.toml"
    subprocess.run(makool_cli.command("experiment", file, out=out / name), check=True)


def small_example(out: Path) -> None:
    """Figures 3 and 7: nine points and five hidden units, before and after 50 epochs."""
    rows, data = [], makool_cli.ROOT / "data" / "small-example.csv"
    for name, method, epochs in [("before", "lm", 0), ("lm", "lm", 50), ("gd", "gd", 50)]:
        model = out / f"{name}.safetensors"
        flags = {"hidden": 5, "split": "1,0,0", "method": method, "epochs": epochs}
        fit = run("train", data=data, out=model, **flags)
        outputs = run("predict", model=model, data=data)["columns"]["prediction"]
        figures = [f"{fit['train'][key]:.3f}" for key in ("mse", "slope", "intercept", "r")]
        rows.append([name, str(fit["epochs"]), *figures, " ".join(f"{output:.1f}" for output in outputs)])
    run("report", model=[out / f"{row[0]}.safetensors" for row in rows], out=out)
    makool_cli.print_table(["network", "epochs", "MSE", "m", "b", "R", "outputs"], rows)


def lm_against_descent(out: Path) -> None:
    """Figures 8 to 10: the errors and the state by epoch, of each trainer's longest run."""
    experiment("hawalees-trainers", out)
    runs = pd.read_csv(out / "hawalees-trainers" / "runs.csv").query("epochs == 50 and seed == 1")
    figures = out / "lm-against-descent"
    figures.mkdir(exist_ok=True)
    models = [figures / f"{method}.safetensors" for method in runs["method"]]
    for source, model in zip(runs["model"], models, strict=True):
        shutil.copy(out / "hawalees-trainers" / source, model)
    run("report", model=models, data=list((out / "hawalees-trainers" / "data").iterdir()), out=figures)


def hawalees_models(folder: Path, out: Path) -> None:
    """Figures 3, 11 and 12: the regressions and confusion matrices of the pipeline's models."""
    names = [("value", "positions"), ("resources", "resources"), ("classifier", "moves")]
    # The paper splits one data set in three. The run's own value network has no such split, so one is fitted.
    models = [
        out / "value.safetensors",
        *(folder / "models" / f"{name}.safetensors" for name, _ in names[1:]),
    ]
    run("train", data=folder / "data" / "positions.parquet", out=models[0])
    summary = run(
        "report", model=models, data=[folder / "data" / f"{data}.parquet" for _, data in names], out=out
    )
    parts = ["train", "validation", "test", "all"]
    rows = [
        [f"{model}: {key}", *(f"{summary[model][part][key]:.3f}" for part in parts)]
        for model, _ in names[:2]
        for key in ("r", "slope", "intercept")
    ]
    rows.append(
        ["moves sorted rightly", *(f"{summary['classifier'][part]['accuracy']:.1%}" for part in parts)]
    )
    makool_cli.print_table(["Hawalees", *parts], rows)


def al_hawalees(runs: Path, out: Path, preset: str) -> None:
    folder = runs / re.sub("[:=,]", "-", PAPERS_GAME)
    if not (folder / "data" / "positions.parquet").exists():
        run("pipeline", game=PAPERS_GAME, preset=preset, out=runs)
    small_example(out / "small-example")
    lm_against_descent(out)
    hawalees_models(folder, out / "hawalees")
    subprocess.run(makool_cli.command("tree", game=PAPERS_GAME, depth=5, draw=0), check=True)
    run("tree", game=PAPERS_GAME, moves="A a", depth=5, draw=2, out=out / "tree")
    experiment("hawalees-players", out)


def deepening_overhead(games: Path) -> None:
    """What the iterations before depth 4 add to it, over every tenth position of some games."""
    lines = [moves.split() for moves in pd.read_csv(games)["moves"][:20]]
    starts = [" ".join(line[:ply]) for line in lines for ply in range(0, len(line) - 4, 10)]
    trees = [run("tree", game="loa", moves=moves, depth=4, draw=0)["depths"] for moves in starts]
    rows = []
    for search in ["minimax", "alpha_beta", "full"]:
        nodes = [sum(tree[depth][search] for tree in trees) for depth in range(4)]
        # The full search's counts already include its earlier iterations.
        earlier, last = (nodes[2], nodes[3] - nodes[2]) if search == "full" else (sum(nodes[:3]), nodes[3])
        rows.append([search, f"{last / len(trees):,.0f}", f"{earlier / last:.1%}"])
    makool_cli.print_table([f"{len(trees)} positions", "nodes at depth 4", "overhead"], rows)


def ruled_out_by_quads(out: Path) -> None:
    """How often an Euler number above 1 shows that a side, or each side, is not connected."""
    rows = []
    for agent in ["random", "alphabeta:depth=2,eval=combined", "net:depth=2"]:
        run("generate", game="loa", agent=agent, rows=50_000, out=out / "positions.parquet")
        apart = pd.read_parquet(out / "positions.parquet")[["euler_1", "euler_2"]] > 1
        rows.append([f"`{agent}`", f"{apart.mean(axis=None):.1%}", f"{apart.all(axis=1).mean():.1%}"])
    makool_cli.print_table(["games of", "one side", "both sides"], rows)


def lines_of_action(out: Path, games: int) -> None:
    players = [f"alphabeta:ms=5,eval={name}" for name in ["quad", "central", "combined", "baseline"]]
    saved = out / "games.csv"
    subprocess.run(makool_cli.command("tournament", *players, game="loa", games=games, out=saved), check=True)
    run("report", matches=saved, out=out)
    run(
        "match",
        "alphabeta:depth=3,eval=combined",
        "alphabeta:depth=3",
        game="loa",
        games=20,
        out=out / "sample.csv",
    )
    deepening_overhead(out / "sample.csv")
    ruled_out_by_quads(out)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds the figures and tables of the papers.")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="the results go to its folder papers")
    parser.add_argument("--preset", choices=["smoke", "quick"], default="quick")
    parser.add_argument("--games", type=int, default=200, help="for each pairing in Lines of Action")
    parser.add_argument("--paper", choices=PAPERS, action="append", help="may be repeated [default: all]")
    arguments = parser.parse_args()
    runs, out = arguments.runs, arguments.runs / "papers"
    for game in arguments.paper or PAPERS:
        match game:
            case "hawalees":
                al_hawalees(runs, out, arguments.preset)
            case "awale":
                experiment("awale-table-1", out)
            case "loa":
                lines_of_action(out / game, arguments.games)
            case "tictactoe":
                subprocess.run(makool_cli.command("tree", game=game, draw=0, out=out / game), check=True)
    print(f"The plots are in {out}")


if __name__ == "__main__":
    main()
