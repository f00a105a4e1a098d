"""The exports as C, for MATLAB, as a workbook and as JSON give what `predict` gives, in other programs."""

import json
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.formula.translate import Translator

from makool_cli import ROOT, description, run

# Each name would be code in one of the exports, if it did not stay text.
NUMBER, GAPS, CATEGORY = "a */ #error ??/ /* \\", "=1+1\n%{\nerror('b')", 'لون "c"'
NAMES = ['=HYPERLINK("x")', "Red*", "2"]
ROWS = 12
FITS = {
    "committee": ("train", {"target": ["y", "z"]}),
    "committee of classes": ("train", {"target": "class"}),
    "classifier": ("classify", {"target": "class"}),
    "logistic": ("train", {"target": "y", "activation": "logistic", "epochs": 8}),
    "isru": ("train", {"target": "class", "activation": "isru", "loss": "squared", "epochs": 8}),
}


class Case:
    """A model, some rows as numbers and as cells, and `predict`'s outputs for them."""

    def __init__(self, model, table, folder):
        self.model, self.folder = model, folder
        card = description(model)
        self.cells = table[[column["name"] for column in card["inputs"]]]
        self.numbers = self.cells.copy()
        for column in card["inputs"]:
            if "names" in column:
                places = {name: place for place, name in enumerate(column["names"])}
                self.numbers[column["name"]] = [places.get(cell, 9) for cell in table[column["name"]]]
        self.numbers = self.numbers.to_numpy(float)
        table.to_csv(folder / "rows.csv", index=False)
        self.answers = run("predict", model=model, data=folder / "rows.csv")["columns"]
        each = [name for name in self.answers if name.startswith(("score_", "prediction_"))]
        self.outputs = np.array([self.answers[name] for name in each or ["prediction"]], float).T
        ranges = card["target"].get("ranges", [{"min": 0, "max": 1}])
        self.tolerance = 1e-9 * np.array([own["max"] - own["min"] for own in ranges])

    def export(self, name):
        run("export", model=self.model, out=self.folder / name)
        return self.folder / name

    def check(self, found):
        found = np.reshape(np.array(found, float), self.outputs.shape)
        assert (np.isnan(found) == np.isnan(self.outputs)).all() and np.isfinite(found[:-2]).all()
        assert not (np.abs(found - self.outputs) > self.tolerance).any()


