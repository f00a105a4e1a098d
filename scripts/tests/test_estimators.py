"""The Python package's estimators, against scikit-learn's own checks and the command line."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from makool import LMClassifier, LMRegressor, MahalanobisClassifier
from makool_cli import ROOT, run

CASES = [
    (LMRegressor, "train", "load"),
    (LMClassifier, "train", "verdict"),
    (MahalanobisClassifier, "classify", "verdict"),
]


@pytest.fixture(scope="module")
def beams():
    table = pd.read_csv(ROOT / "data" / "example-table.csv").dropna()
    return table.select_dtypes("number").drop(columns="load"), table


@pytest.mark.parametrize("kind", [LMRegressor, LMClassifier, MahalanobisClassifier])
def test_scikit_learns_checks_pass(kind):
    results = check_estimator(kind())
    others = [result["check_name"] for result in results if result["status"] != "passed"]
    # scikit-learn itself skips this one, unless SCIPY_ARRAY_API is set.
    assert len(results) > 50 and set(others) <= {"check_array_api_input"}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("kind", "command", "target"), CASES)
def test_the_model_is_that_of_the_command_line(kind, command, target, weighted, beams, tmp_path):
    inputs, table = beams
    weights = 1.0 + np.arange(len(table)) % 3
    data = tmp_path / "table.parquet"
    inputs.assign(**{target: table[target]}, w=weights).to_parquet(data, index=False)
    flags = {"weights": "w"} if weighted else {"exclude": "w"}
    printed = run(command, data=data, target=target, out=tmp_path / "theirs", **flags)
    model = kind().fit(inputs, table[target], sample_weight=weights if weighted else None)
    model.save(tmp_path / "ours")
    assert (model.summary_["hash"], model.summary_["test"]) == (printed["hash"], printed["test"])
    for name in ["theirs", "ours"]:
        predictions = run("predict", model=tmp_path / name, data=data)["columns"]["prediction"]
        assert list(pickle.loads(pickle.dumps(model)).predict(inputs)) == predictions


@pytest.mark.parametrize(("kind", "_", "target"), CASES)
def test_a_grid_search_over_a_pipeline_in_other_processes(kind, _, target, beams):
    table = beams[1]
    inputs = pd.get_dummies(table.drop(columns=["load", "verdict"]))
    pipeline = make_pipeline(StandardScaler(), kind())
    search = GridSearchCV(pipeline, {f"{kind.__name__.lower()}__split_seed": np.arange(2)}, cv=3, n_jobs=2)
    assert search.fit(inputs, table[target]).best_score_ > 0.8


def test_several_outputs_stay_numbers_even_if_they_look_one_hot():
    x = np.linspace(-1, 1, 200)[:, None]
    model = LMRegressor(4, random_state=2).fit(x, np.hstack([x > 0, x <= 0]).astype(float))
    assert model.predict([[0.8], [-0.8]]) == pytest.approx(np.eye(2), abs=0.1)
    assert [target["target"] for target in model.summary_["targets"]] == ["y1", "y2"]
    assert model.history_["train"].iloc[-1] < model.history_["train"].iloc[0] / 10


def test_a_report_knows_the_rows_of_the_fit_and_has_figures_for_print(beams, tmp_path):
    inputs, table = beams
    model = LMRegressor(method="lm").fit(inputs, table["load"])
    summary = model.report(tmp_path, inputs, table["load"], width="3in", no_titles=True)
    assert summary["models"][0]["test"] == model.summary_["test"]
    page = PdfReader(tmp_path / "model-performance.pdf").pages[0]
    assert page.mediabox.width == 216 and "epoch" in page.extract_text() and "Best" not in page.extract_text()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hidden": 0}, "hidden must be from 1"),
        ({"hidden": ()}, "at least one hidden layer"),
        ({"hidden": (10**6, 10**6)}, "memory"),
        ({"decay": -1}, "decay must be"),
        ({"method": "adam"}, "neither adam nor sgd"),
        ({"activation": "swish"}, "swish"),
        ({"split": (0, 1, 1)}, "three shares"),
        ({"threads": 0}, "threads must be"),
    ],
)
def test_a_wrong_setting_is_an_exception_that_names_it(settings, cause, beams):
    with pytest.raises(ValueError, match=cause):
        LMRegressor(**settings).fit(beams[0], beams[1]["load"])


def test_rows_with_the_same_inputs_stay_in_one_part():
    rng = np.random.default_rng(0)
    inputs, labels = np.tile(rng.normal(size=(100, 5)), (5, 1)), np.tile(rng.integers(0, 2, 100), 5)
    summary = LMClassifier().fit(inputs, labels).summary_
    assert summary["repeated_test_rows"] == 0 and summary["test"]["accuracy"] < 0.9


def test_a_wild_cell_is_refused_unless_it_is_kept(beams):
    inputs, loads = beams[0], beams[1]["load"].copy()
    loads.iloc[4] = 99999
    with pytest.raises(ValueError, match=r'"load" has 99999 in row 5.*keep_extremes=True'):
        LMRegressor().fit(inputs, loads)
    assert LMRegressor(keep_extremes=True).fit(inputs, loads).summary_["all"]["rows"] == len(loads)


def test_a_model_that_has_learned_nothing_warns(beams):
    with pytest.warns(UserWarning, match="no better than the mean"):
        LMRegressor(epochs=0).fit(beams[0], beams[1]["load"])


def test_rows_of_weight_zero_change_nothing(beams, tmp_path):
    inputs, loads = beams[0], beams[1]["load"]
    weights = (np.arange(len(loads)) % 4 > 0).astype(float)
    model = LMRegressor().fit(inputs, loads, sample_weight=weights)
    without = LMRegressor().fit(inputs[weights > 0], loads[weights > 0], sample_weight=1.0)
    assert model.summary_["hash"] == without.summary_["hash"]
    assert model.report(tmp_path, inputs, loads)["models"][0]["test"] == model.summary_["test"]


def test_saving_replaces_no_file_of_another_kind(beams, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("a,b\n1,2\n")
    with pytest.raises(ValueError, match="not replaced"):
        MahalanobisClassifier().fit(beams[0], beams[1]["verdict"]).save(path)
    assert path.read_text() == "a,b\n1,2\n"
