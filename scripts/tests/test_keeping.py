"""The board of `makool serve` never loses a game, and gives it back as it was."""

import json
from pathlib import Path

import pytest
from board_page import (
    TITLES,
    bring_back,
    choose,
    earlier,
    moves,
    new_game,
    open_record,
    play,
    play_any,
    players,
    press,
    saved,
    serving,
    settle,
    tab,
    tap,
)
from playwright.sync_api import expect

import makool_cli

CLUB = """[Variant "Oware Abapa"]
[Date "1999.01.02"]
[South "Ama"]
[North "<i>Kofi</i>"]
[Result "0-1"]

{ A short one. } 1. F!? { bold } ( 1. A a ( 1... b ) ) 1... f 2. B
"""


@pytest.mark.parametrize("opponent", ["medium", "a friend"])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("game", TITLES)
def test_save_and_open_keep_the_sides_and_add_no_move(visit, game, side, opponent):
    page = visit(game, opponent)
    new_game(page, side=side)
    play_any(page)
    other = visit("awale" if game == "loa" else "loa", "easy")
    record = saved(page)
    open_record(other, record)
    assert settle(other) and (moves(other), players(other), saved(other)) == (
        moves(page),
        players(page),
        record,
    )


def test_a_lost_game_stays_lost(visit):
    page = visit("tictactoe", "full")
    new_game(page, side=1)
    open_record(page, saved(page).split("\n\n")[0] + "\n\n1. 5 2 2. 1 9 3. 4 6")
    assert not settle(page)
    other = visit("awale")
    open_record(other, saved(page))
    expect(other.locator("#banner")).to_have_text("X wins")
    new_game(other, side=0)
    assert moves(other) == []
    bring_back(other)
    assert players(other) == ("O", "You", "Makool (full)")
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
    tap(page.locator("#contents button").nth(1))
    settle(page)
    assert moves(page) == ["5", "1"] and len(saved(page)) > 200_000
    press(page, "#contents li:nth-child(3) button")
    expect(page.locator("#flaw")).to_contain_text("is not legal")
    assert moves(page) == ["F"]


def test_each_tab_keeps_its_game_and_one_that_is_replaced_comes_back(visit):
    page = visit("hawalees", "a friend")
    play(page, "L", "h")
    tab(page, "awale")
    play(page, "F")
    tab(page, "hawalees")
    assert moves(page) == ["L", "h"]

    for replace in [
        lambda: new_game(page),
        lambda: new_game(page, columns="5"),
        lambda: open_record(page, "1. M"),
    ]:
        replace()
        assert moves(page) != ["L", "h"]
        expect(page.locator("#note")).to_contain_text("is under Earlier games")
        bring_back(page)
        assert moves(page) == ["L", "h"] and page.locator(".cell").count() == 28
    bring_back(page)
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


def test_a_failed_request_for_a_new_game_changes_nothing(visit):
    page = visit("hawalees", "a friend")
    play(page, "L")
    before = saved(page)
    page.route("**/api/begin", lambda request: request.abort())
    page.click("#new")
    choose(page, side=1, opponent="easy")
    tap(page.locator("#start"))
    expect(page.locator("#objection")).to_contain_text("does not answer")
    page.keyboard.press("Escape")
    assert saved(page) == before
    play(page, "h")
    assert moves(page) == ["L", "h"]
    expect(page.locator("#error")).to_be_empty()
    expect(page.locator("#retry")).to_be_hidden()


def test_two_browser_tabs_keep_a_game_each(visit, url):
    first = visit("awale", "a friend")
    play(first, "F", "f")
    second = first.context.new_page()
    second.goto(url)
    settle(second)
    new_game(second)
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
        assert settle(page) and (moves(page), players(page)) == (
            ["F", "f", "B"],
            ("North", "You", "Makool (medium)"),
        )
        play(page, "a")
        page.reload()
        assert settle(page) and len(moves(page)) == 5

        open_record(page, (makool_cli.ROOT / "crates/makool/tests/formats/1/page.ogn").read_text())
        assert settle(page) and (moves(page), players(page)) == (["b1-b3"], ("White", "You", "Makool (easy)"))


def test_the_games_that_the_released_page_stored_open(browser, url):
    stored = json.loads(Path(__file__).with_name("released_storage.json").read_text())
    items = [{"name": name, "value": json.dumps(value)} for name, value in stored.items()]
    origins = [{"origin": url.rstrip("/"), "localStorage": items}]
    with browser.new_context(storage_state={"origins": origins}) as context:
        page = context.new_page()
        page.goto(url)
        assert settle(page) and moves(page) == ["B", "f", "B"]
        assert players(page) == ("North", "You", "Makool (medium)")
        assert page.input_value("#speed") == "0" and play_any(page) and len(moves(page)) == 5

        tab(page, "loa")
        assert moves(page) == ["b1-b3"]
        tab(page, "tictactoe")
        expect(page.locator("#status")).to_contain_text("Ply 6 of 7")
        expect(page.locator("#worst figcaption")).to_contain_text("O's worst move was 1... 2")
        assert "2 { Makool: blunder, -1.00; 1 gives +0.00 }" in saved(page)
        tab(page, "hawalees")
        assert moves(page) == ["A"] and page.locator(".cell").count() == 20
        bring_back(page)
        assert moves(page) == ["L", "h"] and len(earlier(page)) == 1


def test_undo_takes_back_moves_and_nothing_else(visit):
    page = visit("awale", "easy")
    play(page, "F")
    played = moves(page)
    play_any(page)
    press(page, "#undo")
    assert moves(page) == played and earlier(page) == []

    new_game(page)
    page.keyboard.press("z")
    assert settle(page) and moves(page) == []
    bring_back(page)
    for _ in range(2):
        expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")
        page.keyboard.press("z")
        assert settle(page) and moves(page) == played
        page.reload()
        settle(page)
    play_any(page)
    for _ in range(2):
        page.keyboard.press("z")
        assert settle(page) and moves(page) == played


def test_undo_shortens_no_game_that_is_only_looked_at(visit):
    page = visit("awale", "a friend")
    play(page, "F", "f", "B")
    press(page, "#back")
    page.keyboard.press("z")
    assert settle(page) and moves(page) == ["F", "f", "B"]
    open_record(page, CLUB)
    page.keyboard.press("z")
    assert settle(page) and saved(page) == CLUB


def test_browsing_a_file_of_many_games_leaves_ones_own_games_alone(visit):
    page = visit("awale", "a friend")
    play(page, "F", "f")
    new_game(page)
    play(page, "A")
    open_record(page, "".join(f'[Event "round {number}"]\n\n1. C c *\n\n' for number in range(35)))
    own = earlier(page)
    for number in range(2, 36):
        press(page, f"#contents li:nth-child({number}) button")
    assert "round 34" in saved(page) and earlier(page) == own and len(own) == 2

    play(page, "B")
    press(page, "#contents li:first-child button")
    assert earlier(page)[1:] == own and "round 34" in earlier(page)[0]
    bring_back(page, 2)
    assert moves(page) == ["F", "f"]
