//! The default fit: a committee, with figures from unseen rows, intervals, and marks on rows outside the data.

use rand::prelude::*;
use serde_json::{Value, json};

use super::TRAIN;
use crate::{Desk, number};

pub fn numbers(column: &Value) -> Vec<f64> {
    column.as_array().unwrap().iter().map(number).collect()
}

/// Writes rows of two inputs from 0 to 1 and a target, and gives the targets.
fn write_rows(desk: &Desk, name: &str, rows: usize, seed: u32, target: fn(f64, f64, f64) -> f64) -> Vec<f64> {
    let mut rng = makool_data::rng_for(seed, 0);
    let mut text = "a,b,y\n".to_owned();
    let row = |_| {
        let (a, b) = (rng.random(), rng.random());
        let y = target(a, b, rng.random_range(-1.0..1.0));
        text += &format!("{a},{b},{y}\n");
        y
    };
    let targets = (0..rows).map(row).collect();
    desk.write(name, text);
    targets
}

#[test]
fn a_plane_of_sixty_rows_is_fitted_as_well_as_by_a_line_and_far_rows_are_marked() {
    let desk = Desk::with_files("training");
    let fit = desk.json("train --data sixty-rows.csv --folds 5 --out m");
    assert!(
        number(&fit["cross_validation"]["error"]["mean"]) < 0.4 && number(&fit["test"]["mse"]) < 0.4,
        "{fit}"
    );
    assert_eq!(
        (&fit["method"], &fit["train"]["rows"], &fit["test"]["rows"]),
        (&json!("auto"), &json!(60), &json!(60))
    );
    assert!((number(&fit["test"]["line"]["rmse"]) - 0.5).abs() < 0.05);

    let answers = desk.notes("predict --model m --data new-far.csv", "3 of 4 rows lie well outside");
    assert_eq!(answers["columns"]["outside"], json!(["", "temp", "temp", "flow"]));
    assert!(desk.text("predict --model m --data new-far.csv").starts_with("prediction,low,high,outside\n"));
    // Answers replace answers.
    (0..2).for_each(|_| drop(desk.text("predict --model m --data new-far.csv --out answers.csv")));
    desk.refuses("predict --model m --data new-far.csv --level 90", 2, "between 0 and 1");
}

#[test]
fn a_simple_law_in_a_short_table_goes_to_the_tiny_networks() {
    let desk = Desk::new();
    desk.write("beams.csv", include_str!("../../../../../data/example-table.csv"));
    let said = desk.text("train --data beams.csv --target load --exclude verdict --out m");
    let largest_share = said.split_once("% ").unwrap().1;
    assert!(largest_share.starts_with("4-2 tanh"), "{said}");
}

#[test]
fn recipes_of_one_shape_have_names_of_their_own() {
    let desk = Desk::new();
    // With this many rows, many ramps are as few as a few.
    write_rows(&desk, "rows.csv", 180, 1, |a, b, noise| a * b + 0.1 * noise);
    desk.text("train --data rows.csv --out m");
    let model = makool_model::Model::load(&desk.path("m")).unwrap();
    let makool_model::Body::Committee(committee) = model.body else { panic!("no committee") };
    let names = committee.election.trials.iter().map(|trial| &trial.name);
    let of_shape = Vec::from_iter(names.filter(|name| name.starts_with("64-32 relu with 8 ramps")));
    assert_eq!(of_shape, ["64-32 relu with 8 ramps", "64-32 relu with 8 ramps for fine detail"]);
}

#[test]
fn a_target_that_is_never_negative_is_never_predicted_so() {
    let desk = Desk::with_files("training");
    for flags in ["", "--method lm"] {
        desk.text(&format!("train --data skewed-target.csv --keep-extremes {flags} --out m"));
        let answers = &desk.json("predict --model m --data skewed-target.csv")["columns"];
        let [predictions, lows] = ["prediction", "low"].map(|name| numbers(&answers[name]));
        assert!(predictions.len() == 150 && predictions.iter().chain(&lows).all(|&count| count >= 0.0));
    }
}

