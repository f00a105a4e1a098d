//! `train`, `classify`, `predict` and `report` on a table of one's own.

mod cells;
mod committees;
mod exports;
mod moving;
mod probabilities;
mod repeats;

use serde_json::json;

use crate::{Desk, number};

const TRAIN: &str = "train --data table.csv --target y --exclude sign";

#[test]
fn every_method_learns_and_they_are_compared() {
    let desk = Desk::new().with_table();
    for (method, flags, least) in [
        ("lm", "", 0.99),
        ("br", "--epochs 60", 0.99),
        ("adam", "--epochs 40", 0.8),
        ("sgd", "--epochs 150 --momentum 0.9", 0.7),
    ] {
        let fit = desk.json(&format!("{TRAIN} --method {method} {flags} --out {method}.safetensors"));
        assert!(number(&fit["test"]["r"]) > least, "{fit}");
        let rows = ["train", "validation", "test"].map(|part| number(&fit[part]["rows"]));
        assert_eq!(rows, if method == "br" { [255.0, 0.0, 45.0] } else { [210.0, 45.0, 45.0] });
    }
    desk.text("report --model lm.safetensors br.safetensors adam.safetensors sgd.safetensors --out plots");
    assert!(desk.read("plots/comparison.csv").contains("\nadam,1,"));
}

#[test]
fn a_warm_start_goes_on_and_restarts_pick_by_validation() {
    let desk = Desk::new().with_table();
    let first = desk.json(&format!("{TRAIN} --epochs 3 --out first.safetensors"));
    let warm = |epochs| {
        desk.json(&format!(
            "train --data table.csv --warm-start first.safetensors --epochs {epochs} --out warm.safetensors"
        ))
    };
    assert_eq!(warm(0)["test"], first["test"]);
    assert!(number(&warm(5)["train"]["mse"]) < number(&first["train"]["mse"]));

    let fit = desk.json(&format!("{TRAIN} --epochs 3 --restarts 4 --out best.safetensors"));
    let runs = fit["restarts"]["runs"].as_array().unwrap();
    let best = runs
        .iter()
        .min_by(|a, b| number(&a["validation_mse"]).total_cmp(&number(&b["validation_mse"])))
        .unwrap();
    assert_eq!(
        (&best["seed"], &best["test"], &runs[0]["test"]),
        (&fit["restarts"]["picked"], &fit["test"]["r"], &first["test"]["r"])
    );
    assert!(number(&fit["restarts"]["deviation"]) > 0.0);
}

#[test]
fn the_split_has_its_own_seed_and_keeps_groups_together() {
    let desk = Desk::new().with_table();
    let test_rows = |flags| {
        desk.json(&format!("{TRAIN} --epochs 0 {flags} --out m.safetensors"))["test"]["baseline_mse"].clone()
    };
    assert_eq!(test_rows(""), test_rows("--seed 9 --hidden 3 --inputs a,b"));
    assert_ne!(test_rows(""), test_rows("--split-seed 9"));
    assert_eq!(
        desk.json(&format!("{TRAIN} --epochs 0 --group colour --split 1,0,1.2 --out m.safetensors"))["train"]
            ["rows"],
        100
    );
}

#[test]
fn classes_and_several_targets_are_predicted() {
    let desk = Desk::new().with_table();
    for command in ["train", "classify"] {
        let fit = desk.json(&format!("{command} --data table.csv --inputs A,b --out m.safetensors"));
        assert!(
            number(&fit["test"]["accuracy"]) > 0.9
                && number(&fit["test"]["auc"]) > 0.97
                && fit["classes"] == json!(["minus", "plus"]),
            "{fit}"
        );
        assert!(
            desk.text("predict --model m.safetensors --data table.csv")
                .starts_with("prediction,score_minus,score_plus,outside\nminus,")
        );
    }
    assert_eq!(
        desk.json("train --data table.csv --target y b --epochs 5 --out m.safetensors")["targets"][1]["target"],
        "b"
    );
    assert!(
        desk.text("predict --model m.safetensors --data table.csv")
            .starts_with("prediction,prediction_y,prediction_b,")
    );
}

#[test]
fn rows_with_gaps_are_counted_and_keep_their_place() {
    let desk = Desk::new().with_table();
    desk.write("gaps.csv", desk.read("table.csv") + "?,1,red,2,plus\n1,inf,red,2,plus\n1,1,red,NaN,plus\n");
    let output = desk.attempt("train --data gaps.csv --target y --epochs 2 --out m.safetensors");
    assert!(String::from_utf8(output.stderr).unwrap().contains("3 of 303 rows are left out"));

    desk.write("new.csv", "sign,colour,b,a\nplus,red,1,1\nplus,pink,1,1\nplus,red,,1\n");
    let answers = desk.json("predict --model m.safetensors --data new.csv")["columns"]["prediction"].clone();
    assert_eq!([0, 1, 2].map(|row| answers[row].is_number()), [true, false, false]);
    assert!(desk.text("predict --model m.safetensors --data new.csv").ends_with("\n,,,\n,,,\n"));

    let model = makool::Model::load(desk.path("m.safetensors")).unwrap();
    assert_eq!(model.inputs(), ["a", "b", "colour", "sign"]);
    assert_eq!(model.predict(&[1.0, 1.0, 2.0, 1.0]).unwrap(), [number(&answers[0])]);
    assert!(model.predict(&[1.0, 1.0, 3.0, 1.0]).is_err() && model.predict(&[1.0]).is_err());
}

