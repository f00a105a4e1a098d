"""The board of `makool serve` in headless Chromium, which is found on PATH or in CHROMIUM."""

import os
import shutil

import pytest
from board_page import new_game, serving, settle, tab
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("serve")) as address:
        yield address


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
        tab(page, game)
        page.select_option("#speed", label=speed)
        new_game(page, opponent=opponent)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
