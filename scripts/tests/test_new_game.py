"""The New game step of the board, which alone chooses players, sides and rules."""

import pytest
from board_page import TITLES, bring_back, choose, moves, new_game, open_record, play, players, saved, tap
from playwright.sync_api import expect


def test_players_sides_and_rules_are_fixed_when_a_game_starts(visit):
    page = visit("hawalees", "easy")
    play(page, "L")
    record = saved(page)
    assert page.locator("select:visible").evaluate_all("lists => lists.map(list => list.id)") == ["speed"]

    page.click("#new")
    choose(page, opponent="medium", side=1, columns="5")
    tap(page.locator("#new-game .close"))
    assert saved(page) == record and players(page) == ("South", "You", "Makool (easy)")

    new_game(page, opponent="medium", side=1, columns="5")
    assert players(page) == ("North", "You", "Makool (medium)")
    assert len(moves(page)) == 1 and page.locator(".cell").count() == 20
    bring_back(page)
    assert saved(page) == record and players(page) == ("South", "You", "Makool (easy)")


def test_full_makes_the_first_move_against_north_and_the_game_is_said_to_be_proved(visit):
    page = visit("hawalees", "easy")
    page.click("#new")
    choose(page, side=1)
    assert moves(page) == []
    page.keyboard.press("Escape")
    new_game(page, side=1, opponent="full")
    assert moves(page) == ["L"] and '[South "Makool (full)"]' in saved(page)
    expect(page.locator("#note")).to_contain_text("It is proved that South wins")


@pytest.mark.parametrize("game", TITLES)
def test_every_option_and_every_opponent_is_explained(visit, game):
    page = visit(game)
    page.click("#new")
    fields = page.locator("#new-game label:visible")
    assert fields.count() == {"hawalees": 7, "awale": 3, "loa": 3, "tictactoe": 2}[game]
    assert all(field.locator("small").inner_text().endswith(".") for field in fields.all())
    opponents = page.locator("#opponent option:enabled").all_text_contents()
    explanations = set()
    for opponent in opponents:
        choose(page, opponent=opponent)
        explanations.add(page.text_content("#about-opponent"))
    assert len(explanations - {""}) == len(opponents) > 5


def test_a_position_of_someone_elses_game_is_played_against_makool_as_a_new_game(visit):
    page = visit("awale", "medium")
    record = '[South "Ama"]\n[North "Kofi"]\n\n1. F f 2. B\n'
    open_record(page, record)
    new_game(page, origin="this position", side=1)
    assert players(page) == ("North", "You", "Makool (medium)") and moves(page) == []
    assert '[FEN "5-0-6-6-5-1-6-5-5-5-4-0-0-0-N"]' in saved(page)
    bring_back(page)
    assert saved(page) == record
