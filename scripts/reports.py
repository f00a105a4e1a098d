"""Rebuilds the pages under reports/ from the shipped models, or with --check fails if one is stale.

No model is fitted. Each is measured on fresh rows, and in matches that are limited by nodes or depth, so
the same binary makes the same pages on any number of threads.
"""

import argparse
import json
import math
import os
import re
import sys
import tempfile
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from makool_cli import ROOT, description, run

# No shipped model has learned from the rows of this seed.
SEED = 2612
GAMES = 200


@dataclass
class Page:
    title: str
    game: str
    rows: dict[str, int]
    """For each model, the rows that it is measured on."""
    matches: list[tuple[str, str]]
    note: str = ""


MANCALA_ROWS = {"value": 20_000, "classifier": 6000, "resources": 4000, "cutoffs": 30_000}
NETWORK = ("net:nodes=2000", "alphabeta:nodes=2000")
HYBRID = ("hybrid", "hybrid:classifier=none")
# The cutoff classifiers of the mancala games have a match at equal time on record, which says more.
CUTOFFS = ("net:nodes=2000,classifier=shipped", "net:nodes=2000,classifier=none")
PAGES = {
    "awale": Page("Awale", "awale", MANCALA_ROWS, [NETWORK, HYBRID]),
    "hawalees": Page("Al-Hawalees", "hawalees", MANCALA_ROWS, [NETWORK, HYBRID]),
    "hawalees-proofs": Page("proofs of Al-Hawalees", "hawalees", {"proof-cost": 100_000}, []),
    "loa": Page(
        "Lines of Action",
        "loa",
        {"value": 5000, "classifier": 4000, "resources": 1000, "cutoffs": 15_000},
        [NETWORK, CUTOFFS],
    ),
    "tictactoe": Page(
        "Tic-tac-toe",
        "tictactoe",
        {"value": 4000, "classifier": 4000, "resources": 4000},
        [("net:depth=1", "alphabeta:depth=1"), ("hybrid:depth=1", "hybrid:depth=1,classifier=none")],
        " The game is so small that the models have met many of these positions in training.",
    ),
}


def build(page: Page, work: Path) -> dict[str, str]:
    """The text of the page's two files."""
    # The agents must not find the endgame table of someone's run.
    os.environ["MAKOOL_RUNS"] = str(work)
    data = [work / f"{model}.parquet" for model in page.rows]
    models = [ROOT / "models" / page.game / f"{model}.safetensors" for model in page.rows]
    for model, rows, path in zip(models, page.rows.values(), data, strict=True):
        origin = description(model)["origin"]
        flags = {"features": origin["features"].rsplit("-")[0]} if origin["kind"] == "positions" else {}
        run(
            "generate",
            game=page.game,
            kind=origin["kind"],
            rows=rows,
            agent="net",
            seed=SEED,
            out=path,
            **flags,
        )
    matches = [work / f"match-{number}.json" for number in range(len(page.matches))]
    for agents, path in zip(page.matches, matches, strict=True):
        run("match", *agents, game=page.game, games=GAMES, seed=SEED, out=path)
    out = work / "report"
    run("report", model=models, data=data, out=out, **({"matches": matches} if matches else {}))

    introduction = (
        "These are the models that come with Makool, measured on rows from fresh games." + page.note
    )
    if matches:
        introduction += (
            " In the matches both players search as many positions, or as deeply, which leaves out the time"
            " that a model takes. docs/results.md has matches at equal time."
        )
    html = (out / "index.html").read_text(encoding="utf-8")
    html = html.replace("Makool report", f"Makool: {page.title}").replace(
        "</h1>", f"</h1><p>{introduction}</p>"
    )
    # The page goes alone, so it loses its links to the plots' files. On one line it makes a short diff.
    html = re.sub(r' <a href="[^"#]*"[^>]*>[A-Z]+</a>', "", html).replace("\n", " ")
    return {"index.html": html + "\n", "summary.json": (out / "summary.json").read_text(encoding="utf-8")}


NUMBER = re.compile(r"((?<![\w.])[-+]?\d(?:,?\d)*(?:\.\d+)?(?:e-?\d+)?(?!\w))")
# The attributes that say where a mark lies, or how dark its number makes it.
PLACES = re.compile(r' (?:c?[xy]|d|points|transform|opacity)="[^"]*"')


def outline(figure: re.Match[str]) -> str:
    """A figure's size, its words and its sorts of mark, without the numbers on its axes."""
    tags = re.findall(r"<[^>]*>", PLACES.sub("", figure[0]))
    words = NUMBER.sub("", re.sub(r"<[^>]*>", " ", figure[0])).split()
    return " ".join(sorted({*tags, *words}))


def are_close(old: str, new: str) -> bool:
    """Whether two numbers differ by no more than 1%, or than rounding in their last digit or near 0."""
    digits, _, power = new.partition("e")
    decimals = len(digits.partition(".")[2]) - int(power or 0)
    slack = max(1.5 * 10.0**-decimals, 1e-4) if decimals else 0
    return math.isclose(float(old.replace(",", "")), float(new.replace(",", "")), rel_tol=0.01, abs_tol=slack)


def difference(old: str, new: str) -> str | None:
    """Where two versions of a file first differ by more than another processor's arithmetic explains.

    All words and markup must be the same, and so must the models' hashes. Numbers must be close.
    """
    olds, news = (NUMBER.split(re.sub(r"<svg.*?</svg>", outline, text)) for text in (old, new))
    for place, (was, now) in enumerate(zip_longest(olds, news, fillvalue="")):
        is_number = place % 2 == 1 and was != "" and now != ""
        if was != now and not (is_number and are_close(was, now)):
            same = len(os.path.commonprefix([was, now]))
            before = ("".join(news[:place]) + now[:same])[-60:]
            was, now = (json.dumps(text[same : same + 60]) for text in (was, now))
            return f"after {json.dumps(before)} it has {was}, and should have {now}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=f"of {', '.join(PAGES)} [default: all]")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a page is stale")
    parser.add_argument("--folder", type=Path, default=ROOT / "reports", help="where the pages are")
    arguments = parser.parse_args()
    if unknown := set(arguments.pages) - set(PAGES):
        parser.error(f"there is no page called {min(unknown)}")

    faults = []
    for name in arguments.pages or PAGES:
        with tempfile.TemporaryDirectory() as work:
            files = build(PAGES[name], Path(work))
        for file, text in files.items():
            path = arguments.folder / name / file
            if not arguments.check:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
            elif fault := difference(path.read_text(encoding="utf-8") if path.exists() else "", text):
                faults.append(f"{name}/{file} is stale: {fault}")
    if faults:
        sys.exit("\n".join([*faults, "Run scripts/reports.py, and commit what it writes."]))
    print("The pages are up to date." if arguments.check else f"The pages are in {arguments.folder}.")


if __name__ == "__main__":
    main()