@pytest.fixture(scope="module", params=[*FITS, "released classifier", "value network"])
def case(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("case")
    if request.param == "released classifier":
        stored = ROOT / "crates" / "makool" / "tests" / "training"
        table = pd.read_csv(stored / "unequal-classes.csv")[:ROWS]
        return Case(stored / "released-classifier.safetensors", table, folder)
    if request.param == "value network":
        run("generate", game="awale", rows=ROWS, out=folder / "positions.csv")
        model = ROOT / "models" / "awale" / "value.safetensors"
        return Case(model, pd.read_csv(folder / "positions.csv"), folder)

    rng = np.random.default_rng(0)
    table = pd.DataFrame({NUMBER: rng.normal(500, 40, 200), GAPS: rng.integers(0, 9, 200) * 1.0, "same": 7})
    table[CATEGORY] = rng.choice(NAMES, 200)
    table["y"] = (
        np.maximum(table[NUMBER] - 490, 0) * (table[CATEGORY] != "2") + rng.normal(size=200) ** 8 / 1e4
    )
    table["z"] = -(table[GAPS] % 3) + rng.normal(0, 0.1, 200)
    table["class"] = np.array(["=A1", "b", "c"])[(table[GAPS] > 4) * 1 + (table.y + rng.normal(size=200) > 9)]
    table.loc[::5, GAPS] = np.nan
    table.to_parquet(folder / "table.parquet")
    how, flags = FITS[request.param]
    flags = flags | {"inputs": [1, 2, 3, 4], "fill_missing": True, "keep_extremes": True}
    run(how, data=folder / "table.parquet", out=folder / "model", **flags)
    table.loc[ROWS - 3, NUMBER], table.loc[ROWS - 2, NUMBER], table.loc[ROWS - 1, CATEGORY] = (
        100,
        np.nan,
        "pink",
    )
    return Case(folder / "model", table[:ROWS], folder)


def output_of(*command, folder, text=None):
    return subprocess.run(command, cwd=folder, input=text, text=True, capture_output=True, check=True).stdout


def test_gcc(case):
    inputs, outputs = case.numbers.shape[1], case.outputs.shape[1]
    (case.folder / "main.c").write_text(
        f"""#include <stdio.h>
        void fit_predict(const double *inputs, double *outputs);
        int main(void) {{
            double in[{inputs}], out[{outputs}];
            for (;;) {{
                for (int i = 0; i < {inputs}; i++) if (scanf("%lf", &in[i]) != 1) return 0;
                fit_predict(in, out);
                for (int i = 0; i < {outputs}; i++) printf("%.17g ", out[i]);
            }}
        }}
        """
    )
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    output_of("gcc", *strict, "main.c", case.export("fit.c"), "-lm", folder=case.folder)
    cells = " ".join(map(str, case.numbers.ravel().tolist()))
    case.check(output_of("./a.out", folder=case.folder, text=cells).split())


def test_octave(case):
    case.export("fit.m")
    np.savetxt(case.folder / "inputs.txt", case.numbers)
    script = "printf('%.17g ', fit(load('inputs.txt'))')"
    case.check(output_of("octave-cli", "--norc", "--eval", script, folder=case.folder).split())


def recalculated(path):
    """The first sheet's values, as LibreOffice works them out."""
    profile = f"-env:UserInstallation={(path.parent.parent / 'office').as_uri()}"
    output_of(
        "soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "done", path, folder=path.parent
    )
    return list(openpyxl.load_workbook(path.parent / "done" / path.name, data_only=True)["Predict"].values)


def test_libreoffice(case):
    path = case.export("fit.xlsx")
    inputs, outputs = case.numbers.shape[1], case.outputs.shape[1]
    first = inputs + isinstance(case.answers["prediction"][0], str)
    header, example = recalculated(path)
    assert list(header[:inputs]) == list(case.cells) and np.isfinite(example[first : first + outputs]).all()

    # As a user would: copy the row down, and type the inputs over its first cells.
    workbook = openpyxl.load_workbook(path)
    sheet = workbook["Predict"]
    formulas = [
        (cell.column, Translator(cell.value, cell.coordinate)) for cell in sheet[2] if cell.data_type == "f"
    ]
    for row, cells in enumerate(case.cells.itertuples(index=False), 3):
        for column, formula in formulas:
            sheet.cell(row, column, formula.translate_formula(row_delta=row - 2))
        for column, value in enumerate(cells, 1):
            cell = sheet.cell(row, column, None if pd.isna(value) else value)
            cell.data_type = "s" if isinstance(value, str) else cell.data_type
    workbook.save(case.folder / "filled.xlsx")
    rows = recalculated(case.folder / "filled.xlsx")[2:]
    case.check(
        [[np.nan if cell == "#N/A" else cell for cell in row[first : first + outputs]] for row in rows]
    )
    if first > inputs and case.model.name == "model":
        assert [row[inputs] for row in rows[:-2]] == case.answers["prediction"][:-2]


def test_the_json_export_says_all_that_is_needed_to_run_a_committee(tmp_path):
    table = pd.read_csv(ROOT / "crates" / "makool" / "tests" / "training" / "skewed-target.csv")
    table.to_csv(tmp_path / "table.csv", index=False)
    run("train", data=tmp_path / "table.csv", keep_extremes=True, out=tmp_path / "model")
    case = Case(tmp_path / "model", table, tmp_path)
    export = json.loads(case.export("fit.json").read_text())

    def scaled(values, bounds):
        return 2 * (values - bounds["min"]) / (bounds["max"] - bounds["min"]) - 1

    inputs = np.column_stack([scaled(table[column["name"]], column) for column in export["inputs"]])
    functions = {"tanh": np.tanh, "relu": lambda sums: np.maximum(sums, 0), "linear": lambda sums: sums}
    total = 0
    for member in export["members"]:
        ramps = [scaled(inputs[:, ramp["input"]], ramp).clip(-1, 1) for ramp in member["ramps"]]
        values = np.column_stack([inputs, *ramps])
        for layer in member["layers"]:
            values = functions[layer["activation"]](values @ layer["weights"] + layer["biases"])
        total += member["share"] * values
    (bounds,) = export["output_ranges"]
    assert "min + (y + 1) * (max - min) / 2" in export["unscaling"] and export["never_negative"] == [0]
    case.check(np.maximum(bounds["min"] + (total + 1) * (bounds["max"] - bounds["min"]) / 2, 0))
