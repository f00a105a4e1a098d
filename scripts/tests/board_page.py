"""What the browser tests do on the page."""

import json
import re
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

import makool_cli

TITLES = {"hawalees": "Al-Hawalees", "awale": "Awale", "loa": "Lines of Action", "tictactoe": "Tic-tac-toe"}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@contextmanager
def serving(folder, **flags):
    command = makool_cli.command("serve", "--json", port=0, seed=1, **flags)
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


def settle(page):
    """Waits for the person's turn or the end of the game, and says whether the game goes on."""
    page.wait_for_selector("#table[data-state=yours], #table[data-state=over]")
    return page.get_attribute("#table", "data-state") == "yours"


def cell(page, name):
    return page.locator(f'#board .cell[data-name="{name}"]')


def moves(page):
    return re.sub(r"\d+\.+ |\+\d+", "", " ".join(page.locator("#moves span").all_text_contents())).split()


def players(page):
    """The side and the name at the near edge of the board, and the name at the far one."""
    return tuple(page.text_content(selector) for selector in ["#near b", "#near .who", "#far .who"])


def earlier(page):
    return page.locator("#earlier button").all_text_contents()


def tap(target, finger=False):
    """A tap that is meant. One on the page's corner comes first, so that it is never half of a double tap."""
    target.page.mouse.click(0, 0)
    target.tap() if finger else target.click()


def press(page, selector):
    tap(page.locator(selector))
    page.wait_for_selector("#table:not([data-state=busy])")


def tab(page, game):
    page.get_by_role("button", name=TITLES[game], exact=True).click()
    expect(page).to_have_title(re.compile(TITLES[game]))
    settle(page)


def choose(page, opponent=None, side=None, origin=None, **rules):
    """Fills in the New game step, which is open."""
    for name, value in rules.items():
        page.select_option(f"select[name={name}]", value)
    if origin:
        page.select_option("#origin", origin)
    if opponent:
        page.select_option("#opponent", opponent)
    if side is not None:
        page.select_option("#side", index=side)


def start(page, **choices):
    choose(page, **choices)
    tap(page.locator("#start"))
    expect(page.locator("#new-game")).to_be_hidden()
    return settle(page)


def new_game(page, **choices):
    page.click("#new")
    return start(page, **choices)


def arrange(page):
    page.click("#arrange")
    page.wait_for_selector("#brushes button")


def set_up(page, position):
    arrange(page)
    page.fill("#position", position)
    page.click("#done")
    start(page)


def play(page, *names):
    for name in names:
        tap(cell(page, name))
        settle(page)


def play_any(page):
    """Plays the first move on offer."""
    tap(page.locator(".cell.open").first)
    if page.locator(".cell.target").count():
        tap(page.locator(".cell.target").first)
    return settle(page)


def analyse(page):
    page.click("#analyse")
    expect(page.locator("#analyse")).to_have_attribute("aria-disabled", "true")


def bring_back(page, place=0):
    """Chooses one of the earlier games, counted from the latest."""
    page.locator("#earlier").evaluate("list => list.open = true")
    press(page, f"#earlier li:nth-child({place + 1}) button")


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return download.value.path().read_text()


def open_record(page, text):
    file = {"name": "game.ogn", "mimeType": "text/plain", "buffer": text.encode()}
    with page.expect_response("**/api/step"):
        page.set_input_files("#file", file)
    page.wait_for_selector("#table:not([data-state=busy])")