#[test]
fn the_figures_and_the_intervals_hold_on_new_rows() {
    let desk = Desk::new();
    let wave = |a: f64, b: f64, noise: f64| 10.0 * (6.0 * a).sin() * b + noise * (0.5 + 3.0 * a);
    write_rows(&desk, "old.csv", 400, 1, wave);
    let truths = write_rows(&desk, "new.csv", 3000, 2, wave);
    let fit = desk.json("train --data old.csv --out m");
    let [claimed, line, mean] =
        [&fit["test"], &fit["test"]["line"], &fit["test"]["mean"]].map(|own| number(&own["rmse"]));
    let found =
        number(&desk.json("report --model m --data new.csv --out other")["models"][0]["test"]["rmse"]);
    assert!((found / claimed - 1.0).abs() < 0.1 && claimed < 0.6 * line && line < mean, "{found} {fit}");
    for level in [0.5, 0.9] {
        let answers = &desk.json(&format!("predict --model m --data new.csv --level {level}"))["columns"];
        let ends = numbers(&answers["low"]).into_iter().zip(numbers(&answers["high"]));
        let held = ends.zip(&truths).filter(|((low, high), truth)| (low..=high).contains(truth)).count();
        assert!((held as f64 / 3000.0 - level).abs() < 0.05, "{held} at {level}");
    }

    // A later report has the figures of the fit, though the members that they came from are gone.
    assert_eq!(desk.json("report --model m --out plots")["models"][0]["test"], fit["test"]);
    assert!(
        desk.read("plots/m-effects.csv").contains("prediction,interval_low,interval_high")
            && desk.path("plots/m-intervals.png").exists()
    );
}

#[test]
fn noise_is_not_mistaken_for_something_learned() {
    let desk = Desk::new();
    write_rows(&desk, "noise.csv", 80, 3, |_, _, noise| noise);
    let fit = desk.json("train --data noise.csv --out m");
    let ratio = number(&fit["test"]["rmse"]) / number(&fit["test"]["mean"]["rmse"]);
    assert!((0.99..1.15).contains(&ratio), "{fit}");
}

#[test]
fn threads_change_nothing_and_options_choose_the_method() {
    let desk = Desk::new().with_table();
    let [one, three] = [1, 3].map(|threads| desk.json(&format!("{TRAIN} --threads {threads} --out m")));
    assert_eq!((&one["hash"], &one["test"]), (&three["hash"], &three["test"]));
    for flags in ["--method lm", "--hidden 10,5", "--epochs 1000", "--loss squared"] {
        assert_eq!(desk.json(&format!("{TRAIN} {flags} --out m"))["shape"], "5-10-5-1");
    }
    desk.refuses(
        &format!("{TRAIN} --method auto --hidden 3 --out m"),
        2,
        "hidden does nothing for the method auto",
    );
    desk.refuses(&format!("{TRAIN} --loss cross-entropy --out m"), 1, "cross-entropy is for classes");

    let hurried = desk.json(&format!("{TRAIN} --time 0 --out m"));
    assert_eq!((&hurried["stop"], &hurried["shape"]), (&json!("time"), &json!("5-1")));
    let tested = desk.json(&format!("{TRAIN} --split 70,15,15 --out m"));
    assert_eq!(
        ["train", "validation", "test"].map(|part| number(&tested[part]["rows"])),
        [255.0, 255.0, 45.0]
    );
}

#[test]
fn a_committee_goes_on_with_new_rows_but_is_never_scored_on_its_own() {
    let desk = Desk::new();
    let wave = |a: f64, b: f64, noise: f64| (9.0 * a).sin() * (7.0 * b).cos() + 0.05 * noise;
    write_rows(&desk, "old.csv", 300, 1, wave);
    write_rows(&desk, "new.csv", 25, 2, wave);
    desk.text("train --data old.csv --out old");
    let [cold, warm] =
        ["", "--warm-start old"].map(|flags| desk.json(&format!("train --data new.csv {flags} --out m")));
    assert!(number(&warm["test"]["rmse"]) < 0.4 * number(&cold["test"]["rmse"]), "{cold} {warm}");
    let again =
        desk.notes("train --data old.csv new.csv --warm-start old --out m", "only its columns are kept");
    assert!(!again["committee"].to_string().contains("earlier"));
    desk.refuses(
        "train --data new.csv --warm-start old --epochs 5 --out m",
        1,
        "a committee only by the method auto",
    );
}
