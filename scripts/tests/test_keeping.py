"""The board of `makool serve` never loses a game, and gives it back as it was."""

import json

import pytest
from board_page import TITLES, cell, choose, moves, open_record, play, play_any, press, saved, serving, settle
from playwright.sync_api import expect

import makool_cli

CLUB = """[Variant "Oware Abapa"]
[Date "1999.01.02"]
[South "Ama"]
[North "<i>Kofi</i>"]
[Result "0-1"]

{ A short one. } 1. F!? { bold } ( 1. A a ( 1... b ) ) 1... f 2. B
"""


def seats(page):
    return page.input_value("#opponent"), page.input_value("#side")


def tab(page, game):
    page.get_by_role("button", name=TITLES[game], exact=True).click()
    settle(page)


@pytest.mark.parametrize("opponent", ["medium", "a friend"])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("game", TITLES)
def test_save_and_open_keep_the_sides_and_add_no_move(visit, game, side, opponent):
    page = visit(game, opponent)
    choose(page, "#side", index=side)
    play_any(page)
    other = visit("awale" if game == "loa" else "loa", "easy")
    record = saved(page)
    open_record(other, record)
    assert settle(other) and (moves(other), seats(other), saved(other)) == (moves(page), seats(page), record)


def test_a_lost_game_stays_lost(visit):
    page = visit("tictactoe", "full")
    choose(page, "#side", index=1)
    open_record(page, saved(page).split("\n\n")[0] + "\n\n1. 5 2 2. 1 9 3. 4 6")
    assert not settle(page)
    other = visit("awale")
    open_record(other, saved(page))
    expect(other.locator("#banner")).to_have_text("X wins")
    choose(other, "#side", index=0)
    assert moves(other) == []
    press(other, "#undo")
    expect(other.locator("#banner")).to_have_text("X wins")


def test_a_record_from_elsewhere_is_saved_as_it_was_and_keeps_its_comments_in_play(visit):
    page = visit("hawalees", "easy")
    open_record(page, CLUB)
    assert moves(page) == ["F!?", "f", "B"] and saved(page) == CLUB
    expect(page.locator("#far")).to_contain_text("<i>Kofi</i>")
    expect(page.locator("#status")).to_contain_text("The record ends here: 0-1")
    play(page, "e")
    assert saved(page).replace('[Makool "1"]\n', "") == CLUB.replace("0-1", "*").replace("2. B", "2. B e")


def test_every_game_of_a_file_and_a_long_record_open(visit):
    page = visit("awale")
    open_record(page, f'{CLUB}\n[Event "long"]\n\n1. 5 {{ {"word " * 40_000}}} 1\n\n[Event "bad"]\n\n1. F F')
    page.locator("#contents button").nth(1).click()
    settle(page)
    assert moves(page) == ["5", "1"] and len(saved(page)) > 200_000
    press(page, "#contents li:nth-child(3) button")
    expect(page.locator("#error")).to_contain_text("is not legal")
    assert moves(page) == ["5", "1"]


def test_each_tab_keeps_its_game_and_whatever_replaces_one_is_undone(visit):
    page = visit("hawalees", "a friend")
    play(page, "L", "h")
    tab(page, "awale")
    play(page, "F")
    tab(page, "hawalees")
    assert moves(page) == ["L", "h"]

    def by_arrow_keys():
        page.focus("select[name=columns]")
        for _ in range(2):
            page.keyboard.press("ArrowUp")
            settle(page)
        assert page.locator(".cell").count() == 20

    for replace in [lambda: press(page, "#new"), by_arrow_keys, lambda: open_record(page, "1. M")]:
        replace()
        assert moves(page) != ["L", "h"]
        press(page, "#undo")
        assert moves(page) == ["L", "h"] and page.input_value("select[name=columns]") == "7"
    page.click("#earlier summary")
    press(page, "#earlier button")
    assert moves(page) == ["M"]
    tab(page, "awale")
    assert moves(page) == ["F"]


def test_a_reload_keeps_the_game_whatever_serve_opens_with(browser, tmp_path):
    with serving(tmp_path, game="awale") as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        settle(page)
        tab(page, "tictactoe")
        play(page, "5")
        before = moves(page)
        page.reload()
        settle(page)
        assert moves(page) == before and len(before) == 2


@pytest.mark.parametrize("route", ["games", "step"])
def test_a_failed_request_during_a_reload_loses_nothing(visit, route):
    page = visit("awale", "a friend")
    play(page, "F", "f")
    page.route(f"**/api/{route}", lambda request: request.abort(), times=1)
    page.reload()
    expect(page.locator("#error")).to_contain_text("does not answer")
    page.click("#retry")
    assert settle(page) and moves(page) == ["F", "f"]
    expect(page.locator("#error")).to_be_empty()


def test_after_a_failed_request_the_lists_agree_with_the_board(visit):
    page = visit("hawalees", "a friend")
    play(page, "L")
    for selector, value in [("select[name=columns]", "5"), ("#side", "North"), ("#opponent", "easy")]:
        before = page.input_value(selector)
        page.route("**/api/*", lambda request: request.abort(), times=1)
        choose(page, selector, value=value)
        expect(page.locator("#error")).to_contain_text("does not answer")
        assert page.input_value(selector) == before and moves(page) == ["L"]
    play(page, "h")
    expect(page.locator("#error")).to_be_empty()
    expect(page.locator("#retry")).to_be_hidden()


def test_two_browser_tabs_keep_a_game_each(visit, url):
    first = visit("awale", "a friend")
    play(first, "F", "f")
    second = first.context.new_page()
    second.goto(url)
    settle(second)
    press(second, "#new")
    play(second, "A")
    play(first, "B")
    for page, expected in [(first, ["F", "f", "B"]), (second, ["A"])]:
        page.reload()
        settle(page)
        assert moves(page) == expected
    first.close()
    assert "3 plies" in second.locator("#earlier").text_content()


def test_a_game_of_the_first_releases_page_opens_from_storage_and_from_a_file(browser, url):
    question = {"game": "awale", "position": "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "moves": "F f B"}
    stored = json.dumps({"opponent": "medium", "side": 1, "beat": 0, "coach": False, "question": question})
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"localStorage.setItem('makool-1', {json.dumps(stored)})")
        page.goto(url)
        assert settle(page) and (moves(page), seats(page)) == (["F", "f", "B"], ("medium", "North"))
        cell(page, "a").click()
        settle(page)
        page.reload()
        assert settle(page) and len(moves(page)) == 5

        open_record(page, (makool_cli.ROOT / "crates/makool/tests/formats/1/page.ogn").read_text())
        assert settle(page) and (moves(page), seats(page)) == (["b1-b3"], ("easy", "White"))
