//! Cells that would spoil a fit or that a model cannot read are named.

use serde_json::Value;

use crate::{Desk, number};

const BEAMS: &str = include_str!("../../../../../data/example-table.csv");
const TRAIN: &str = "train --data t.csv --target load --exclude verdict --out m";

#[test]
fn a_wild_cell_stops_the_fit_whichever_part_it_is_in() {
    let desk = Desk::new();
    desk.write("t.csv", BEAMS);
    desk.text(&format!("{TRAIN} --method lm"));
    let parts = desk.json("predict --model m --data t.csv --part")["columns"]["part"].clone();
    for part in ["train", "validation", "test"] {
        let row = parts.as_array().unwrap().iter().position(|own| own == part).unwrap();
        for (place, column, cell) in [(0, "length", "99999"), (3, "load", "99999"), (3, "load", "-4321.5")] {
            let mut lines: Vec<Vec<&str>> = BEAMS.lines().map(|line| line.split(',').collect()).collect();
            lines[row + 1][place] = cell;
            desk.write("t.csv", lines.iter().map(|cells| cells.join(",") + "\n").collect::<String>());
            let cause = format!("column {column:?} has {cell} in line {} of t.csv", row + 2);
            desk.refuses(TRAIN, 1, &cause);
            desk.refuses(&format!("{TRAIN} --method lm"), 1, &cause);
            assert!(number(&desk.json(&format!("{TRAIN} --method lm --missing={cell}"))["test"]["r"]) > 0.9);
            desk.text(&format!("{TRAIN} --epochs 1 --keep-extremes {column}"));
        }
    }
    desk.refuses("classify --data t.csv --out m", 1, "--keep-extremes COLUMN keeps it");
    desk.refuses("train --data t.csv --warm-start m --out n", 1, "-4321.5");
    desk.text("classify --data t.csv --exclude load --out m");
    desk.text("classify --data t.csv --keep-extremes --out m");

    desk.write("t.csv", BEAMS.replacen(",47.4,", ",247,", 1));
    desk.notes(TRAIN, r#"column "load" has 247 in"#);
}

#[test]
fn a_code_for_a_missing_cell_is_refused_and_a_long_tail_is_not() {
    let desk = Desk::with_files("training");
    desk.refuses("train --data sentinel-target.csv --out m", 1, r#"column "yield" has -999 in"#);
    desk.refuses("train --data sentinel-target.csv --out m", 1, "--missing NUMBER");
    assert!(number(&desk.json("train --data sentinel-target.csv --missing=-999 --out m")["all"]["r"]) > 0.9);
    desk.text("train --data skewed-target.csv --out m");
}

#[test]
fn a_model_that_has_learned_nothing_says_so_first() {
    let desk = Desk::with_files("training").with_table();
    for (flags, baseline) in
        [("--target y", "the mean of \"y\""), ("--target colour --inputs a", "the commonest class")]
    {
        let warning = format!("The model is no better than {baseline}");
        assert!(
            desk.text(&format!("train --data table.csv {flags} --epochs 0 --out m")).starts_with(&warning)
        );
        assert!(desk.text("report --model m --out r").starts_with(&format!("m: {warning}")));
        assert!(desk.read("r/index.html").contains("<p>m: The model is no better"));
    }
    assert_eq!(desk.json("train --data table.csv --target y --out m")["warnings"], Value::Array(Vec::new()));
}

#[test]
fn a_tiny_target_gets_the_fit_that_it_has_in_other_units() {
    let desk = Desk::with_files("training");
    desk.write("t.csv", BEAMS);
    let usual = desk.json(TRAIN);
    let tiny = desk.json("train --data tiny-target.csv --out m");
    assert_eq!([&tiny["stop"], &tiny["best_epoch"]], [&usual["stop"], &usual["best_epoch"]]);
    assert!((number(&tiny["test"]["r"]) - number(&usual["test"]["r"])).abs() < 1e-6);
    assert!(desk.text("report --model m --out r").contains("too small to be squared"));
    assert_ne!(desk.json("train --data tiny-target.csv --method gd --epochs 3 --out m")["stop"], "goal");
}

#[test]
fn the_largest_score_is_that_of_the_predicted_class() {
    let desk = Desk::with_files("training");
    desk.text("classify --data unequal-classes.csv --out m");
    let columns = desk.json("predict --model m --data unequal-classes.csv")["columns"].clone();
    for row in 0..400 {
        let own = format!("score_{}", columns["prediction"][row].as_str().unwrap());
        let mut scores = columns.as_object().unwrap().values().filter_map(|cells| cells[row].as_f64());
        assert!(scores.all(|score| score <= number(&columns[&own][row])), "{row}");
    }
}

#[test]
fn rows_that_cannot_be_used_are_traced_to_their_columns() {
    let desk = Desk::with_files("training");
    desk.notes(
        "train --data one-sparse-column.csv --out m",
        r#"50 in "probe", 1 in "temp", 1 in "flow"; --exclude COLUMN"#,
    );
    desk.text("train --data cat.csv --out m");
    desk.notes("predict --model m --data new-cat.csv", r#"column "mix" has "pink", which"#);

    desk.text("classify --data labels.csv --out m");
    desk.refuses(
        "report --model m --data labels-dot.csv --out r",
        1,
        r#"column "grade" has "high.", "low.""#,
    );
    desk.write("some.csv", desk.read("labels-dot.csv").replace("high.", "high"));
    desk.notes("report --model m --data some.csv --out r", r#"column "grade" has "low.", which"#);
}
