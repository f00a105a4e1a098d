"""The command line, an experiment's file and Python take the same training options, and refuse the same."""

import json
import subprocess

import pandas as pd
import pytest
from safetensors.numpy import load_file
from sklearn.base import clone

from makool import LMRegressor, MahalanobisClassifier, _native
from makool_cli import ROOT, command, run

OPTIONS = json.loads(_native.fit_options())
METHODS = ["lm", "br", "gd", "adam", "sgd"]
# The Python package has no burn, so it can only check the options of these.
ON_BURN = {"adam", "sgd"}
# For each option, a value that changes the model of every method that takes it.
CHANGING = {
    "hidden": [3],
    "activation": "logsig",
    "decay": 0.5,
    "full_batch": True,
    "restarts": 4,
    "epochs": 1,
    "goal": 1e9,
    "time": 0,
    "max_fail": 0,
    "curvature": "kronecker",
    "mu": 30,
    "mu_dec": 0.9,
    "mu_inc": 1.5,
    "mu_max": 1e-9,
    "min_grad": 1e9,
    "line_search": True,
    "learning_rate": 0.002,
    "rate_decay": 0.5,
    "batch": 7,
    "momentum": 0.5,
}
# These decide only which of several results is kept, or matter only on generated rows.
MAY_CHANGE_NOTHING = {"restarts", "max_fail", "full_batch"}
WRONG = [
    {"hidden": [4, 0]},
    {"restarts": 0},
    {"method": "adam", "batch": 0},
    {"method": "adam", "batch": 4, "full_batch": True},
    {"curvature": "kronecker", "full_batch": True},
    {"curvature": "kronecker", "line_search": True},
    {"method": "gd", "batch": 4, "curvature": "kronecker"},
    *({name: -1.0} for name in ["decay", "goal", "time", "mu", "mu_dec", "mu_inc", "mu_max", "min_grad"]),
    *({"method": "gd", name: -1.0} for name in ["learning_rate", "rate_decay", "momentum"]),
]


@pytest.fixture(scope="module")
def table():
    beams = pd.read_csv(ROOT / "data" / "example-table.csv").dropna().select_dtypes("number")[:80]
    return (beams - beams.mean()) / beams.std()


def weights(model):
    return {name: tensor.tolist() for name, tensor in load_file(model).items()}


def outcome(line, status, folder):
    """The weights of the model that a command leaves in the folder, or its refusal."""
    done = subprocess.run(line, capture_output=True, text=True)
    if done.returncode == 0:
        (model,) = folder.rglob("*.safetensors")
        return weights(model)
    assert done.returncode == status, done.stderr
    return done.stderr.strip().split(": ")[-1]


def by_flags(options, data, folder):
    flags = dict(options)
    for name, value in options.items():
        if isinstance(value, list):
            flags[name] = ",".join(map(str, value))
        elif value is True and OPTIONS["network"][name] is None:
            flags[name] = "on"
    return outcome(
        command("train", data=data, target="load", out=folder / "m.safetensors", **flags), 2, folder
    )


def by_experiment(options, data, folder):
    lines = [f"{name} = {json.dumps(value)}" for name, value in options.items()]
    file = data.with_name("experiment.toml")
    file.write_text("\n".join(["[table]", f"data = '{data.name}'", "target = 'load'", "[train]", *lines]))
    return outcome(command("experiment", file, out=folder), 1, folder)


def by_python(options, table, folder):
    estimator = clone(LMRegressor().set_params(**options))
    try:
        estimator.fit(table.drop(columns="load"), table["load"]).save(folder / "m.safetensors")
    except ValueError as error:
        return str(error)
    return weights(folder / "m.safetensors")


def agreed(options, table, folder):
    """What all three front ends make of the options: the same weights, or the same refusal."""
    folder.mkdir()
    data = folder / "table.parquet"
    table.to_parquet(data, index=False)
    expected = by_flags(options, data, folder / "flags")
    assert by_experiment(options, data, folder / "experiment") == expected
    if isinstance(expected, str) or options.get("method") not in ON_BURN:
        assert by_python(options, table, folder / "python") == expected
    return expected


@pytest.fixture(scope="module")
def plain(table, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    return {method: agreed({"method": method, "epochs": 6}, table, folder / method) for method in METHODS}


@pytest.mark.filterwarnings("ignore:.*no better than")
@pytest.mark.parametrize("name", [name for name in OPTIONS["network"] if name not in {"method", "loss"}])
def test_an_option_changes_the_model_alike_or_is_refused_alike(name, table, plain, tmp_path):
    taken = 0
    for method in METHODS:
        result = agreed({"method": method, "epochs": 6, name: CHANGING[name]}, table, tmp_path / method)
        if isinstance(result, str):
            assert result.startswith(f"{name} does nothing for the method {method}")
        else:
            taken += 1
            assert result != plain[method] or name in MAY_CHANGE_NOTHING, method
    assert taken > 0


@pytest.mark.filterwarnings("ignore:.*no better than")
def test_the_loss_and_the_committee_are_chosen_alike(table, plain, tmp_path):
    assert agreed({"loss": "squared", "epochs": 6}, table, tmp_path / "squared") == plain["lm"]
    committee = agreed({"method": "auto"}, table, tmp_path / "auto")
    assert "member1.layer1.weight" in committee and agreed({}, table, tmp_path / "none") == committee


@pytest.mark.parametrize("options", WRONG, ids=str)
def test_a_wrong_value_is_refused_alike(options, table, tmp_path):
    refusal = agreed(options, table, tmp_path / "all")
    assert isinstance(refusal, str) and any(name in refusal for name in options)


def test_the_classifiers_options_and_folds_are_those_of_the_command_line(table, tmp_path):
    options = {"clustering": "on", "shrinkage": 0.3}
    assert set(options) == set(OPTIONS["classifier"])
    inputs, classes = table.drop(columns="load"), table["load"].gt(0).map({True: "high", False: "low"})
    inputs.assign(load=classes).to_parquet(tmp_path / "table.parquet", index=False)
    printed = run("classify", data=tmp_path / "table.parquet", out=tmp_path / "m", folds=3, **options)
    summary = MahalanobisClassifier(folds=3, **options).fit(inputs, classes).summary_
    assert (summary["hash"], summary["cross_validation"]) == (printed["hash"], printed["cross_validation"])
