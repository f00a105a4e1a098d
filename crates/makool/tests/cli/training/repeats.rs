//! Rows with the same inputs stay in one part and one fold.

use std::collections::HashMap;

use serde_json::Value;

use crate::{Desk, number};

/// Whether the model `m` has all rows that agree in their first `inputs` cells in one part.
fn keeps_together(desk: &Desk, file: &str, inputs: usize) -> bool {
    let predicted = desk.json(&format!("predict --model m --data {file} --part"));
    let table = desk.read(file).to_lowercase();
    let mut known = HashMap::new();
    table.lines().skip(1).zip(predicted["columns"]["part"].as_array().unwrap()).all(|(line, part)| {
        *known.entry(line.split(',').take(inputs).collect::<Vec<_>>()).or_insert(part) == part
    })
}

fn has_every_part(fitted: &Value) -> bool {
    ["train", "validation", "test"].iter().all(|part| number(&fitted[part]["rows"]) > 0.0)
}

#[test]
fn random_labels_are_not_learned_from_copies() {
    let desk = Desk::with_files("training");
    let committee = desk.json("train --data duplicate-rows.csv --out m");
    assert!(number(&committee["test"]["accuracy"]) < 0.75, "{committee}");
    for command in ["train --method lm", "classify"] {
        let fitted = desk.json(&format!("{command} --data duplicate-rows.csv --folds 5 --out m"));
        assert!(keeps_together(&desk, "duplicate-rows.csv", 5) && has_every_part(&fitted), "{command}");
        assert!(number(&fitted["cross_validation"]["mean"]) < 0.75, "{fitted}");
        assert_eq!(
            fitted["folds"].as_array().unwrap().iter().map(|fold| number(&fold["rows"])).sum::<f64>(),
            200.0
        );
        assert_eq!(desk.json("report --model m --out r")["models"][0]["test"], fitted["test"]);
    }
}

#[test]
fn inputs_count_whatever_the_target_the_spelling_and_the_group() {
    let desk = Desk::new();
    let row = |row: usize| {
        let colour = [["red", "blue"], ["RED", "Blue"]][row / 60][row % 2];
        format!("{},{colour},{},{}\n", row % 60 * 37 % 101, row / 2, row * 13 % 17)
    };
    desk.write("t.csv", "x,colour,batch,y\n".to_owned() + &(0..120).map(row).collect::<String>());
    for flags in ["--exclude batch", "--group batch"] {
        let fitted = desk.json(&format!("train --data t.csv --epochs 1 {flags} --out m"));
        assert!(keeps_together(&desk, "t.csv", 2) && has_every_part(&fitted), "{flags}");
    }
    // A warm start from a table without repeats finds those of its new one.
    desk.write("half.csv", desk.read("t.csv").lines().take(61).collect::<Vec<_>>().join("\n"));
    desk.text("train --data half.csv --exclude batch --epochs 1 --out first");
    desk.text("train --data t.csv --warm-start first --epochs 1 --out m");
    assert!(keeps_together(&desk, "t.csv", 2));
}

#[test]
fn inputs_that_most_rows_share_leave_rows_for_every_part() {
    let desk = Desk::new();
    let row = |row: u32| format!("{0},{0}\n", if row < 40 { row * 37 % 101 } else { 0 });
    desk.write("t.csv", "x,y\n".to_owned() + &(0..400).map(row).collect::<String>());
    assert!(
        has_every_part(&desk.json("train --data t.csv --epochs 1 --out m"))
            && keeps_together(&desk, "t.csv", 1)
    );
}

#[test]
fn a_designed_experiment_trains_and_says_what_its_figures_mean() {
    let desk = Desk::new();
    let row = |row: u32| {
        let [heat, flow] = [row % 2, row % 3];
        format!("{heat},{flow},{},{}\n", row / 6, f64::from(10 * heat + 5 * flow) + f64::from(row % 7) / 10.0)
    };
    desk.write("t.csv", "heat,flow,block,y\n".to_owned() + &(0..60).map(row).collect::<String>());
    for (flags, note) in
        [("--exclude block --folds 5", "only 6 different settings"), ("--group block", "by group alone")]
    {
        let fitted = desk.notes(&format!("train --data t.csv {flags} --out m"), note);
        assert!(
            number(&fitted["test"]["r"]) > 0.99 && fitted["repeated_test_rows"] == fitted["test"]["rows"]
        );
    }
    assert!(desk.text("report --model m --out r").contains("repeats of known settings"));

    // A variety that was held out whole could not be learned.
    let row = |row: u32| format!("kind{},{}\n", row % 30, row % 30 * 7 % 30);
    desk.write("t.csv", "variety,y\n".to_owned() + &(0..180).map(row).collect::<String>());
    desk.notes("train --data t.csv --epochs 1 --out m", "only 30 different settings");
}

/// The release made this model, and the column of its parts.
#[test]
fn a_released_model_keeps_its_split_and_its_report_names_the_repeats() {
    let desk = Desk::with_files("training");
    let predicted = desk.text("predict --model released.safetensors --data duplicate-rows.csv --part");
    let without_outside = predicted.lines().map(|line| line.rsplit_once(',').unwrap().0);
    assert!(without_outside.eq(desk.read("released-predictions.csv").lines()));
    let reported = desk.json("report --model released.safetensors --out r");
    assert!(
        reported["models"][0]["test"]["rows"] == 30
            && number(&reported["models"][0]["repeated_test_rows"]) > 25.0
    );
}
