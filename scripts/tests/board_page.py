"""What the browser tests do on the page."""

import json
import re
import subprocess
from contextlib import contextmanager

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
    return page.locator(f'.cell[data-name="{name}"]')


def moves(page):
    return re.sub(r"\d+\.+ |\+\d+", "", " ".join(page.locator("#moves span").all_text_contents())).split()


def set_up(page, position):
    page.click("#arrange")
    page.wait_for_selector("#brushes button")
    page.fill("#position", position)
    page.click("#done")
    settle(page)


def play(page, *names):
    for name in names:
        cell(page, name).click()
        settle(page)


def play_any(page):
    """Plays the first move on offer."""
    page.locator(".cell.open").first.click()
    if page.locator(".cell.target").count():
        page.locator(".cell.target").first.click()
    return settle(page)


def choose(page, selector, **option):
    page.select_option(selector, **option)
    settle(page)


def press(page, selector):
    page.click(selector)
    page.wait_for_selector("#table:not([data-state=busy])")


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return download.value.path().read_text()


def open_record(page, text):
    file = {"name": "game.ogn", "mimeType": "text/plain", "buffer": text.encode()}
    with page.expect_response("**/api/step"):
        page.set_input_files("#file", file)
    page.wait_for_selector("#table:not([data-state=busy])")
