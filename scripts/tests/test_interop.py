"""Other people's libraries read our files, and agree with our figures."""

import io
import json
import subprocess

import numpy as np
import onnxruntime
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.stats
from safetensors import safe_open
from sklearn import metrics

import choose_move
from makool_cli import ROOT, command, run

PARTS = ["train", "validation", "test"]


def predict(model, data):
    answers = pd.read_csv(io.BytesIO(subprocess.check_output(command("predict", model=model, data=data))))
    return answers.filter(regex="^(?!low|high|outside)")


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.normal(500, 40, 600).round(1), "b": rng.integers(0, 9, 600), "same": 7})
    frame["colour"] = rng.choice(["blue", "green", "red"], 600)
    frame["y"] = np.sin(frame.a / 40) * 30 + frame.b * (frame.colour == "red") + rng.normal(0, 6, 600)
    frame["z"] = frame.b**2 + rng.normal(0, 1, 600)
    frame["sign"] = np.where(frame.y > 10, "plus", "minus")
    frame["band"] = pd.cut(frame.y, 3, labels=["low", "middle", "high"]).astype(str)
    frame["part"] = rng.choice(PARTS, 600, p=[0.6, 0.2, 0.2])
    return frame


@pytest.fixture
def fit(table, tmp_path):
    def fit(how, **flags):
        data, model = tmp_path / "table.csv", tmp_path / "model.safetensors"
        table.to_csv(data, index=False)
        figures = run(how, data=data, out=model, inputs="a,b,same,colour", split_column="part", **flags)
        return model, figures, predict(model, data)

    return fit


def by_onnxruntime(model, table, folder):
    run("export", model=model, out=folder / "model.onnx")
    runtime = onnxruntime.InferenceSession(folder / "model.onnx")
    assert [(port.name, port.type) for port in runtime.get_inputs()] == [("input", "tensor(float)")]
    columns = [
        table[column["name"]].map(column["names"].index) if "names" in column else table[column["name"]]
        for column in json.loads(runtime.get_modelmeta().custom_metadata_map["inputs"])
    ]
    (output,) = runtime.run(None, {"input": np.column_stack(columns).astype(np.float32)})
    return output


@pytest.mark.parametrize(
    ("how", "flags"),
    [
        ("train", {"target": "y"}),
        ("train", {"target": "band"}),
        ("train", {"target": "y", "method": "lm"}),
        ("train", {"target": "y,z", "activation": "logistic", "hidden": "6"}),
        ("train", {"target": "band", "activation": "isru", "hidden": "5,4,3"}),
        ("train", {"target": "band", "activation": "screlu"}),
        ("classify", {"target": "sign"}),
        ("classify", {"target": "band"}),
    ],
)
def test_onnxruntime_reproduces_predict(how, flags, fit, table, tmp_path):
    model, _, ours = fit(how, **flags)
    ours = (ours.drop(columns="prediction") if ours.shape[1] > 1 else ours).to_numpy()
    spans = [np.ptp(table[name]) if name in "yz" else 1 for name in flags["target"].split(",")]
    assert (np.abs(by_onnxruntime(model, table, tmp_path) - ours) <= 1e-5 * np.array(spans)).all()


@pytest.mark.parametrize("game", ["awale", "hawalees"])
@pytest.mark.parametrize(
    ("kind", "name"), [("positions", "value"), ("resources", "resources"), ("moves", "classifier")]
)
def test_the_shipped_models_and_their_data_travel(game, kind, name, tmp_path):
    model = ROOT / "models" / game / f"{name}.safetensors"
    for ending in ["parquet", "csv"]:
        run("generate", game=game, kind=kind, rows=300, agent="net:depth=6", out=tmp_path / f"rows.{ending}")
    rows = pd.read_parquet(tmp_path / "rows.parquet")
    pd.testing.assert_frame_equal(rows, pd.read_csv(tmp_path / "rows.csv"), check_dtype=False)
    assert len(rows) == 300 and {"game_id", "position"} <= set(rows)

    ours = predict(model, tmp_path / "rows.csv").iloc[:, -1]
    assert np.abs(by_onnxruntime(model, rows, tmp_path)[:, -1] - ours).max() <= 1e-5 * max(np.ptp(ours), 1)
    if kind != "resources":
        rows[["position", "move"] if kind == "moves" else ["position"]].to_csv(
            tmp_path / "bare.csv", index=False
        )
        assert np.allclose(predict(model, tmp_path / "bare.csv").iloc[:, -1], ours, atol=1e-6)


