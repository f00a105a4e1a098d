"""The board can be read, and used with a finger."""

import itertools
import re

import pytest
from board_page import (
    PHONE,
    TITLES,
    analyse,
    arrange,
    bring_back,
    moves,
    new_game,
    open_record,
    play,
    play_any,
    press,
    tab,
    tap,
)
from playwright.sync_api import expect

GRADES = ["best", "good", "inaccuracy", "mistake", "blunder"]
LOOKS = """grades => grades.map((grade) => ({
    word: grade.textContent,
    sign: getComputedStyle(grade, "::before").content,
    ink: getComputedStyle(grade).color,
    fill: getComputedStyle(grade).backgroundColor,
}))"""
SMALL_CONTROLS = """() => [
    ...document.querySelectorAll("button:not(.cell), select, summary, label:has(input), #position")]
    .filter((control) => control.checkVisibility())
    .map((control) => [control.id || control.textContent, control.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 44)"""


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_grade_has_its_own_sign_and_colour_and_the_legend_has_them_all(visit, scheme):
    page = visit("tictactoe", "a friend", color_scheme=scheme)
    play(page, *"1526")
    expect(page.locator("#legend")).to_be_hidden()
    page.click("#hint")
    expect(page.locator("#legend")).to_be_visible()
    legend = page.locator("#legend .grade").evaluate_all(LOOKS)
    assert [look["word"] for look in legend] == GRADES
    assert all(
        a["sign"] != b["sign"] and a["fill"] != b["fill"] for a, b in itertools.combinations(legend, 2)
    )
    assert all(contrast(look["ink"], look["fill"]) >= 4.5 for look in legend)

    # Cell 3 wins at once, 4 wins later, and the others lose.
    expected = [legend[GRADES.index(grade)] for grade in ["best", "good", "blunder", "blunder", "blunder"]]
    assert page.locator("#board .grade").evaluate_all(LOOKS) == expected
    assert page.locator("#weighed .grade").evaluate_all(LOOKS) == expected


@pytest.mark.parametrize("device", [{}, PHONE])
def test_a_badge_lies_within_its_hole_and_covers_no_count(visit, device):
    page = visit("awale", **device)
    page.click("#hint")
    expect(page.locator("#board .grade")).to_have_count(6)
    for hole in page.locator(".cell.open").all():
        own, badge, count = (
            part.bounding_box() for part in [hole, hole.locator(".grade"), hole.locator(".count")]
        )
        assert own["x"] <= badge["x"] and badge["x"] + badge["width"] <= own["x"] + own["width"]
        assert own["y"] <= badge["y"] and badge["y"] + badge["height"] <= count["y"]


@pytest.mark.parametrize("game", TITLES)
def test_the_rules_are_one_tap_away_during_a_game(visit, game):
    page = visit(game, "a friend", **PHONE)
    play_any(page)
    played = moves(page)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#show-rules")).to_be_in_viewport(ratio=1)
    page.tap("#show-rules")
    expect(page.locator("#rules-title")).to_have_text(f"The rules of {TITLES[game]}")
    expect(page.locator("#instructions li").first).to_be_in_viewport()
    tap(page.locator("#rules .close"), finger=True)
    assert play_any(page) and moves(page)[:-1] == played


def test_on_a_phone_the_board_comes_into_sight_when_a_list_or_a_file_changes_it(visit):
    page = visit("awale", "a friend", **PHONE)
    play(page, "F")
    page.locator("#open").scroll_into_view_if_needed()
    open_record(page, "1. 5 2 2. 5")
    expect(page.locator("#flaw")).to_be_in_viewport()
    analyse(page)
    tab(page, "awale")
    new_game(page)
    bring_back(page)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    tab(page, "tictactoe")
    press(page, "#worst .key button")
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)


def test_every_control_on_a_phone_is_at_least_44_pixels(visit):
    page = visit("tictactoe", "a friend", **PHONE)
    play(page, "5")
    new_game(page)
    open_record(page, '[Event "a"]\n\n1. 5 2 2. 1 9 *\n\n[Event "b"]\n\n1. 1 *')
    analyse(page)
    page.click("#back")
    page.click("#earlier summary")
    for shown in ["#go-on", "#worst .key button", "#contents button", "#earlier button", "#moves button"]:
        expect(page.locator(shown).first).to_be_visible()
    assert page.evaluate(SMALL_CONTROLS) == []
    for button in ["#new", "#show-rules"]:
        page.click(button)
        assert page.evaluate(SMALL_CONTROLS) == []
        page.keyboard.press("Escape")
    arrange(page)
    assert page.evaluate(SMALL_CONTROLS) == []
