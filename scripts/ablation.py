"""What each learned part is worth: one match for each, at equal time unless a depth is named."""

import argparse
from pathlib import Path

import makool_cli


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("table", type=Path, help="an endgame table from makool tables build")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--ms", type=float, default=1)
    parser.add_argument("--depth", type=int, default=18)
    arguments = parser.parse_args()
    timed, deep = f"net:ms={arguments.ms:g}", f"net:depth={arguments.depth}"
    rows = []
    for part, first, second in [
        ("value network", timed, f"alphabeta:ms={arguments.ms:g}"),
        ("endgame table", f"{timed},tables={arguments.table}", timed),
        ("estimator", f"{timed},estimator=shipped", timed),
        ("classifier's ordering", f"{timed},classifier=shipped", timed),
        ("the same at equal depth", f"{deep},classifier=shipped", deep),
        ("classifier's tie-break", "hybrid", "hybrid:classifier=none"),
    ]:
        match = makool_cli.run("match", first, second, game=arguments.game, games=arguments.games)
        own, other = match["pace"]
        changes = [f"{own[cost] / other[cost] - 1:+.0%}" for cost in ("nodes", "ms")]
        rows.append([part, f"`{first} {second}`", makool_cli.elo(match), *changes])
    makool_cli.print_table(["part", "agents", "Elo", "nodes a move", "time a move"], rows)


if __name__ == "__main__":
    main()
