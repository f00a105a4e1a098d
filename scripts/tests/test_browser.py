"""Playing on the board of `makool serve`."""

import random
import re

import pytest
from board_page import (
    PHONE,
    analyse,
    arrange,
    bring_back,
    cell,
    choose,
    moves,
    new_game,
    open_record,
    play,
    play_any,
    players,
    press,
    saved,
    set_up,
    settle,
    start,
    tab,
    tap,
)
from playwright.sync_api import expect

import makool_cli

WINDOWS = [(1366, 657), (360, 640), (640, 360)]


@pytest.mark.parametrize(
    ("game", "side", "device"),
    [("hawalees", 0, PHONE), ("awale", 1, {}), ("loa", 1, PHONE), ("tictactoe", 0, {})],
)
def test_a_whole_game_by_clicking_or_tapping(visit, game, side, device):
    page, chance = visit(game, "medium", **device), random.Random(1)
    new_game(page, side=side)
    while settle(page):
        touched = chance.choice(page.locator(".cell.target").all() or page.locator(".cell.open").all())
        tap(touched, finger=bool(device))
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
    tap(cell(page, "L"))
    settle(page)
    counts, banners = zip(*page.evaluate("seen"), strict=True)
    assert {53, 54, 55, 56} <= set(counts) and counts[-1] == 52 and {"Relay", "Akel: 4 seeds"} <= set(banners)
    expect(page.locator("#story")).to_contain_text("Akel: the makool is 4 seeds from j and e")

    page.select_option("#speed", label="slow")
    tap(cell(page, "h"))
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
        re.compile(r"[a-f]best[+−]\d\.\d\d(good|bad) \(0\.\d\d\)")
    )


def test_a_board_of_ones_own_is_set_up_and_outlasts_a_reload(visit):
    page = visit("hawalees", "a friend")
    new_game(page, columns="4", seeds="3")
    assert (page.locator(".cell").count(), page.locator(".seed").count()) == (16, 48)
    arrange(page)
    page.click("#clear")
    page.click("#done")
    expect(page.locator("#error")).to_contain_text("both rings are empty")
    for name in "Dh":
        tap(cell(page, name))
    page.click("#done")
    start(page)
    expect(page.locator("#editing")).to_be_hidden()
    page.reload()
    settle(page)
    page.check("#coach")
    expect(page.locator("#weighed")).to_contain_text("win in 1")
    tap(cell(page, "D"))
    assert not settle(page)


def test_a_side_without_a_move_passes(visit):
    page = visit("loa", "a friend")
    new_game(page, rules="olympiad")
    set_up(page, "6lL/6ll/8/8/8/8/ll6/Ll6 w")
    press(page, "#pass")
    assert settle(page) and moves(page) == ["pass"]


def test_a_saved_game_opens_and_a_records_text_stays_text(visit):
    page = visit("tictactoe", "a friend")
    for name in "51":
        tap(cell(page, name))
        settle(page)
    with page.expect_download() as download:
        page.click("#save")
    other = visit("awale", "a friend")
    other.set_input_files("#file", download.value.path())
    expect(other).to_have_title(re.compile("Tic-tac-toe"))
    assert settle(other) and moves(other) == ["5", "1"]

    open_record(other, '[Variant "<b>x</b>"]\n\n1. F')
    expect(other.locator("#error")).to_contain_text('"<b>x</b>", is none that Makool knows')
    assert moves(other) == ["5", "1"]
    open_record(other, "1. F <b>x</b>")
    expect(other.locator("#flaw")).to_contain_text("<b>x</b> is not legal")


@pytest.mark.parametrize(
    ("finish", "position", "line", "reason", "counts"),
    [
        ("majority", "0-0-0-0-1-1-1-3-0-0-0-0-23-19-S", "F", "More than half", (25, 19)),
        ("majority", "1-0-0-0-0-1-0-0-0-0-0-0-23-23-S", "FaAbBcCdDeEf", "repeated, so each side adds", None),
        ("majority", "3-1-1-0-0-0-0-0-0-0-0-1-19-23-N", "f", "South cannot sow into the empty row", (25, 23)),
        (
            "majority",
            "0-1-1-0-0-0-0-0-0-0-0-1-21-24-N",
            "f",
            "(South 21 + 3, North 24 + 0): a draw",
            (24, 24),
        ),
        ("playout", "1-0-0-0-0-0-0-0-0-0-0-1-19-27-N", "f", "cannot sow", (21, 27)),
    ],
)
def test_the_counters_agree_with_the_result_however_awale_ends(visit, finish, position, line, reason, counts):
    page = visit("awale", "a friend")
    new_game(page, finish=finish)
    set_up(page, position)
    for name in line:
        if settle(page):
            tap(cell(page, name))
    assert not settle(page)
    south, north = (
        int(text.split()[0]) for text in page.locator("#near .tally, #far .tally").all_text_contents()[::-1]
    )
    assert [store.locator(".seed").count() for store in page.locator(".store").all()] == [south, north]
    assert (south, north) == (counts or (south, 48 - south)) and f'[Result "{south}-{north}"]' in saved(page)
    expect(page.locator("#status")).to_contain_text(reason)
    expect(page.locator("#banner")).to_have_text(
        ["A draw", "South wins", "North wins"][(south > north) - (south < north)]
    )


def test_an_endless_relay_is_named_as_the_cause(visit):
    page = visit("hawalees", "a friend")
    play(page, *"GhCcE")
    expect(page.locator("#status")).to_contain_text("South's relay never ends")


