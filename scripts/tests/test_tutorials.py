"""Runs each tutorial from its own text, in an empty folder, and compares the output with what it shows.

The folder starts with the files of data/ that the page links to. Then its code blocks are taken in order:

    ```console           a line that starts with `$ ` is run, and must print the lines below it
    ```console varies    the same, but with any numbers: they come from self-play, which rounding diverts
    ```csv save=NAME     is saved under that name
    ```rust from=NAME    must match that file, of the folder or else of the repository

In what a page shows, `...` matches anything, and times are written so. Whole numbers must be equal, and the
others within 3%, since processors round differently. Each picture must have the words of the figure of that
name which the commands have drawn. With MAKOOL_PICTURES=1 it is replaced by that figure.
"""

import csv
import math
import os
import re
import shutil
import statistics
import subprocess
from pathlib import Path

import pytest

from makool_cli import BINARY, ROOT

TUTORIALS = ROOT / "docs" / "tutorials"
BLOCK = re.compile(r"^```(\w+) ?(\w*)=?(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
NUMBER = r"[-+]?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?"


def is_close(shown, printed):
    if "." not in shown:
        return shown == printed
    return math.isclose(*(float(text.replace(",", "")) for text in (shown, printed)), rel_tol=0.03)


def agrees(shown, printed, varies=False):
    """Whether a text is what the page shows of it. The width of white space does not count."""
    shown, printed = (" ".join(text.split()) for text in (shown, printed))
    # The even parts are words, and the odd ones numbers.
    pieces = [re.split(f"({NUMBER})", piece.strip()) for piece in shown.split("...")]
    pattern = ".*?".join(f"({NUMBER})".join(map(re.escape, parts[::2])) for parts in pieces)
    numbers = [number for parts in pieces for number in parts[1::2]]
    found = re.fullmatch(pattern, printed)
    return bool(found) and (varies or all(map(is_close, numbers, found.groups())))


def words(figure):
    text = re.sub("<[^>]*>", " ", figure.read_text(encoding="utf-8"))
    return set(re.findall(r"[A-Za-z]{2,}", text))


def follow(name, folder):
    """Follows a tutorial, and returns all that its commands have printed."""
    page = (TUTORIALS / name).read_text(encoding="utf-8")
    for file in re.findall(r"\]\(\.\./\.\./(data/[^)]+)\)", page):
        shutil.copy(ROOT / file, folder)
    variables = {**os.environ, "PATH": f"{Path(BINARY).resolve().parent}{os.pathsep}{os.environ['PATH']}"}
    outputs = []
    for language, mark, file, text in BLOCK.findall(page):
        if mark == "save":
            (folder / file).write_text(text, encoding="utf-8")
        elif mark == "from":
            source = folder / file if (folder / file).exists() else ROOT / file
            assert agrees(text, source.read_text(encoding="utf-8")), f"{file} is not as shown"
        elif language == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                line, _, shown = step.partition("\n")
                if setting := re.fullmatch(r"([A-Z]+)=(\S+)", line):
                    variables[setting[1]] = setting[2]
                    continue
                done = subprocess.run(
                    line, shell=True, cwd=folder, env=variables, capture_output=True, encoding="utf-8"
                )
                assert done.returncode == 0, f"$ {line}\n{done.stderr}"
                assert agrees(shown, done.stdout, mark == "varies"), f"$ {line}\n{done.stdout}"
                outputs.append(done.stdout)

    pictures = re.findall(r"!\[[^]]*\]\(([^)]+)\)", page)
    assert outputs and pictures
    for picture in pictures:
        [drawn] = folder.glob(f"*/{picture}")
        if os.environ.get("MAKOOL_PICTURES"):
            shutil.copy(drawn, TUTORIALS / picture)
        assert words(TUTORIALS / picture) == words(drawn), picture
    return "".join(outputs)


def test_from_a_spreadsheet_to_a_model(tmp_path):
    printed = follow("spreadsheet.md", tmp_path)

    # The page states the formula of its table, and that the intervals hold the formula's loads.
    def load(beam):
        return {"oak": 0.16, "pine": 0.10}[beam["wood"]] * float(beam["depth"]) ** 2 / float(beam["length"])

    def rows(name):
        return list(csv.DictReader((tmp_path / name).read_text().splitlines()))

    ratios = [float(beam["load"]) / load(beam) for beam in rows("example-table.csv")]
    assert statistics.mean(ratios) == pytest.approx(1, abs=0.01)
    assert statistics.stdev(ratios) == pytest.approx(0.04, abs=0.005)
    answers = csv.DictReader(printed[printed.index("prediction,low") :].splitlines())
    for beam in rows("new.csv")[:2]:
        answer = next(answers)
        assert float(answer["low"]) < load(beam) < float(answer["high"])


def test_from_the_rules_to_a_graded_player(tmp_path):
    printed = follow("new-game.md", tmp_path)

    # What the page concludes from the numbers that may vary.
    network, count = re.search(r"names the winner (\S+)% .* material (\S+)%", printed).groups()
    assert float(network) > float(count)
    baseline, learned = map(float, re.findall(r"a win or a draw in (\S+)%", printed))
    assert learned < 0.6 * baseline
    elo, margin = re.search(r"learned +(\S+) ± (\d+)", printed).groups()
    assert int(elo) > int(margin)


def test_the_al_hawalees_study(tmp_path):
    follow("al-hawalees.md", tmp_path)
    for figure in ["lm-state-*", "moves-confusion-*"]:
        assert list(tmp_path.glob(f"figures/{figure}.pdf"))


@pytest.mark.parametrize(
    ("printed", "strictly", "loosely"),
    [
        ("1,000 rows in 9.9 s\n  R   0.505", True, True),
        ("1,001 rows in 1 s\nR 0.500", False, True),
        ("1,000 rows in 1 s\nR 0.520", False, True),
        ("1,000 games in 1 s\nR 0.500", False, False),
        ("1,000 rows in 1 s\nR 0.500\nand more", False, False),
    ],
)
def test_only_times_and_last_digits_may_differ(printed, strictly, loosely):
    shown = "1,000 rows in ... s\nR 0.500"
    assert (agrees(shown, printed), agrees(shown, printed, varies=True)) == (strictly, loosely)
