"""Running the makool command from a script. MAKOOL names the binary, if it is not the release build."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ.get("MAKOOL", str(ROOT / "target" / "release" / "makool"))


def command(*words: object, **flags: object) -> list[str]:
    """A command line. `max_fail=0` becomes `--max-fail 0`, and `full_batch=True` a bare flag."""
    line = [BINARY, *map(str, words)]
    for name, value in flags.items():
        line.append("--" + name.replace("_", "-"))
        if value is not True:
            line.extend(map(str, value if isinstance(value, list) else [value]))
    return line


def run(*words: object, **flags: object) -> dict[str, Any]:
    """The JSON result of a command. If it fails, so does the script, with makool's message."""
    done = subprocess.run(command(*words, "--json", **flags), capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise SystemExit(done.stderr.strip())
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def match_games(first: str, second: str, **flags: object) -> list[dict[str, Any]]:
    """Plays a match, and returns its games as they are saved."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "games.json")
        run("match", first, second, out=saved, **flags)
        games: list[dict[str, Any]] = json.loads(saved.read_bytes())["games"]
    return games


def description(model: Path) -> dict[str, Any]:
    """What a model's file says besides its weights."""
    with model.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
    result: dict[str, Any] = json.loads(header["__metadata__"]["model"])
    return result


def elo(match: dict[str, Any]) -> str:
    """A match's Elo with its 95% interval."""
    low, high = match["elo_low"], match["elo_high"]
    if high is None:
        return f"at least {low:+.0f}"
    if low is None:
        return f"at most {high:+.0f}"
    return f"{match['elo']:+.0f} ({low:+.0f} to {high:+.0f})"


def print_table(header: list[str], rows: list[list[str]]) -> None:
    """Prints a Markdown table."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