def test_set_up_counts_its_own_board_and_keeps_its_position(visit):
    page = visit("hawalees", "a friend")
    play(page, "L")
    tab(page, "awale")
    play(page, "F")
    arrange(page)
    page.get_by_role("button", name="Take one").click()
    tap(cell(page, "A"))
    page.get_by_role("button", name="Add a seed").click()
    tap(cell(page, "B"))
    expect(page.locator("#story")).to_have_text("48 seeds in all.")
    page.check("#coach")
    record = saved(page)
    assert '[FEN "3-5-4-4-4-0-5-5-5-5-4-4-0-0-N"]' in record and "1. F" not in record
    page.click("#done")
    start(page, side=1, opponent="easy")
    play(page, "a")
    assert re.fullmatch(r"1\.\.\. a 2\. [A-E]", " ".join(page.locator("#moves span").all_text_contents()))
    assert re.search(r"\n1\.\.\. a 2\. [A-E]\n", saved(page))
    assert players(page) == ("North", "You", "Makool (easy)")


def test_only_opponents_that_can_play_are_offered(visit):
    page = visit("hawalees", "hybrid")
    page.click("#new")
    choose(page, columns="5")
    expect(page.locator("#objection")).to_contain_text("cannot play by these rules")
    assert "hybrid" not in page.locator("#opponent option:enabled").all_text_contents()
    start(page)
    assert players(page)[2] == "Makool (easy)" and play_any(page) and len(moves(page)) == 2


def test_a_hole_that_cannot_be_played_says_why(visit):
    page = visit("hawalees", "a friend")
    set_up(page, "3-3-0-3-3-0-3-3-0-3-2-1-3-0-2-2-2-2-0-2-2-0-3-1-2-2-2-2-S")
    for name, reason in [
        ("a", "it is North's"),
        ("C", "it is empty"),
        ("L", "a single seed moves only when"),
    ]:
        tap(cell(page, name))
        expect(page.locator("#status")).to_contain_text(f"{name} cannot be played: {reason}")


def test_the_papers_options_are_played_by_two_touches(visit):
    page = visit("hawalees", "a friend")
    new_game(page, sowing="either", opening="outer")
    tap(cell(page, "L"))
    expect(page.locator("#status")).to_contain_text("must start from the outer row")
    play(page, "C", "B", "c", "d")
    assert moves(page) == ["C'", "c"]
    other = visit("awale")
    open_record(other, saved(page))
    other.click("#show-rules")
    assert moves(other) == ["C'", "c"] and "Sowing: either" in other.text_content("#chosen-rules")


def test_shortcuts_work_from_a_button_and_a_double_click_skips_nothing(visit):
    page = visit("awale", "a friend")
    page.focus("#save")
    for key in "eb":
        page.keyboard.press(key)
        settle(page)
    page.keyboard.press("z")
    settle(page)
    assert moves(page) == ["E"]
    page.select_option("#speed", label="slow")
    page.mouse.click(0, 0)
    cell(page, "a").dblclick(delay=60)
    expect(page.locator("#hand")).to_have_text("2")


def test_a_game_is_analysed_stepped_through_and_gone_on_with(visit):
    page = visit("tictactoe", "a friend")
    open_record(page, "{ intro } 1. 5 2 { mine } ( 1... 1 ) 2. 1 9 3. 4 6 4. 7")
    analyse(page)
    expect(page.locator("#faults")).to_have_text("Faults: X 0, O 1.")
    press(page, "#moves .blunder")
    expect(page.locator("#comment")).to_have_text(
        re.compile(r"2 is a blunder: it gives −1\.00.*mine\s+Or 1\.\.\. 1", re.S)
    )
    assert page.locator("#board .piece").count() == 2 and page.locator("#graph circle").count() == 1
    page.keyboard.press(",")
    page.keyboard.press(",")
    expect(page.locator("#comment")).to_have_text("intro")
    press(page, "#forth")
    page.reload()
    settle(page)
    assert page.locator("#board .piece").count() == 1 and "{ mine } { Makool: blunder" in saved(page)
    play(page, "3")
    assert moves(page) == ["5", "3"]
    bring_back(page)
    assert len(moves(page)) == 7 and page.locator("#graph circle").count() == 1


@pytest.mark.parametrize(("width", "height"), WINDOWS)
def test_every_board_fits_the_window_with_its_story_and_its_buttons(visit, width, height):
    page = visit("hawalees", viewport={"width": width, "height": height})
    page.check("#coach")
    for game, columns in [
        ("hawalees", "4"),
        ("hawalees", "8"),
        ("awale", None),
        ("loa", None),
        ("tictactoe", None),
    ]:
        tab(page, game)
        if columns:
            new_game(page, columns=columns)
        play_any(page)
        page.wait_for_selector(".badge")
        page.evaluate("scrollTo(0, 0)")
        boxes = [
            page.locator(part).bounding_box() for part in ["#board", "#far", "#near", "#talk", "#playing"]
        ]
        assert all(
            box["x"] + box["width"] <= width and box["y"] + box["height"] <= height for box in boxes
        ), game
        assert (
            boxes[1]["y"] + boxes[1]["height"] <= boxes[0]["y"] <= boxes[2]["y"] - boxes[0]["height"] + 1
        ), game
        assert page.evaluate("document.documentElement.scrollWidth") <= width, game
        sizes = """[...document.querySelectorAll("body *")]
            .filter((e) => e.checkVisibility() && e.textContent)
            .map((e) => parseFloat(getComputedStyle(e).fontSize))"""
        assert min(page.evaluate(sizes)) >= 12, game
