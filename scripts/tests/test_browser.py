"""The board of `makool serve` in headless Chromium, which is found on PATH or in CHROMIUM."""

import json
import os
import random
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

import makool_cli

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
TITLES = {"hawalees": "Al-Hawalees", "awale": "Awale", "loa": "Lines of Action", "tictactoe": "Tic-tac-toe"}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    command = makool_cli.command("serve", "--json", port=0, seed=1)
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path_factory.mktemp("serve")) as server:
        yield json.loads(server.stdout.readline())["url"]
        server.kill()


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need Chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, url):
    """Opens a game. Afterwards no script may have failed, and nothing may have come from elsewhere."""
    faults, contexts = [], []

    def open_page(game, opponent="beginner", speed="off", **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url)
        settle(page)
        page.get_by_role("button", name=TITLES[game], exact=True).click()
        expect(page).to_have_title(re.compile(TITLES[game]))
        page.select_option("#speed", label=speed)
        page.select_option("#opponent", opponent)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def settle(page):
    """Waits for the person's turn or the end of the game, and says whether the game goes on."""
    page.wait_for_selector("#table[data-state=yours], #table[data-state=over]")
    return page.get_attribute("#table", "data-state") == "yours"


def cell(page, name):
    return page.locator(f'.cell[data-name="{name}"]')


def moves(page):
    return re.sub(r"\d+\. |\+\d+", "", " ".join(page.locator("#moves span").all_text_contents())).split()


def set_up(page, position):
    page.click("#arrange")
    page.fill("#position", position)
    page.click("#done")
    settle(page)


@pytest.mark.parametrize(
    ("game", "side", "device"),
    [("hawalees", 0, PHONE), ("awale", 1, {}), ("loa", 1, PHONE), ("tictactoe", 0, {})],
)
def test_a_whole_game_by_clicking_or_tapping(visit, game, side, device):
    page, chance = visit(game, "medium", **device), random.Random(1)
    page.select_option("#side", index=side)
    while settle(page):
        for marked in [".cell.open", ".cell.target"][: 2 if game == "loa" else 1]:
            touched = chance.choice(page.locator(marked).all())
            touched.tap() if device else touched.click()
    shown = makool_cli.run("show", game=game, moves=" ".join(moves(page)))
    assert shown["result"] is not None and len(moves(page)) >= 5
    banner = {"draw": "A draw", ["first", "second"][side]: "You win"}.get(shown["result"], "wins")
    expect(page.locator("#banner")).to_contain_text(banner)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_relay_is_sown_seed_by_seed_and_its_capture_is_named(visit):
    page = visit("hawalees", "a friend", "fast")
    page.evaluate(
        """() => {
            window.seen = [];
            const seeds = () => document.querySelectorAll(".seed").length;
            const note = () => seen.push([seeds(), banner.hidden ? "" : banner.textContent]);
            new MutationObserver(note).observe(frame, { childList: true, subtree: true });
        }"""
    )
    cell(page, "L").click()
    settle(page)
    counts, banners = zip(*page.evaluate("seen"), strict=True)
    assert {53, 54, 55, 56} <= set(counts) and counts[-1] == 52 and {"Relay", "Akel: 4 seeds"} <= set(banners)
    expect(page.locator("#story")).to_contain_text("Akel: the makool is 4 seeds from j and e")

    page.select_option("#speed", label="slow")
    cell(page, "h").click()
    expect(page.locator("#hand")).to_be_visible()
    page.click("#skip")
    expect(page.locator("#hand")).to_be_hidden(timeout=1500)
    settle(page)
    counts = makool_cli.run("show", game="hawalees", moves="L h")["position"].split("-")[:-1]
    assert [str(hole.locator(".seed").count()) for hole in page.locator(".cell").all()] == counts


def test_the_keyboard_plays_hints_and_takes_back(visit):
    page = visit("awale", "a friend")
    cell(page, "A").focus()
    for key in ["ArrowRight", "ArrowRight", "Enter", "e"]:
        page.keyboard.press(key)
        settle(page)
    assert moves(page) == ["C", "e"]
    page.keyboard.press("z")
    settle(page)
    page.keyboard.press("?")
    expect(page.locator("#status")).to_contain_text("Makool would play")
    assert moves(page) == ["C"] and page.locator(".badge").count() == 6
    expect(page.locator("#weighed tr").first).to_have_text(
        re.compile(r"[a-f][+−]\d\.\d\dgood(good|bad) \(0\.\d\d\)")
    )


def test_a_board_of_ones_own_is_set_up_and_outlasts_a_reload(visit):
    page = visit("hawalees", "a friend")
    for option, value in [("columns", "4"), ("seeds", "3")]:
        page.select_option(f"select[name={option}]", value)
        settle(page)
    assert (page.locator(".cell").count(), page.locator(".seed").count()) == (16, 48)
    page.click("#arrange")
    page.click("#clear")
    page.click("#done")
    expect(page.locator("#error")).to_contain_text("both rings are empty")
    for name in "Dh":
        cell(page, name).click()
    page.click("#done")
    expect(page.locator("#editing")).to_be_hidden()
    page.reload()
    settle(page)
    page.check("#coach")
    expect(page.locator("#weighed")).to_contain_text("win in 1")
    cell(page, "D").click()
    assert not settle(page)


def test_a_side_without_a_move_passes(visit):
    page = visit("loa", "a friend")
    page.select_option("select[name=rules]", "olympiad")
    settle(page)
    set_up(page, "6lL/6ll/8/8/8/8/ll6/Ll6 w")
    page.click("#pass")
    assert settle(page) and moves(page) == ["pass"]


def test_a_saved_game_opens_and_a_records_text_stays_text(visit, tmp_path):
    page = visit("tictactoe", "a friend")
    for name in "51":
        cell(page, name).click()
        settle(page)
    with page.expect_download() as download:
        page.click("#save")
    other = visit("awale", "a friend")
    other.set_input_files("#file", download.value.path())
    expect(other).to_have_title(re.compile("Tic-tac-toe"))
    assert settle(other) and moves(other) == ["5", "1"]

    (tmp_path / "odd.ogn").write_text("1. F <b>x</b>")
    other.set_input_files("#file", tmp_path / "odd.ogn")
    expect(other.locator("#error")).to_contain_text("<b>x</b> is not legal")
    assert moves(other) == ["5", "1"]
