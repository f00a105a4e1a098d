"""What ONNX gives for rows that are not ordinary, and the shipped models' exports."""

import json
import subprocess

import numpy as np
import onnxruntime
import pandas as pd
import pytest

from makool_cli import ROOT, command, description, run


def fitted(table, folder, how="train", **flags):
    table.to_csv(folder / "table.csv", index=False)
    run(how, data=folder / "table.csv", out=folder / "model", **flags)
    columns = run("predict", model=folder / "model", data=folder / "table.csv")["columns"]
    return np.array(columns.get("score_up", columns["prediction"]), dtype=float)


def by_onnx(folder, rows, precision="f32"):
    run("export", model=folder / "model", out=folder / "model.onnx", precision=precision)
    cells = np.array(rows, dtype={"f32": np.float32, "f64": np.float64}[precision])
    return onnxruntime.InferenceSession(folder / "model.onnx").run(None, {"input": cells})[0][:, -1]


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=200).round(2), "colour": rng.choice(["a", "b", "c"], 200)})
    return frame.assign(y=np.where(frame.x + (frame.colour == "b") > rng.normal(size=200), "up", "down"))


@pytest.mark.parametrize("how", ["train", "classify"])
def test_a_row_that_cannot_be_read_is_nan_and_harms_no_other(how, table, tmp_path):
    ours = fitted(table, tmp_path, how)
    good = [table.x[0], "abc".index(table.colour[0])]
    output = by_onnx(tmp_path, [good, [0, 3], [0, -1], [0, 0.5], [0, np.nan], [np.nan, 0], [np.inf, 0], good])
    assert np.isnan(output[1:-1]).all() and output[[0, -1]] == pytest.approx(ours[0], abs=1e-5)


def test_a_model_that_fills_missing_cells_does_so_in_onnx_too(table, tmp_path):
    table.loc[::5, "x"], table.loc[::7, "colour"] = np.nan, None
    ours = fitted(table, tmp_path, fill_missing=True)
    names = description(tmp_path / "model")["inputs"][1]["names"]
    places = table.colour.map(names.index, na_action="ignore")
    assert by_onnx(tmp_path, np.column_stack([table.x, places])) == pytest.approx(ours, abs=1e-4)


def test_unix_time_gets_double_precision_by_itself_and_a_warning_in_single(tmp_path):
    seconds = np.random.default_rng(0).integers(0, 3000, 200)
    table = pd.DataFrame({"time": 1_700_000_000 + seconds, "y": np.sin(seconds / 500)})
    ours = fitted(table, tmp_path)
    run("export", model=tmp_path / "model", out=tmp_path / "model.onnx")
    runtime = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    (output,) = runtime.run(None, {"input": table[["time"]].to_numpy(np.float64)})
    assert output[:, 0] == pytest.approx(ours, abs=1e-6)
    line = command("export", model=tmp_path / "model", out=tmp_path / "model.onnx", precision="f32")
    assert '"time" without loss' in subprocess.run(line, capture_output=True, text=True).stderr


def test_a_shipped_model_is_exported_from_anywhere_and_says_that_counts_are_capped(tmp_path):
    for game, kind in [("awale", "cutoffs"), ("hawalees:columns=5", "value")]:
        subprocess.run(command("export", game=game, kind=kind, out="model.json"), cwd=tmp_path, check=True)
        export = json.loads((tmp_path / "model.json").read_text())
        assert export["origin"]["game"] == game and "capped at its last level" in export["coding"]


def test_a_classifiers_largest_output_is_its_class_also_for_a_released_one(tmp_path):
    folder = ROOT / "crates" / "makool" / "tests" / "training"
    data = folder / "unequal-classes.csv"
    run("classify", data=data, out=tmp_path / "model")
    for model in [tmp_path / "model", folder / "released-classifier.safetensors"]:
        run("export", model=model, out=tmp_path / "model.onnx", precision="f64")
        runtime = onnxruntime.InferenceSession(tmp_path / "model.onnx")
        (output,) = runtime.run(None, {"input": pd.read_csv(data)[["a", "b"]].to_numpy()})
        classes = np.array(json.loads(runtime.get_modelmeta().custom_metadata_map["outputs"]))
        predicted = run("predict", model=model, data=data)["columns"]["prediction"]
        assert list(classes[output.argmax(axis=1)]) == predicted
