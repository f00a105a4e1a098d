"""Reports as a phone and a printer show them, and the check of the shipped pages."""

import random
import re
import shutil
import subprocess
import sys

import pytest
from pypdf import PdfReader

import reports
from makool_cli import ROOT, run

PHONE = {"width": 390, "height": 844}
TOWNS = ["مسقط", "صحار الجديدة", "Sur", "Al Buraimi oasis", "Ibri", "Duqm", "Khasab"]
PRICE = "السعر بالريال"

# The height in pixels of each text that is shown, after any scaling of its figure.
SIZES = """() => [...document.querySelectorAll("body *, svg text")]
    .filter(e => e.getClientRects().length && [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim()))
    .map(e => {
        const { a, b } = e.getScreenCTM?.() ?? { a: 1, b: 0 };
        return parseFloat(getComputedStyle(e).fontSize) * Math.hypot(a, b);
    })"""
# The texts that reach beyond their figure or run into another. A box has some room round its letters.
CLASHES = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
    const all = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].filter(e => all.width && e.textContent.trim());
    const boxes = texts.map(e => e.getBoundingClientRect());
    const shared = (a, b) => Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
    const beyond = a =>
        Math.max(all.left - a.left, a.right - all.right, all.top - a.top, a.bottom - all.bottom);
    const clashes = a => beyond(a) > 1 || boxes.some(b => a != b && shared(a, b) > 2.5);
    return texts.filter((_, place) => clashes(boxes[place])).map(e => e.textContent.trim());
})"""
# For each table and figure: whether it scrolls, and whether it has a sign that says so.
SIGNS = """() => [...document.querySelectorAll(".wide")].map(e => [
    e.scrollWidth > e.clientWidth + 1,
    parseFloat(getComputedStyle(e.firstChild, "::before").paddingBottom) > 15])"""


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """Reports on awkward tables, on many agents with long names, on a game's tree and on a game."""
    folder = tmp_path_factory.mktemp("reports")
    chance = random.Random(1)
    letters = ["a,b,c,letter"]
    for row in range(1300):
        place = [row % 26 % 3, row % 26 // 3 % 3, row % 26 // 9]
        letters.append(",".join([*(str(chance.gauss(x, 0.3)) for x in place), chr(65 + row % 26)]))
    houses = [f"المساحة (م2),المدينة,distance to the nearest railway station in km,year,a,b,{PRICE}"]
    for _ in range(200):
        area, distance, year, a, b = (chance.random() for _ in range(5))
        price = 1e7 * (1 + 2 * area - distance + chance.gauss(0, 0.05))
        houses.append(f"{area},{chance.choice(TOWNS)},{distance},{1e7 + year},{a},{b},{price}")
    for name, lines in {"letters": letters, "houses": houses}.items():
        (folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")
    run("classify", data=folder / "letters.csv", out=folder / "letters")
    run("classify", data=folder / "houses.csv", target="المدينة", out=folder / "towns")
    run("train", data=folder / "houses.csv", hidden=2, epochs=8, folds=3, out=folder / "price")
    models = [folder / name for name in ("letters", "towns", "price")]
    run("report", model=models, width="84mm", dpi=48, out=folder / "tables")

    agents = [f"net:depth={depth},classifier=none,estimator=none" for depth in range(1, 9)]
    run("tournament", "random", *agents, game="awale", games=4, out=folder / "games.json")
    run("report", matches=folder / "games.json", width="84mm", dpi=48, out=folder / "games")
    run("tree", game="awale", depth=4, out=folder / "tree")
    (folder / "game.ogn").write_text("1. 5 2 2. 8 1")
    run("analyse", folder / "game.ogn", agent="alphabeta:depth=9", out=folder / "analysis")
    return folder


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport=PHONE)
    yield page
    page.close()


@pytest.mark.parametrize("name", ["tables", "games", "tree", "analysis", *reports.PAGES])
def test_a_phone_shows_no_small_text_and_says_what_scrolls(phone, fresh, name):
    phone.goto(((ROOT / "reports" if name in reports.PAGES else fresh) / name / "index.html").as_uri())
    assert min(phone.evaluate(SIZES)) >= 11
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert phone.evaluate(CLASHES) == []
    signs = phone.evaluate(SIGNS)
    assert all(scrolls == has_sign for scrolls, has_sign in signs)
    assert name != "tables" or {scrolls for scrolls, _ in signs} == {False, True}
    captions = phone.locator("figure:has(.whole) figcaption").all_text_contents()
    assert captions and all("." in caption for caption in captions)

    phone.set_viewport_size({"width": 1081, "height": 800})
    assert min(phone.evaluate(SIZES)) >= 11 and phone.evaluate(CLASHES) == []


def test_figures_for_a_column_fit_on_a_page_and_no_text_hides_another(phone, fresh):
    files = sorted([*fresh.glob("tables/*.svg"), *fresh.glob("games/*.svg")])
    assert {"price-effects-2", "price-regression", "price-folds", "matches"} <= {file.stem for file in files}
    for file in files:
        box = PdfReader(file.with_suffix(".pdf")).pages[0].mediabox
        assert round(box.width / 72 * 25.4) == 84 and round(box.height / 72 * 25.4) <= 230, file.name
        phone.goto(file.as_uri())
        assert phone.evaluate(CLASHES) == [], file.name
        # Only the 36 matches in one panel must shrink below 6 points, which are 8 pixels.
        assert file.stem == "matches" or min(phone.evaluate(SIZES)) >= 7.9, file.name


def texts(file):
    found = re.findall(r"<text[^>]*>([^<]*)</text>", file.read_text(encoding="utf-8"))
    return [text.strip("\n\u202b\u202c") for text in found]


def test_every_class_and_category_is_named_and_large_numbers_are_short(fresh):
    matrix = texts(fresh / "tables/letters-confusion.svg")
    assert all(matrix.count(chr(65 + letter)) == 2 for letter in range(26))
    cells = (fresh / "tables/letters-confusion.csv").read_text().split()[1:]
    counts = [cell.split(",")[3] for cell in cells]
    assert [text for text in matrix if text.isdigit()] == [count for count in counts if count != "0"]
    effects = [text for file in fresh.glob("tables/price-effects-*.svg") for text in texts(file)]
    assert set(TOWNS) <= set(effects)
    assert any("×10⁶" in text for text in effects) and any("+10,000,000" in text for text in effects)
    assert all(len(text) <= 5 for text in effects if re.fullmatch(r"[-\d.e]+", text))


def test_a_single_dot_shows_on_paper(fresh):
    figure = (fresh / "tables/price-regression.svg").read_text(encoding="utf-8")
    opacities = re.findall(r'fill-opacity="([\d.]+)"><circle', figure)
    assert len(opacities) == 4 and min(map(float, opacities)) >= 0.6


PAGE = (
    '<p>It scores 81.9% on 20,000 rows, hash 0ec6b9810c7e4853, error 1.250e-7.</p><svg width="840pt">'
    '<text x="5" font-size="12">depth</text><text x="9" font-size="12">0.5</text>'
    '<circle cx="3.1" r="2"/></svg>'
)


@pytest.mark.parametrize(
    ("old", "new", "is_stale"),
    [
        ("81.9", "82.0", False),
        ("1.250e-7", "1.300e-7", False),
        ('cx="3.1"', 'cx="3.2"', False),
        ("0.5<", "0.25<", False),
        ("81.9", "79.9", True),
        ("20,000", "21,000", True),
        ("4853", "4854", True),
        ("scores", "takes", True),
        ("depth", "plies", True),
        ('font-size="12"', 'font-size="4"', True),
        ('r="2"', 'r="3"', True),
        ("840pt", "630pt", True),
        ("</svg>", "</svg><p>More.</p>", True),
    ],
)
def test_a_page_is_stale_unless_only_rounding_differs(old, new, is_stale):
    assert (reports.difference(PAGE.replace(old, new), PAGE) is not None) == is_stale


def test_the_check_fails_on_a_stale_page_until_it_is_rebuilt(tmp_path):
    name = "hawalees-proofs"
    page = shutil.copytree(ROOT / "reports" / name, tmp_path / name) / "index.html"
    page.write_text(page.read_text(encoding="utf-8").replace("How it did", "Results"), encoding="utf-8")
    script = [sys.executable, reports.__file__, name, "--folder", tmp_path]
    failed = subprocess.run([*script, "--check"], capture_output=True, text=True)
    assert failed.returncode == 1 and f"{name}/index.html is stale" in failed.stderr
    subprocess.run(script, check=True)
    subprocess.run([*script, "--check"], check=True)
