"""What each learned part is worth: one match for each, at equal time unless a depth is named."""

import argparse
from pathlib import Path

import makool_cli


def comparisons(ms: float, table: Path | None) -> list[tuple[str, str, str]]:
    """Each part, with an agent that has it and one that lacks it."""
    net = f"net:ms={ms:g}"
    clocked = f"net:clock={30 * ms:g}+{0.3 * ms:g}"
    rows = [
        ("value network", f"{net},classifier=none", f"alphabeta:ms={ms:g}"),
        ("cutoff classifier", f"{net},classifier=shipped", f"{net},classifier=none"),
        ("estimator, against an even split", clocked, f"{clocked},timing=even"),
        ("estimator, against a soft limit", clocked, f"{clocked},timing=soft"),
        ("move classifier's ordering", f"{net},classifier=shipped,order_from=14", net),
        ("move classifier's tie-break", "hybrid", "hybrid:classifier=none"),
        ("all of `hybrid`", "hybrid", "net:depth=3"),
    ]
    return rows + ([("endgame table", f"{net},tables={table}", net)] if table else [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("table", type=Path, nargs="?", help="an endgame table from makool tables build")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--ms", type=float, default=1, help="a move's time; a game's clock has 30 of it")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    openings = makool_cli.ROOT / "data" / f"{arguments.game}-openings.txt"
    settings = {
        "game": arguments.game,
        "games": arguments.games,
        "openings": openings,
        "seed": arguments.seed,
    }
    rows = []
    for part, first, second in comparisons(arguments.ms, arguments.table):
        match = makool_cli.run("match", first, second, **settings)
        own, other = match["pace"]
        changes = [f"{own[cost] / other[cost] - 1:+.0%}" for cost in ("nodes", "ms")]
        rows.append([part, f"`{first}`", f"`{second}`", makool_cli.elo(match), *changes])
    makool_cli.print_table(["Part", "First", "Second", "Elo", "Nodes a move", "Time a move"], rows)


if __name__ == "__main__":
    main()