def test_safetensors_and_the_json_export_hold_the_network(fit, table, tmp_path):
    model, _, ours = fit("train", target="y", method="lm")
    run("export", model=model, out=tmp_path / "model.json")
    export = json.loads((tmp_path / "model.json").read_text())
    one_hot = [table[c["name"]] == name for c in export["inputs"] for name in c.get("names", [])]
    plain = [
        2 * (table[c["name"]] - c["min"]) / (c["max"] - c["min"]) - 1 for c in export["inputs"] if "min" in c
    ]
    values = np.column_stack(one_hot + plain)
    with safe_open(model, "numpy") as file:
        assert file.metadata()["makool_format"] == "2"
        for number, layer in enumerate(export["layers"], 1):
            assert (file.get_tensor(f"layer{number}.weight") == layer["weights"]).all()
            sums = values @ layer["weights"] + file.get_tensor(f"layer{number}.bias")
            values = np.tanh(sums) if layer["activation"] == "tanh" else sums
    (span,) = export["output_ranges"]
    assert np.allclose(span["min"] + (values[:, 0] + 1) / 2 * (span["max"] - span["min"]), ours.prediction)


def test_scipy_agrees_with_the_regression(fit, table):
    _, figures, ours = fit("train", target="y", method="lm")
    for part in PARTS:
        truth, output = table.y[table.part == part], ours.prediction[table.part == part]
        line = scipy.stats.linregress(truth, output)
        expected = [
            len(truth),
            line.slope,
            line.intercept,
            line.rvalue,
            metrics.mean_squared_error(truth, output),
        ]
        assert [figures[part][key] for key in ["rows", "slope", "intercept", "r", "mse"]] == pytest.approx(
            expected
        )


@pytest.mark.parametrize("how", ["train", "classify"])
@pytest.mark.parametrize("target", ["sign", "band"])
def test_scikit_learn_agrees_with_the_classification(how, target, fit, table):
    _, figures, ours = fit(how, target=target, **({"method": "lm"} if how == "train" else {}))
    classes = figures["classes"]
    for part in PARTS:
        truth, own = table[target][table.part == part], ours[table.part == part]
        assert (
            figures[part]["confusion"]
            == metrics.confusion_matrix(truth, own.prediction, labels=classes).tolist()
        )
        areas = [metrics.roc_auc_score(truth == name, own[f"score_{name}"]) for name in classes]
        assert figures[part]["auc"] == pytest.approx(areas[1] if len(classes) == 2 else np.mean(areas))
        assert figures[part]["accuracy"] == pytest.approx(metrics.accuracy_score(truth, own.prediction))


@pytest.mark.parametrize("compression", ["snappy", "zstd", "gzip", "none"])
def test_parquet_of_any_numeric_type_gives_the_model_of_a_csv(compression, tmp_path):
    types = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float16", "float32"]
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 99, (80, 12)), columns=[*types, "decimal", "y"])
    frame["colour"] = pd.Categorical(np.where(frame.y > 50, "red", "blue"))
    frame.to_csv(tmp_path / "clean.csv", index=False)
    typed = frame.astype({name: name for name in types} | {"y": "Int64", "decimal": "float64"})
    arrow = pa.Table.from_pandas(typed)
    arrow = arrow.set_column(10, "decimal", arrow["decimal"].cast(pa.decimal128(9, 2)))
    pq.write_table(arrow, tmp_path / "typed.parquet", compression=compression)
    hashes = {
        run("train", data=tmp_path / name, target="y", epochs=3, out=tmp_path / "model.safetensors")["hash"]
        for name in ["clean.csv", "typed.parquet"]
    }
    assert len(hashes) == 1


# The search runs the shipped networks in 16-bit integers, and the first in floats, as ONNX does.
@pytest.mark.parametrize(
    ("folder", "game", "moves", "tolerance"),
    [
        ("crates/makool/tests/formats/1", "awale", "F f B", 2e-3),
        ("models/awale", "awale", "F f B", 1e-2),
        ("models/hawalees", "hawalees", "G h C c", 1e-2),
    ],
)
def test_the_python_example_plays_as_a_search_of_depth_one(folder, game, moves, tolerance, tmp_path):
    model = ROOT / folder / "value.safetensors"
    run("export", model=model, out=tmp_path / "value.onnx")
    values = choose_move.move_values(tmp_path / "value.onnx", moves)
    search = run("search", game=game, moves=moves, agent=f"net:model={model},depth=1,tables=none")
    assert values == pytest.approx(
        {row["move"]: np.tanh(row["score"] / 1000) for row in search["moves"]}, abs=tolerance
    )
