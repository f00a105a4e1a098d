"""On the board, a slip of the hand plays no move and loses no position."""

import time

import pytest
from board_page import PHONE, arrange, bring_back, cell, moves, new_game, play, saved, settle, start, tap
from playwright.sync_api import expect


def point_in(target, across=0.5):
    box = target.bounding_box()
    return {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}


def finger(page):
    """Gives a function that taps at a point. A tap states its own time, however slow the machine is."""
    browser, begun = page.context.new_cdp_session(page), time.time()
    page.mouse.click(0, 0)

    def tap_at(point, seconds):
        for kind in ["mousePressed", "mouseReleased"]:
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": begun + seconds}
            browser.send("Input.dispatchMouseEvent", event | point)

    return tap_at


def test_a_double_tap_that_strays_to_the_next_cell_plays_one_move(visit):
    page = visit("tictactoe", "a friend", **PHONE)
    tap_at, here, beside = finger(page), point_in(cell(page, "5"), 0.98), point_in(cell(page, "6"), 0.02)
    for point, seconds, expected in [(here, 0, ["5"]), (beside, 0.2, ["5"]), (beside, 1, ["5", "6"])]:
        tap_at(point, seconds)
        assert settle(page) and moves(page) == expected


def test_a_double_tap_that_skips_the_sowing_plays_no_move(visit):
    page = visit("hawalees", "a friend", "slow")
    tap_at, hole = finger(page), point_in(cell(page, "h"))
    tap_at(point_in(cell(page, "L")), 0)
    expect(page.locator("#hand")).to_be_visible()
    for seconds in [1, 1.2]:
        tap_at(hole, seconds)
        assert settle(page) and moves(page) == ["L"]


def test_a_double_tap_on_start_does_not_reach_the_board_below(visit):
    page = visit("tictactoe", "a friend")
    page.click("#new")
    tap_at, button = finger(page), point_in(page.locator("#start"))
    tap_at(button, 0)
    expect(page.locator("#new-game")).to_be_hidden()
    for seconds, plies in [(0.2, 0), (1, 1)]:
        settle(page)
        tap_at(button, seconds)
        assert settle(page) and len(moves(page)) == plies


def test_a_key_that_is_held_down_plays_one_move(visit):
    page = visit("awale", "a friend")
    for _ in range(3):
        page.keyboard.down("a")
        settle(page)
    assert moves(page) == ["A"]


@pytest.mark.parametrize(
    ("button", "field"),
    [(None, "#speed"), ("#new", "#opponent"), ("#show-rules", "#rules .sheet"), ("#arrange", "#position")],
)
def test_typing_in_a_field_neither_plays_nor_takes_back(visit, button, field):
    page = visit("awale", "a friend")
    play(page, "F")
    if button:
        page.click(button)
    page.focus(field)
    for key in "efz":
        page.keyboard.press(key)
        page.wait_for_selector("#table:not([data-state=busy])")
        assert moves(page) == ["F"]


def test_leaving_set_up_asks_before_a_position_is_discarded(visit):
    page = visit("tictactoe", "a friend")
    play(page, "1")
    new_game(page)
    play(page, "5")
    questions = []

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept() if agrees else dialog.dismiss()

    page.on("dialog", answer)
    arrange(page)
    page.click("#cancel")
    assert settle(page) and questions == []

    arrange(page)
    page.get_by_role("button", name="O", exact=True).click()
    tap(cell(page, "9"))
    position, agrees = saved(page), False
    file = {"name": "game.ogn", "mimeType": "text/plain", "buffer": b"1. F"}
    for leave in [
        lambda: page.click("#cancel"),
        lambda: page.get_by_role("button", name="Awale", exact=True).click(),
        lambda: bring_back(page),
        lambda: page.set_input_files("#file", file),
        lambda: page.evaluate("setTimeout(() => location.reload())"),
    ]:
        with page.expect_event("dialog"):
            leave()
        expect(page.locator("#editing")).to_be_visible()
        assert saved(page) == position
    assert questions[0] == "Discard the position that you have set up?"

    agrees = True
    page.click("#cancel")
    assert settle(page) and moves(page) == ["5"] and page.locator("#board .piece").count() == 1


def test_a_position_outlasts_a_new_game_step_that_is_cancelled(visit):
    page = visit("tictactoe", "a friend")
    arrange(page)
    tap(cell(page, "9"))
    page.click("#done")
    tap(page.locator("#new-game .close"))
    page.click("#done")
    assert start(page, side=1) and '[FEN "........x"]' in saved(page)
