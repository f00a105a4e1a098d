"""Awale perft against Aalina's, both on one thread and making every leaf move."""

import argparse
import re
import shlex
import subprocess

import makool_cli


def aalina_seconds(aalina: str, depth: int, leaves: int) -> float:
    """The time by Aalina's own clock, so that Java's start does not count."""
    line = [*shlex.split(aalina), "test", "perft", "--min-depth", str(depth), "--depth", str(depth)]
    text = subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout.replace(",", "")
    figures = re.search(r"per second:\s+(\d+).*count:\s+(\d+)", text, re.DOTALL)
    if figures is None or str(leaves) not in text:
        raise SystemExit(f"Aalina did not count {leaves} leaves:\n{text}")
    return int(figures[2]) / int(figures[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aalina", help="the command that starts Aalina")
    parser.add_argument("--depth", type=int, default=11)
    arguments = parser.parse_args()
    ours = makool_cli.run("perft", game="awale", depth=arguments.depth)
    theirs = aalina_seconds(arguments.aalina, arguments.depth, ours["nodes"])
    for name, seconds in [("makool", ours["seconds"]), ("Aalina", theirs)]:
        print(f"{name}: {seconds:.2f} s, {ours['nodes'] / seconds / 1e6:.1f} million leaves a second")
    print(f"ratio: {theirs / ours['seconds']:.1f}")


if __name__ == "__main__":
    main()
