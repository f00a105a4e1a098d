"""Both checkers, on true proofs and on spoiled ones."""

import json
import subprocess
import sys

import pytest

import check_proof
import makool_cli

WON = {"game": "hawalees:columns=4"}
# Every move is forced, and the game comes round.
DRAWN = {"game": "hawalees", "position": "0-0-0-0-0-2-1-0-1-0-1-0-0-0-0-2-1-0-0-0-0-0-0-0-1-0-1-0-S"}


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    paths = {name: tmp_path_factory.mktemp("proofs") / name for name in ["won", "drawn"]}
    assert makool_cli.run("proof", "build", **WON, out=paths["won"])["result"] == "first"
    assert makool_cli.run("proof", "build", **DRAWN, out=paths["drawn"])["result"] == "draw"
    return paths


def python_check(path, *flags):
    return subprocess.run(
        [sys.executable, check_proof.__file__, path, *flags], capture_output=True, text=True
    )


def assert_both_reject(path, cause, *flags):
    rust = subprocess.run(makool_cli.command("proof", "verify", path, *flags), capture_output=True, text=True)
    for done in [rust, python_check(path, *flags)]:
        assert done.returncode == 1 and not done.stdout
        assert any(words in done.stderr for words in cause.split("|")), done.stderr


def spoiled(path, folder, change=lambda records: records, **claims):
    magic, header, body = path.read_bytes().split(b"\n", 2)
    header = json.loads(header) | claims
    width = header["code_bytes"] + 1
    records = change([body[start : start + width] for start in range(0, len(body), width)])
    out = folder / "spoiled"
    out.write_bytes(
        b"\n".join([magic, json.dumps(header | {"records": len(records)}).encode(), b"".join(records)])
    )
    return out


@pytest.mark.parametrize("name", ["won", "drawn"])
def test_both_accept_a_true_proof_and_count_the_same_positions(proofs, tmp_path, name):
    path = spoiled(proofs[name], tmp_path)
    positions = makool_cli.run("proof", "verify", path)["positions"]
    assert f"by {positions:,} positions" in python_check(path).stdout
    assert "by 300 random lines" in python_check(path, "--lines", "300").stdout


def test_both_keep_first_moves_to_the_outer_row(tmp_path):
    game = "hawalees:columns=4,opening=outer"
    path = tmp_path / "outer"
    positions = makool_cli.run("proof", "build", game=game, out=path)["positions"]
    assert f"by {positions:,} positions" in python_check(path, "--game", game).stdout
    assert_both_reject(
        spoiled(path, tmp_path, game=game.removesuffix(",opening=outer")), "it has no move for"
    )


@pytest.mark.parametrize("gone", [0, 100, -1])
def test_a_reply_without_an_answer_is_rejected(proofs, tmp_path, gone):
    path = spoiled(proofs["won"], tmp_path, lambda records: [own for own in records if own != records[gone]])
    assert_both_reject(path, "it has no move for")


@pytest.mark.parametrize(("shift", "cause"), [(1, "no move for|not legal"), (100, "not legal")])
def test_a_changed_move_is_rejected(proofs, tmp_path, shift, cause):
    def change(records):
        root = int("0" + "001" * 16 + "0" * 7, 2).to_bytes(7)
        return [root + bytes([own[-1] + shift]) if own[:-1] == root else own for own in records]

    path = spoiled(proofs["won"], tmp_path, change)
    assert_both_reject(path, cause)
    assert python_check(path, "--lines", "100").returncode == 1


@pytest.mark.parametrize("result", ["first", "second"])
def test_a_cycle_in_a_win_is_rejected(proofs, tmp_path, result):
    path = spoiled(proofs["drawn"], tmp_path, result=result)
    assert_both_reject(path, "a line returns to")
    assert "a line returns to" in python_check(path, "--lines", "1").stderr


@pytest.mark.parametrize("result", ["second", "draw"])
def test_another_result_is_rejected(proofs, tmp_path, result):
    assert_both_reject(spoiled(proofs["won"], tmp_path, result=result), "it has no move for")


def test_a_line_that_the_defender_wins_is_rejected(proofs, tmp_path):
    # North's only move takes South's last seed.
    position = "0-0-0-0-0-0-0-1-0-0-0-1-0-0-0-0-N"
    path = spoiled(proofs["won"], tmp_path, lambda records: [], position=position)
    assert_both_reject(path, "a line is lost in|where a line ends in")
    assert "a line is lost in" in python_check(path, "--lines", "1").stderr


def test_other_rules_are_rejected(proofs, tmp_path):
    paper = "hawalees:columns=4,rules=paper"
    assert_both_reject(spoiled(proofs["won"], tmp_path, game=paper), "it has no move for")
    assert_both_reject(proofs["won"], "it is about hawalees:columns=4, not", "--game", paper)


def test_a_game_stands_for_its_start_unless_a_position_is_named(proofs):
    assert_both_reject(proofs["drawn"], "it is about the position 0-0-0-0-0-2", "--game", "hawalees")
    assert makool_cli.run("proof", "verify", proofs["drawn"], **DRAWN)["result"] == "draw"
    assert (
        python_check(proofs["drawn"], "--game", "hawalees", "--position", DRAWN["position"]).returncode == 0
    )


def test_the_second_rules_follow_a_relay_to_its_end_or_round_to_its_start():
    assert check_proof.sow((2,) * 14, 11)[2] == 5
    rules = check_proof.Rules()
    position = rules.start()
    for letter in "GhCc":
        position = rules.play(position, ord(letter.upper()) - ord("A"))
    assert check_proof.sow(position.own, 4) is None


@pytest.mark.parametrize("kept", [5, 40, 400, -8, -1])
def test_a_cut_off_file_is_rejected(proofs, tmp_path, kept):
    (tmp_path / "cut").write_bytes(proofs["won"].read_bytes()[:kept])
    assert_both_reject(tmp_path / "cut", "cut off|not made by|not a proof")


def test_the_second_rules_have_the_published_move_counts():
    def perft(rules, position, depth):
        if depth == 0:
            return 1
        return sum(perft(rules, rules.play(position, hole), depth - 1) for hole in rules.moves(position))

    for spec, count in [("hawalees", 12626), ("hawalees:rules=paper", 16254)]:
        rules = check_proof.Rules.named(spec)
        assert perft(rules, rules.position("2-" * 28 + "S"), 4) == count
