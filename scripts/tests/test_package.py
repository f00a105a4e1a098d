"""The Python package's games and agents, its page and its examples."""

import math
import os
import pickle
import re
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
import torch
from pypdf import PdfReader
from torch import nn

import makool
from makool import AlphaBeta, State
from makool_cli import ROOT, run

EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/guides/python.md").read_text(), re.DOTALL)
CIRCLE = "0-0-0-0-0-2-1-0-1-0-1-0-0-0-0-2-1-0-0-0-0-0-0-0-1-0-1-0-S"


def python(*words, folder):
    done = subprocess.run([sys.executable, *map(str, words)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("game", ["awale", "hawalees:sowing=either", "loa", "tictactoe"])
def test_a_state_is_what_show_and_features_print(game):
    start, moves = State(game), []
    state = start
    for _ in range(4):
        moves.append(state.legal()[-1])
        state = state.after(moves[-1])
    shown = {
        "position": state.position,
        "to_move": state.to_move,
        "legal": state.legal(),
        "result": state.result,
    }
    assert shown == run("show", game=game, moves=" ".join(moves))
    columns = run("features", game=game, moves=" ".join(moves))["columns"]
    assert state.features() == pytest.approx(
        {name: columns[name][0] for name in columns if name != "position"}, abs=1e-5
    )
    assert start == State(game) != state and len({start, State(game), state}) == 2


def test_a_state_keeps_its_past_through_a_pickle():
    state = State("hawalees", CIRCLE, "FbGcHdMeNfAgBhCiDjE")
    assert pickle.loads(pickle.dumps(state)).after("a").result == "draw"
    assert State("hawalees", state.position).after("a").result is None


def test_generate_search_and_match_agree_with_the_command_line(tmp_path):
    run("generate", game="awale", rows=500, features="dense", seed=3, out=tmp_path / "rows.parquet")
    frame = makool.generate("awale", rows=500, features="dense", seed=3)
    pd.testing.assert_frame_equal(frame, pd.read_parquet(tmp_path / "rows.parquet"))
    found, printed = (
        makool.search(State("awale"), "net:depth=9"),
        run("search", game="awale", agent="net:depth=9"),
    )
    assert found.keys() == printed.keys() and (found["nodes"], found["line"]) == (
        printed["nodes"],
        printed["line"],
    )
    played = makool.match("awale", "net:depth=2", "mcts:nodes=20", games=20)
    assert played | {"pace": 0} == run("match", "net:depth=2", "mcts:nodes=20", game="awale", games=20) | {
        "pace": 0
    }


def test_grade_agrees_with_the_command_line_and_takes_a_function(tmp_path):
    table = tmp_path / "awale.table"
    run("tables", "build", game="awale", seeds=6, out=table)
    own = makool.grade("awale", "net:depth=1", table, positions=200, progress=False)
    theirs = run("grade", game="awale", agent="net:depth=1", truth=table, positions=200)
    assert own["sets"][0]["positions"] == 200 and own["sets"][0]["errors"] == theirs["sets"][0]["errors"]
    first = makool.grade("awale", lambda state: state.legal()[0], [table], positions=200, progress=False)
    assert first["error_rate"] > own["error_rate"]


def test_the_unnamed_agent_of_search_is_that_of_the_command_line():
    found, printed = makool.search(State("hawalees")), run("search", game="hawalees")
    assert found["proved"] and (found["move"], found["agent"]) == (printed["move"], printed["agent"])


def test_the_hand_written_evaluation_in_python_makes_the_very_same_search():
    def seed_ratio(state):
        features = state.features()
        own, other = features["seeds_1"], features["seeds_2"]
        return math.tanh(int(3500 * (own - other) / (own + other)) / 1000)

    state = State("hawalees", moves="L h")
    ours, theirs = (
        makool.search(state, AlphaBeta(seed_ratio, depth=6)),
        makool.search(state, "alphabeta:depth=6"),
    )
    assert [ours[key] for key in ["nodes", "score", "line"]] == [
        theirs[key] for key in ["nodes", "score", "line"]
    ]
    assert makool.search(state, AlphaBeta(lambda _: 0, depth=6))["score"] == 0 != ours["score"]


def test_a_function_plays_under_its_name():
    def searching(state):
        return makool.search(state, "alphabeta:depth=9")["move"]

    result = makool.match("tictactoe", searching, "random:name=chance", games=10, opening_plies=0)
    assert (result["a"], result["b"], result["losses"]) == ("searching", "chance", 0) and result["wins"] > 5


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: State("chess"), ValueError, "unknown game"),
        (lambda: State("awale", "1-2-S"), ValueError, "not a position"),
        (lambda: State("awale").after("a"), ValueError, "the legal moves are A B"),
        (lambda: State("awale").features("deep"), ValueError, "no feature set"),
        (lambda: makool.search(State("tictactoe", moves="14253")), ValueError, "game is over"),
        (
            lambda: makool.search(State("awale"), AlphaBeta(lambda _: 1 / 0, depth=60)),
            ZeroDivisionError,
            "zero",
        ),
        (lambda: makool.search(State("awale"), AlphaBeta(lambda _: math.nan)), ValueError, "NaN"),
        (lambda: makool.match("awale", lambda _: "Z", "random"), ValueError, "not legal"),
        (lambda: makool.match("awale", 3, "random"), TypeError, "an agent is"),
        (lambda: makool.match("awale", "random", "random", games=0), ValueError, "games must be"),
        (lambda: makool.match("awale", "random", "random", sprt=(10, 0)), ValueError, "two rising Elo"),
        (
            lambda: makool.match("awale", "random", "random", openings="openings.txt", opening_plies=2),
            ValueError,
            "cannot be used with",
        ),
        (
            lambda: makool.generate("awale", rows=9, kind="moves", features="dense"),
            ValueError,
            "only positions",
        ),
        (lambda: makool.generate("awale", rows=0), ValueError, "rows must be"),
        (lambda: makool.generate("awale", rows=9, agent=lambda _: [][0]), IndexError, "range"),
        (
            lambda: makool.generate("awale", rows=9, features=lambda _: {"target": 1}),
            ValueError,
            "other names",
        ),
    ],
)
def test_an_error_is_an_exception(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


@pytest.mark.parametrize(
    "work",
    [
        lambda: makool.search(State("awale"), "net:depth=100"),
        lambda: makool.match("awale", "net:depth=100", "random"),
        lambda: makool.generate("awale", rows=10**9),
        lambda: makool.LMRegressor(method="gd", epochs=10**9, max_fail=0, verbose=True).fit(
            *np.hsplit(np.random.default_rng(0).normal(size=(5000, 9)), [8])
        ),
    ],
)
def test_endless_work_lets_another_thread_run_shows_progress_and_ends_at_ctrl_c(work, capsys):
    # A job that a script starts in the background ignores Ctrl-C, and the work would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert re.search("searching|match 0/100|self-play|training", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("features", "function"), [("onehot", nn.ReLU), ("dense", nn.Tanh), ("tiny", nn.Sigmoid)]
)
def test_a_torch_network_gives_its_own_values_in_predict_and_in_the_search(features, function, tmp_path):
    torch.manual_seed(0)
    state = State("awale", moves="F f B")
    children = [state.after(move) for move in state.legal()]
    inputs = torch.tensor([child.inputs(features) for child in children])
    layers = [
        nn.Linear(inputs.shape[1], 20),
        function(),
        nn.Dropout(),
        nn.Linear(20, 5, bias=False),
        function(),
    ]
    network = nn.Sequential(*layers, nn.Linear(5, 1), nn.Tanh()).eval()
    makool.save_value_network(tmp_path / "model", "awale", network, features=features)
    values = network(inputs).flatten().tolist()

    (tmp_path / "positions.txt").write_text("\n".join(child.position for child in children))
    predicted = run("predict", model=tmp_path / "model", data=tmp_path / "positions.txt")["columns"]
    assert predicted["prediction"] == pytest.approx(values, abs=1e-5)
    scores = [move["score"] for move in makool.search(state, f"net:model={tmp_path}/model,depth=1")["moves"]]
    assert np.tanh(-np.array(scores) / 1000) == pytest.approx(values, abs=2e-3)


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        (nn.Sequential(nn.Linear(290, 4), nn.GELU(), nn.Linear(4, 1)), "cannot run GELU"),
        (nn.Sequential(nn.Linear(29, 4), nn.ReLU(), nn.Linear(4, 1)), "it has 29 inputs"),
        (nn.Sequential(nn.Linear(290, 4), nn.ReLU(), nn.Linear(4, 2)), "a single output"),
        (nn.Sequential(nn.Linear(290, 4), nn.ReLU(), nn.Linear(5, 1)), "layer 2 has"),
    ],
)
def test_a_network_that_cannot_play_is_refused(layers, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        makool.save_value_network(tmp_path / "model", "awale", layers)


@pytest.mark.parametrize("number", range(4))
def test_the_examples_of_the_page_run(number, tmp_path):
    assert len(EXAMPLES) == 4 and python("-c", EXAMPLES[number], folder=tmp_path)


def test_a_new_feature_goes_to_a_match_and_a_pdf(tmp_path):
    printed = python(
        ROOT / "examples" / "own_feature.py", "out", "--rows", 5000, "--games", 10, folder=tmp_path
    )
    assert re.search(r"with_reach against plain: \d+\.\d%, Elo", printed)
    assert "test: R = 0." in PdfReader(tmp_path / printed.split()[-1]).pages[0].extract_text()


def test_a_network_from_torch_beats_the_hand_written_evaluation(tmp_path):
    printed = python(
        ROOT / "examples" / "torch_network.py", "value.safetensors", "--rows", 60_000, folder=tmp_path
    )
    assert float(re.search(r"([\d.]+)%", printed)[1]) > 55
