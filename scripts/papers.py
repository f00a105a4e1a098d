"""Rebuilds every repeatable figure and table of the papers. docs/papers.md says which is which.

It runs the pipeline first, unless its results are already in the runs folder.
"""

import argparse
import subprocess
from pathlib import Path

import makool_cli
from makool_cli import run

LEVELS = ["initiation", "beginner", "amateur", "grandmaster"]


def small_example(out: Path) -> None:
    """Figures 3 and 7: nine points and five hidden units, before and after 50 epochs."""
    rows, data = [], makool_cli.ROOT / "data" / "small-example.csv"
    for name, method, epochs in [("before", "lm", 0), ("lm", "lm", 50), ("sgd", "sgd", 50)]:
        model = out / f"{name}.safetensors"
        flags = {"hidden": 5, "split": "1,0,0", "method": method, "epochs": epochs, "full_batch": True}
        fit = run("train", data=data, out=model, **flags)
        outputs = run("predict", model=model, data=data)["columns"]["prediction"]
        figures = [f"{fit['train'][key]:.3f}" for key in ("mse", "slope", "intercept", "r")]
        rows.append([name, str(fit["epochs"]), *figures, " ".join(f"{output:.1f}" for output in outputs)])
    run("report", model=[out / f"{row[0]}.safetensors" for row in rows], out=out)
    makool_cli.print_table(["network", "epochs", "MSE", "m", "b", "R", "outputs"], rows)


def lm_against_descent(out: Path, resources: Path) -> None:
    """Figures 8 to 10: validation error by epoch, with MATLAB's settings, on Hawalees search costs."""
    matlab = {
        "mu_dec": 0.1,
        "mu_inc": 10,
        "line_search": "off",
        "decay": 0,
        "learning_rate": 0.01,
        "rate_decay": 1,
    }
    rows, shown = [], [0, 1, 2, 5, 10, 50]
    for method in ["lm", "sgd"]:
        model = out / f"{method}.safetensors"
        run(
            "train",
            data=resources,
            method=method,
            hidden=5,
            full_batch=True,
            epochs=50,
            max_fail=50,
            out=model,
            **matlab,
        )
        epochs = makool_cli.description(model)["history"]["epochs"]
        rows.append(
            [method, *(f"{epochs[min(number, len(epochs) - 1)]['validation']:.3f}" for number in shown)]
        )
    run("report", model=[out / f"{row[0]}.safetensors" for row in rows], out=out)
    makool_cli.print_table(["validation MSE", *(f"epoch {number}" for number in shown)], rows)


def hawalees_models(folder: Path, out: Path) -> None:
    """Figures 3, 11 and 12: the regressions and confusion matrices of the pipeline's models."""
    names = [("value", "positions"), ("resources", "resources")]
    models = [folder / "models" / f"{model}.safetensors" for model, _ in names]
    summary = run(
        "report", model=models, data=[folder / "data" / f"{data}.parquet" for _, data in names], out=out
    )
    parts = ["train", "validation", "test", "all"]
    rows = [
        [f"{model}: {key}", *(f"{summary[model][part][key]:.3f}" for part in parts)]
        for model, _ in names
        for key in ("r", "slope", "intercept")
    ]
    rows.append(["winner named", *(f"{summary['value']['winner'][part]['accuracy']:.1%}" for part in parts)])
    makool_cli.print_table(["Hawalees", *parts], rows)


def table_one(out: Path, table: Path, games: int) -> None:
    """The Awale paper's Table 1, played out to 48 seeds."""
    moves, classifier = out / "outcomes.parquet", out / "outcomes.safetensors"
    run("generate", game="awale", kind="moves", label="outcome", agent="alphabeta", rows=50_000, out=moves)
    run("classify", data=moves, clustering="on", out=classifier)
    players = {
        "`hybrid`, the paper's form": f"hybrid:classifier={classifier},tables={table}",
        "`hybrid`": f"hybrid:tables={table}",
        "`net:depth=10`": f"net:depth=10,tables={table}",
    }
    rows = []
    for name, player in players.items():
        cells = []
        for level in LEVELS:
            match = run("match", player, f"alphabeta:level={level}", game="awale:finish=playout", games=games)
            (own, other), (own_moves, other_moves) = match["seeds"], match["moves"]
            cells.append(
                f"{own:.1f}-{other:.1f}, {own_moves:.0f}/{other_moves:.0f} moves, {match['score']:.0%}"
            )
        rows.append([name, *cells])
    makool_cli.print_table(["player", *LEVELS], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds the figures and tables of the papers.")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="the results go to its folder papers")
    parser.add_argument("--preset", choices=["smoke", "quick"], default="quick")
    parser.add_argument("--games", type=int, default=200, help="for each cell of Table 1")
    arguments = parser.parse_args()
    runs, out = arguments.runs, arguments.runs / "papers"
    for game in ["awale", "hawalees"]:
        if not (runs / game / "data" / "positions.parquet").exists():
            run("pipeline", game=game, preset=arguments.preset, out=runs)

    small_example(out / "small-example")
    lm_against_descent(out / "lm-against-descent", runs / "hawalees" / "data" / "resources.parquet")
    hawalees_models(runs / "hawalees", out / "hawalees")
    subprocess.run(makool_cli.command("tree", game="hawalees", depth=8, draw=0), check=True)
    run("tree", game="hawalees", moves="L h", depth=8, draw=2, out=out / "tree")
    players = ["random", "greedy:cost=f", "greedy:cost=h", "greedy:cost=d", "greedy:cost=d,ties=net"]
    players += ["minimax", "expectimax", "net:depth=4"]
    games = out / "players" / "games.csv"
    subprocess.run(
        makool_cli.command("tournament", *players, game="hawalees", games=arguments.games, out=games),
        check=True,
    )
    run("report", matches=games, out=out / "players")
    table_one(out / "table-1", runs / "awale" / "tables" / "endgame.table", arguments.games)
    print(f"The plots are in {out}")


if __name__ == "__main__":
    main()
