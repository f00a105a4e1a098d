"""The example examples/kalah: against OpenSpiel's rules, and on the browser board."""

import random
from pathlib import Path

import pyspiel
import pytest
from board_page import cell, moves, play, saved, serving, settle, tap
from playwright.sync_api import expect

import makool_cli
from makool_cli import run

GAMES = 1000
# OpenSpiel numbers the holes in the order of sowing, from North's store.
LETTERS = ".ABCDEF.abcdef"


@pytest.fixture(autouse=True)
def kalah(monkeypatch):
    monkeypatch.setattr(makool_cli, "BINARY", str(Path(makool_cli.BINARY).with_name("kalah")))


def position(state):
    holes = [int(seeds) for seeds in state.observation_tensor(0)[:14]]
    counts = [*holes[1:7], *holes[8:14], holes[7], holes[0]]
    return "-".join([*map(str, counts), "SN"[state.current_player()]])


def test_our_random_games_end_alike_in_openspiel():
    games = makool_cli.match_games("random", "random", game="kalah", games=GAMES, opening_plies=6)
    assert len({game["moves"] for game in games}) == GAMES
    for game in games:
        state = pyspiel.load_game("mancala").new_initial_state()
        for move in game["moves"].split():
            assert LETTERS.index(move) in state.legal_actions(), game["moves"]
            state.apply_action(LETTERS.index(move))
        assert state.is_terminal(), game["moves"]
        assert state.returns()[0 if game["first"] == "a" else 1] == 2 * game["score"] - 1, game["moves"]


def test_openspiels_random_games_have_the_same_moves_and_boards(tmp_path):
    """`grade` refuses a file unless each position has a row for exactly its legal moves."""
    chance, rows, lines, boards = random.Random(1), ["position,move,value"], [], set()
    for _ in range(GAMES):
        state, line = pyspiel.load_game("mancala").new_initial_state(), ""
        while not state.is_terminal():
            boards.add(last := position(state))
            rows += [f"{last},{LETTERS[action]},0" for action in state.legal_actions()]
            action = chance.choice(state.legal_actions())
            state.apply_action(action)
            line += LETTERS[action]
        lines.append((line[:-1], last))
    (tmp_path / "legal.csv").write_text("\n".join(rows))
    graded = run("grade", game="kalah", agent="random", truth=tmp_path / "legal.csv")
    assert graded["sets"][0]["positions"] == len(boards)
    for line, last in lines:
        assert run("show", game="kalah", moves=line)["position"] == last


def test_a_whole_game_on_the_board_with_several_moves_in_a_turn(browser, tmp_path):
    with serving(tmp_path, game="kalah") as url:
        page = browser.new_page()
        page.goto(url)
        settle(page)
        page.select_option("#speed", label="off")
        play(page, "C")
        expect(page.locator("#story")).to_contain_text("South moves again")
        expect(cell(page, "C")).to_have_attribute("aria-label", "South's C: 0 seeds")
        assert moves(page) == ["C"]
        while settle(page):
            tap(page.locator(".cell.open").last)
        played = "".join(moves(page))
        assert run("show", game="kalah", moves=played)["result"] is not None
        assert any(pair.islower() for pair in map("".join, zip(played, played[1:], strict=False))), played
        turns = page.locator("#moves span").all_text_contents()
        assert [turn.split()[0] for turn in turns] == [f"{number + 1}." for number in range(len(turns))]
        assert turns[0].startswith("1. C F ") and turns[0] in saved(page)
        page.close()
