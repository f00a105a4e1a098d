"""Rebuilds every repeatable figure and table of the papers. docs/papers.md says which is which.

It runs the pipeline first, unless its results are already in the runs folder.
"""

import argparse
import subprocess
from pathlib import Path

import pandas as pd

import makool_cli
from makool_cli import run

PAPERS = ["hawalees", "awale", "loa", "tictactoe"]
LEVELS = ["initiation", "beginner", "amateur", "grandmaster"]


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


def lm_against_descent(out: Path, resources: Path) -> None:
    """Figures 8 to 10: validation error by epoch, with MATLAB's settings, on Hawalees search costs."""
    trainlm = {"method": "lm", "mu_dec": 0.1, "mu_inc": 10, "line_search": "off", "full_batch": True}
    traingd = {"method": "gd", "learning_rate": 0.01, "rate_decay": 1}
    # Gradient descent diverges at MATLAB's default rate, so it also gets a rate that suits it.
    runs = {"lm": trainlm, "gd": traingd, "gd-tuned": traingd | {"learning_rate": 0.005}}
    rows, shown = [], [0, 1, 2, 5, 10, 50]
    for name, flags in runs.items():
        model = out / f"{name}.safetensors"
        run("train", data=resources, hidden=5, decay=0, epochs=50, max_fail=50, out=model, **flags)
        epochs = makool_cli.description(model)["history"]["epochs"]
        rows.append(
            [name, *(f"{epochs[min(number, len(epochs) - 1)]['validation']:.4g}" for number in shown)]
        )
    run("report", model=[out / f"{row[0]}.safetensors" for row in rows], out=out)
    makool_cli.print_table(["validation MSE", *(f"epoch {number}" for number in shown)], rows)


def hawalees_models(folder: Path, out: Path) -> None:
    """Figures 3, 11 and 12: the regressions and confusion matrices of the pipeline's models."""
    names = [("value", "positions"), ("resources", "resources")]
    # The paper splits one data set in three. The run's own value network has no such split, so one is fitted.
    models = [out / "value.safetensors", folder / "models" / "resources.safetensors"]
    run("train", data=folder / "data" / "positions.parquet", out=models[0])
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


def al_hawalees(folder: Path, out: Path, games: int) -> None:
    small_example(out / "small-example")
    lm_against_descent(out / "lm-against-descent", folder / "data" / "resources.parquet")
    hawalees_models(folder, out / "hawalees")
    subprocess.run(makool_cli.command("tree", game="hawalees", depth=8, draw=0), check=True)
    run("tree", game="hawalees", moves="L h", depth=8, draw=2, out=out / "tree")
    players = ["random", "greedy:cost=f", "greedy:cost=h", "greedy:cost=d", "greedy:cost=d,ties=net"]
    players += ["minimax", "expectimax", "net:depth=4"]
    saved = out / "players" / "games.csv"
    subprocess.run(
        makool_cli.command("tournament", *players, game="hawalees", games=games, out=saved), check=True
    )
    run("report", matches=saved, out=out / "players")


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
    parser.add_argument("--games", type=int, default=200, help="for each pairing")
    parser.add_argument("--paper", choices=PAPERS, action="append", help="may be repeated [default: all]")
    arguments = parser.parse_args()
    runs, out = arguments.runs, arguments.runs / "papers"
    for game in arguments.paper or PAPERS:
        if game in ["hawalees", "awale"] and not (runs / game / "data" / "positions.parquet").exists():
            run("pipeline", game=game, preset=arguments.preset, out=runs)
        match game:
            case "hawalees":
                al_hawalees(runs / game, out, arguments.games)
            case "awale":
                table_one(out / "table-1", runs / game / "tables" / "endgame.table", arguments.games)
            case "loa":
                lines_of_action(out / game, arguments.games)
            case "tictactoe":
                subprocess.run(makool_cli.command("tree", game=game, draw=0, out=out / game), check=True)
    print(f"The plots are in {out}")


if __name__ == "__main__":
    main()
