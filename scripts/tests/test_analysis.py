"""Analysis on the board, and records that have been analysed or cannot be played to their end."""

import pytest
from board_page import analyse, bring_back, moves, open_record, play, press, saved, settle
from playwright.sync_api import expect

import makool_cli

# O's edge loses, and X's 8 gives the win away.
BLUNDERS = "1. 5 2 { mine } 2. 8 1\n"


def marks(page):
    """All that an analysis shows."""
    expect(page.locator("#worst figure:not(:has(.cell))")).to_have_count(0)
    return {
        "moves": page.locator("#moves button").evaluate_all("moves => moves.map((move) => move.className)"),
        "dots": page.locator("#graph circle").count(),
        "worst": page.locator("#worst figcaption").all_text_contents(),
        "boards": page.locator("#worst .cell").evaluate_all("cells => cells.map((cell) => cell.ariaLabel)"),
    }


def test_each_players_worst_move_is_named_as_analyse_names_it_and_has_its_board(visit, tmp_path):
    page = visit("awale")
    open_record(page, BLUNDERS)
    analyse(page)
    (tmp_path / "game.ogn").write_text(BLUNDERS)
    judged = makool_cli.run("analyse", tmp_path / "game.ogn", out=tmp_path / "out")["games"][0]["moves"]
    report = (tmp_path / "out" / "index.html").read_text()
    for figure, ply in zip(page.locator("#worst figure").all(), [2, 1], strict=True):
        side, number, move, best = (judged[ply][key] for key in ["side", "number", "move", "best"])
        assert f"The worst move of {side} was {number} {move}, which cost 1.00" in report
        expect(figure).to_contain_text(f"{side}'s worst move was {number} {move}, which cost 1.00")
        expect(figure.locator(".piece")).to_have_count(ply)
        expect(figure.locator(".cell.played")).to_have_attribute("data-name", move)
        expect(figure.locator(".cell.advised")).to_have_attribute("data-name", best)
    press(page, "#worst figure:last-child .key button")
    expect(page.locator("#status")).to_contain_text("Ply 1 of 4")


@pytest.mark.parametrize("record", ["1. A a 2. B b", "1. G h 2. C c", "1. b1-h1 a7-c7 2. d1-b3 h2-f2"])
def test_the_board_of_a_worst_move_has_the_shape_of_the_games_own(visit, record):
    page = visit("tictactoe")
    open_record(page, record)
    analyse(page)
    diagram = page.locator("#worst .board").first
    expect(diagram.locator(".cell")).to_have_count(page.locator("#board .cell").count())
    small, large = diagram.bounding_box(), page.locator("#board").bounding_box()
    assert small["width"] > 250
    assert small["width"] / small["height"] == pytest.approx(large["width"] / large["height"], rel=0.02)


def test_a_saved_analysis_opens_again_with_its_marks(visit):
    page = visit("awale")
    open_record(page, BLUNDERS)
    analyse(page)
    record, other = saved(page), visit("awale")
    open_record(other, record)
    assert marks(other) == marks(page) and marks(other)["dots"] == 2
    assert other.inner_html("#graph") == page.inner_html("#graph") and saved(other) == record
    expect(other.locator("#analyse")).to_have_attribute("aria-disabled", "true")
    press(other, "#moves .commented")
    assert other.text_content("#comment") == "2 is a blunder: it gives −1.00, and 1 gives +0.00.\nmine"


def test_what_analyse_has_annotated_opens_with_its_marks_and_is_analysed_further(visit, tmp_path):
    (tmp_path / "game.ogn").write_text(BLUNDERS)
    makool_cli.run("analyse", tmp_path / "game.ogn", out=tmp_path / "out")
    page = visit("awale")
    open_record(page, (tmp_path / "out" / "annotated.ogn").read_text())
    before = marks(page)
    assert before["moves"] == ["", "blunder commented", "blunder", ""] and len(before["worst"]) == 2
    expect(page.locator("#faults")).to_contain_text("2 of 4 plies are analysed")
    analyse(page)
    assert marks(page) == before and saved(page).count("Makool:") == 4


@pytest.mark.parametrize(
    ("record", "legal", "flaw"),
    [
        ("1. F f 2. F { no } a\n", ["F", "f"], "Move 2. F is not legal"),
        ('[Variant "Oware Abapa"]\n\n1. a\n', [], "Move 1. a is not legal"),
        ("1. 1 4 2. 2 5 3. 3 6\n", list("14253"), "Move 3... 6 comes after the end of the game"),
    ],
)
def test_a_record_opens_up_to_its_illegal_move_and_says_which_it_is(visit, record, legal, flaw):
    page = visit("loa")
    open_record(page, record)
    for _ in range(2):
        expect(page.locator("#flaw")).to_have_text(f"{flaw}, so the record opens only up to there.")
        assert moves(page) == legal and saved(page) == record
        page.reload()
        settle(page)


def test_playing_on_from_an_illegal_move_keeps_the_record_as_it_was(visit):
    page, record = visit("awale"), "1. F f 2. F { no } a\n"
    open_record(page, record)
    play(page, "B")
    expect(page.locator("#flaw")).to_be_empty()
    assert moves(page) == ["F", "f", "B"]
    bring_back(page)
    assert saved(page) == record