#[test]
fn awkward_tables_get_a_sound_result_or_a_clear_error() {
    let desk = Desk::new();
    let table = |row: &dyn Fn(u32) -> String, rows| {
        desk.write(
            "t.csv",
            format!("a,b,c,y\n{}", (0..rows).map(|number| row(number) + "\n").collect::<String>()),
        )
    };
    table(&|n| format!("{n},{n},5,{}", n / 20), 40);
    for command in ["train", "classify"] {
        desk.text(&format!("{command} --data t.csv --out m.safetensors"));
        assert!(
            !desk.text("report --model m.safetensors --out plots").is_empty()
                && !desk.read("plots/index.html").contains("NaN")
        );
    }
    table(&|n| format!("{n},1,2,same"), 40);
    desk.refuses("classify --data t.csv --out m.safetensors", 1, "only one class");
    table(&|n| format!("{n},1,2,3"), 40);
    desk.refuses("train --data t.csv --out m.safetensors", 1, "nothing to learn");
    table(&|n| format!("1,1,2,{n}"), 40);
    desk.refuses("train --data t.csv --out m.safetensors", 1, "no input is left");
    table(&|n| format!("{n},1,2,{n}"), 2);
    desk.refuses("train --data t.csv --out m.safetensors", 1, "too few rows");
    table(&|n| format!("{n},1,2,{n}"), 40);
    desk.refuses("train --data t.csv --hidden 1000000,1000000 --out m.safetensors", 1, "--method adam");
}

#[test]
fn users_text_stays_text() {
    let desk = Desk::new();
    let rows: String = (0..60)
        .map(|n| format!("{n},{},{}\n", n % 7, if n < 30 { "=cmd()" } else { "<script>x</script>" }))
        .collect();
    desk.write("t.csv", format!("<b>a,../b&,../../<i>\n{rows}"));
    desk.text("classify --data t.csv --out '<u> m.safetensors'");
    desk.text("report --model '<u> m.safetensors' --out plots");
    let page = desk.read("plots/index.html");
    assert!(
        ["<script>", "<b>", "<u>"].iter().all(|tag| !page.contains(tag)) && page.contains("&lt;script&gt;")
    );
    assert!(desk.read("plots/u-m-confusion.csv").contains(",'=cmd(),"));
    assert!(desk.text("predict --model '<u> m.safetensors' --data t.csv").contains("\n'=cmd(),"));
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    let desk = Desk::with_files("tables").with_table();
    desk.text(&format!("{TRAIN} --epochs 1 --out m"));
    desk.text("proof build --game tictactoe --out x.proof");
    for (command, file) in [
        (TRAIN, "x.proof"),
        ("classify --data table.csv", "x.proof"),
        ("predict --model m --data table.csv", "plain.csv"),
        ("features --game awale", "plain.csv"),
    ] {
        let before = desk.bytes(file);
        desk.refuses(&format!("{command} --out {file}"), 2, "give another --out");
        assert!(desk.bytes(file) == before, "{command}");
    }
    desk.refuses(&format!("{TRAIN} --out book.xlsx"), 2, "`export` turns it into");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_earlier_model_and_saves_the_best_so_far_beside_it() {
    use std::io::BufRead;
    let desk = Desk::new().with_table();
    desk.text(&format!("{TRAIN} --out m"));
    let earlier = desk.bytes("m");
    for (flags, partial) in [("", "partial-m"), ("--restarts 3", "partial-2-m"), ("--folds 3", "partial-3-m")]
    {
        let mut endless = desk.command(&format!(
            "train --data table.csv --method sgd --epochs 9999999 --max-fail 0 {flags} --out m --json"
        ));
        let mut child = endless
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        // The note about the target comes once the signal is caught.
        std::io::BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        desk.shell(&format!("kill -INT {}", child.id()));
        let output = child.wait_with_output().unwrap();
        let fit: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.code() == Some(130) && fit["stop"] == "interrupted" && fit["out"] == partial);
        assert!(desk.bytes("m") == earlier);
        assert_eq!(desk.text(&format!("predict --model {partial} --data table.csv")).lines().count(), 301);
    }
}
